"""What players are called: the names that they give, and those that stand in for the rest."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import chain, repeat, zip_longest

from hanbun import records
from hanbun.core import checks
from hanbun.core.position import AnyView
from hanbun.core.text import fold
from hanbun.errors import SetupError
from hanbun.widgets.parts import files
from hanbun.widgets.runtime.html import Action, Html
from hanbun.wording import LANGUAGES, Phrase, Words

# Both run clockwise from the reader. Places are by the number of players.
ANIMALS = ("you", "fox", "owl", "bear", "hare")
_PLACES = {
    2: ("rival",),
    3: ("left", "right"),
    4: ("left", "across", "right"),
    5: ("left", "far-left", "far-right", "right"),
}


def animal(number: int) -> Phrase:
    return Phrase(f"name.{ANIMALS[number]}")


def animal_called(words: Words, name: str) -> str | None:
    return next((x for x in ANIMALS if fold(name) == fold(words(f"name.{x}"))), None)


def read_names(names: object, most: int) -> tuple[str, ...]:
    """An author's names for the seats."""
    read = tuple(records.player_name(str(name)) for name in checks.items_of(names, "names"))
    if len(read) > most:
        raise SetupError("too-many-names", players=most)
    return read


def _with_face(words: Words, name: str) -> str | Phrase:
    """An author who names one of our animals gets its portrait too."""
    look = animal_called(words, name)
    return Phrase(f"name.{look}") if look in ANIMALS[1:] else name


def places(players: int) -> list[Phrase]:
    return [Phrase("name.you"), *(Phrase(f"place.{place}") for place in _PLACES[players])]


def numbered(players: int) -> list[Phrase]:
    """For a phone that is nobody's."""
    return [Phrase("place.numbered", number=step + 1) for step in range(players)]


def named(words: Words, given: Sequence[str], usual: Iterable[Phrase]) -> Words:
    """Wording that calls each seat by its given name, or the page's, or else by its usual one.

    Whatever name a page has for the reader's seat, they are "you".
    """
    defaults = [
        default if default == animal(0) else _with_face(words, cast) or default
        for default, cast in zip(usual, chain(words.cast, repeat("")), strict=False)
    ]
    names = zip_longest(given, defaults)
    return replace(words, names=tuple(name or default for name, default in names))


def _steps(view: AnyView) -> list[int]:
    return [(seat - view.seat) % view.players for seat in range(view.players)]


def by_animal(words: Words, view: AnyView, given: Sequence[str] = ()) -> Words:
    return named(words, given, map(animal, _steps(view)))


def by_place(words: Words, view: AnyView, given: Sequence[str], seated: bool = True) -> Words:
    usual = places(view.players) if seated else numbered(view.players)
    return named(words, given, (usual[step] for step in _steps(view)))


def name_input(name: str, value: str, change: Action, **attributes: object) -> Html:
    return files.text_input(name, value, change, limit=records.MAX_NAME, **attributes)


def _spellings(called: str | Phrase) -> set[str]:
    """In every language, since the reader may switch."""
    return {fold(Words(language).say(called)) for language in LANGUAGES}


def check_names(
    typed: Sequence[str], fields: Sequence[Phrase], called: Sequence[str | Phrase]
) -> None:
    """For each seat: what was typed, its field's label, and what the page would call it."""
    for seat, (text, whose) in enumerate(zip(typed, fields, strict=True)):
        try:
            name = records.player_name(text)
        except SetupError as error:
            raise SetupError("whose-name", whose=whose, cause=error.phrase) from error
        others = (other for number, other in enumerate(called) if number != seat)
        if name and any(fold(name) in _spellings(other) for other in others):
            raise SetupError("name-taken", whose=whose, name=name)
