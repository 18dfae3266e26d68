"""The companion's games, as the browser keeps them. Each visit writes keys of its own."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache

from hanbun import records
from hanbun.core.position import AnyView, BaseView
from hanbun.core.spec import Companion
from hanbun.errors import HanbunError, RecordError
from hanbun.games import GAMES
from hanbun.widgets.runtime import state_json

MAX_ENTRIES = state_json.MAX_ITEMS


@dataclass(frozen=True)
class SavedGame:
    """A record's header, and every tap since. This is a stored format: see `docs/formats.md`."""

    header: str
    entries: tuple[str, ...] = ()
    undone: tuple[str, ...] = ()
    identity: str = ""
    counts_only: bool = False
    changed: int = 0


def prefix(game: str) -> str:
    return f"table:{game}:"


@lru_cache(maxsize=16)
def read_seat(text: str) -> tuple[AnyView, tuple[str, ...]]:
    """Where a seat's record ends, and its names."""
    record = records.read(text)
    if not isinstance(view := record.positions[-1], BaseView):
        raise RecordError("not-this-table")
    return view, record.names


def first_step(game: str, header: str) -> Companion:
    (view, _), parts = read_seat(header), GAMES[game].companion
    if view.game_name != game or not parts:
        raise RecordError("not-this-table")
    return parts.start(view)


def from_record(game: str, text: str) -> SavedGame:
    """A seat's record as taps, so that it can be undone like any other game."""
    view, names = read_seat(text)
    first_step(game, text)
    header = records.dumps(view.at_start(), names)
    companion, entries = first_step(game, header), []
    for number, event in enumerate(view.history):
        if number == len(companion.view.history):  # otherwise the companion has deduced it
            entries.append(GAMES[game].notation.write_event(event))
            companion = companion.enter(entries[-1])
    return SavedGame(header, tuple(entries))


class Trail:
    """The game after each tap. Only what has changed is replayed, so a late tap is as quick."""

    def __init__(self, game: str) -> None:
        self._game, self._header = game, ""
        self._entries: list[str] = []
        self._steps: list[Companion] = []

    def of(self, saved: SavedGame) -> list[Companion]:
        if len(saved.entries) > MAX_ENTRIES:
            raise RecordError("too-many-lines", limit=MAX_ENTRIES)
        if saved.header != self._header or not self._steps:
            self._steps = [first_step(self._game, saved.header)]
            self._header, self._entries = saved.header, []
        pairs = zip(self._entries, saved.entries, strict=False)
        shorter = min(len(self._entries), len(saved.entries))
        same = next((index for index, (old, new) in enumerate(pairs) if old != new), shorter)
        del self._entries[same:], self._steps[same + 1 :]
        for entry in saved.entries[same:]:
            self._steps.append(self._steps[-1].enter(entry))
            self._entries.append(entry)
        return list(self._steps)


@lru_cache(maxsize=256)
def last_view(game: str, saved: SavedGame) -> AnyView | None:
    """Where a stored game stands, or `None` if it can't be replayed."""
    try:
        return Trail(game).of(saved)[-1].latest
    except HanbunError:
        return None


@lru_cache(maxsize=10_000)
def decoded(text: str) -> SavedGame | None:
    try:
        return state_json.decode(text, SavedGame)
    except ValueError:
        return None


def newest_first(game: str, stored: Mapping[str, str]) -> list[tuple[str, SavedGame | None]]:
    """Each stored game by key, or `None` where it can't be read. They aren't replayed yet."""
    games = [(key, decoded(text)) for key, text in stored.items() if key.startswith(prefix(game))]
    return sorted(games, key=lambda item: -item[1].changed if item[1] else 0)
