"""The one list of games. Each is loaded when it is first asked for."""

from collections.abc import Iterable, Iterator, Mapping
from pkgutil import resolve_name
from typing import ClassVar

from hanbun.core.spec import AnySpec

# Where each game's `GameSpec` is.
LOCATIONS = {
    "hanbunko": "hanbun.hanbunko.spec:SPEC",
    "kemono": "hanbun.kemono.spec:SPEC",
}
# Pages that a link or a settings file may still name, and what has taken their place.
MOVED_PAGES = {"kemono-workshop-switches": "kemono-what-if"}


class _Games(Mapping[str, AnySpec]):
    def __getitem__(self, name: str) -> AnySpec:
        spec: AnySpec = resolve_name(LOCATIONS[name])
        return spec

    def __contains__(self, name: object) -> bool:
        return name in LOCATIONS

    def __iter__(self) -> Iterator[str]:
        return iter(LOCATIONS)

    def __len__(self) -> int:
        return len(LOCATIONS)


GAMES: Mapping[str, AnySpec] = _Games()


class SelfDrawing:
    """A game or view that shows its table in a notebook."""

    game_name: ClassVar[str]

    def _repr_html_(self) -> str:
        picture: str = resolve_name(GAMES[self.game_name].ui).picture(self)
        return picture

    def svg(self, names: Iterable[str] = (), language: str = "en") -> str:
        """A picture of what one seat can see. A whole game is seen from the seat that is to move.

        Args:
            names: The players' names, by seat.
            language: `"en"` or `"ja"`.

        Returns:
            A stand-alone SVG document, as text. Its `description` says the same in words.

        Raises:
            SetupError: If there is no such language, or a name isn't plain text.
        """
        picture: str = resolve_name(GAMES[self.game_name].ui).svg(self, names, language)
        return picture
