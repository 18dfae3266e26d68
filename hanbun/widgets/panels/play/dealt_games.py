"""A game in play, and how the browser keeps it. This is a stored format: see `docs/formats.md`."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import accumulate

from hanbun import records
from hanbun.core.position import BaseGame
from hanbun.core.spec import AnyGame, Course
from hanbun.errors import RecordError
from hanbun.widgets.parts.controls import ANIMALS
from hanbun.widgets.runtime import saved
from hanbun.wording import Phrase

PERSON = ""

_read = lru_cache(maxsize=4)(records.read)


@dataclass(frozen=True)
class Dealt:
    # The record of the game before any move, which holds the names, switches and cards.
    deal: str
    # For each seat, a bot's style or `PERSON`.
    seats: tuple[str, ...]
    seed: int
    moves: tuple[str, ...] = ()

    @property
    def positions(self) -> tuple[AnyGame, ...]:
        """Before play, and after each move."""
        return _positions(self.deal, self.moves)

    @property
    def game(self) -> AnyGame:
        return self.positions[-1]

    @property
    def people(self) -> list[int]:
        return [seat for seat, style in enumerate(self.seats) if style == PERSON]

    @property
    def given_names(self) -> tuple[str, ...]:
        return _read(self.deal).names

    def cut(self, moves: int) -> "Dealt":
        return replace(self, moves=self.moves[:moves])

    def is_playable(self, course: Course) -> bool:
        game = self.game
        right_table = records.game_name(game) == course.name and len(self.seats) == game.players
        return right_table and PERSON in self.seats and {*self.seats} <= {PERSON, *course.styles}


@dataclass(frozen=True)
class Kept:
    now: Dealt | None = None
    # The game that was left for this one, by a new deal, a link or "try again".
    before: Dealt | None = None
    # In milliseconds, to tell which of two tabs is ahead.
    changed: int = field(default=0, compare=False)

    def moved_to(self, now: Dealt) -> "Kept":
        return Kept(now, self.before, max(saved.milliseconds(), self.changed + 1))


def names(seats: tuple[str, ...], given: tuple[str, ...]) -> tuple[str | Phrase, ...]:
    """Bots are animals, and a person with no name is "you" or, in company, a number."""
    animals, alone = iter(ANIMALS[1:]), seats.count(PERSON) == 1

    def usual(seat: int) -> Phrase:
        if seats[seat] != PERSON:
            return Phrase(f"name.{next(animals, ANIMALS[0])}")
        return Phrase("name.you") if alone else Phrase("name.player", number=seat + 1)

    return tuple(given[seat] or usual(seat) for seat in range(len(seats)))


@lru_cache(maxsize=4)
def _positions(deal: str, moves: tuple[str, ...]) -> tuple[AnyGame, ...]:
    start = _read(deal).positions[-1]
    if not isinstance(start, BaseGame) or start.moves:
        raise RecordError("not-this-table")
    return tuple(accumulate(moves, type(start).play, initial=start))


@dataclass(frozen=True)
class Slot:
    """The stored key under which one panel keeps its games."""

    course: Course
    key: str

    def read(self, stored: Mapping[str, str]) -> Kept | None:
        """What the browser holds, or `None` if that can't be read."""
        try:
            kept = saved.decode(stored[self.key], Kept) if self.key in stored else Kept()
            games = (dealt for dealt in (kept.now, kept.before) if dealt)
            return kept if all(dealt.is_playable(self.course) for dealt in games) else None
        except (ValueError, TypeError):
            return None

    def unreadable(self, stored: Mapping[str, str]) -> str:
        return stored.get(self.key if self.read(stored) is None else f"{self.key}:unreadable", "")

    def saves(self, stored: Mapping[str, str], kept: Kept) -> dict[str, str]:
        """What can't be read is moved aside, and not written over."""
        if not kept.now or stored.get(self.key) == (text := saved.encode(kept)):
            return {}
        aside = {f"{self.key}:unreadable": old} if (old := self.unreadable(stored)) else {}
        return {**aside, self.key: text}
