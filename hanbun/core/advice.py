"""What advice looks like."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Generic

from hanbun.core.display import Grid, Part, Presentable
from hanbun.core.position import MoveT
from hanbun.wording import Phrase, Words

# A win counts as this many points, so that points only break near ties in the chance to win.
WIN = 1000
HOPELESS = 0.005
# Chances to win that are closer than this are within the models' error.
CLOSE_WINS = 0.01
CHOICES_IN_REPR = 3


@dataclass(frozen=True)
class Choice(Presentable, Generic[MoveT]):
    """A move, with estimates. `docs/advice.md` says what they leave out.

    `worth` is the points that the seat can expect from here on, less the mean of the others'.
    """

    move: MoveT
    worth: float
    # How often the balanced strategy makes this move, where it has a view.
    mix: float | None = None
    # The chance to win the game, in its last turns.
    win: float | None = None
    # Half the width of a 95% interval for `worth`, where that comes from sampling.
    margin: float | None = None

    def _parts(self, words: Words) -> Sequence[Part]:
        return [_every_move(words, [self])]


@dataclass(frozen=True, repr=False)
class Advice(Presentable, Generic[MoveT]):
    """Every legal move, the best first, and the reason for the best."""

    choices: tuple[Choice[MoveT], ...]
    why: Phrase
    # How clear the best is of the rest.
    weight: Phrase
    # Where the rest of the game was solved: the share of a win that best responses could gain.
    error: float | None = None
    # Facing a claim that may be false: the chance that it is, and from which it pays to challenge.
    guilty: float | None = None
    break_even: float | None = None

    @property
    def sentences(self) -> Phrase:
        return Phrase("advice.sentences", why=self.why, weight=self.weight)

    def __str__(self) -> str:
        return Words().say(self.sentences)

    def __repr__(self) -> str:
        first = [f"{choice.move} {choice.worth:+.1f}" for choice in self.choices[:CHOICES_IN_REPR]]
        more = ", ..." if self.choices[CHOICES_IN_REPR:] else ""
        return f"<advice: {', '.join(first)}{more}>"

    def _parts(self, words: Words) -> Sequence[Part]:
        keys = ["advice.key"] if self.choices[0].mix is None else ["advice.key", "shown.mix"]
        return [words.say(self.sentences), _every_move(words, self.choices), *map(words, keys)]


def _every_move(words: Words, choices: Sequence[Choice[MoveT]]) -> Grid:
    """Moves are in notation, to be typed back."""
    columns = [name for name in ("win", "mix") if getattr(choices[0], name) is not None]

    def line(choice: Choice[MoveT]) -> list[str]:
        margin = f" ±{words.say(choice.margin)}" if choice.margin else ""
        shares = (words.format_field(float(getattr(choice, name)), "%") for name in columns)
        return [str(choice.move), words.format_field(float(choice.worth), "+") + margin, *shares]

    head = [words(f"advice.{name}") for name in ("move", "worth", *columns)]
    return Grid(head, [line(choice) for choice in choices])


@dataclass(frozen=True)
class Detail:
    """One heading of the reasons behind a verdict, for those who ask."""

    title: Phrase
    lines: tuple[Phrase, ...]


AnyAdvice = Advice[Any]
AnyChoice = Choice[Any]


def tenths(chance: float) -> int:
    return round(10 * chance)


def in_ten(chance: float) -> Phrase:
    """A chance as it would be said aloud: "about 6 times in 10"."""
    times = tenths(chance)
    key = "under" if times < 1 else "over" if times > 9 else "about"
    return Phrase(f"advice.in-ten.{key}", times=times)


def merit(worth: float, win: float | None) -> float:
    return worth + WIN * (win or 0)


def ranked(choices: Iterable[Choice[MoveT]]) -> tuple[Choice[MoveT], ...]:
    return tuple(sorted(choices, key=lambda choice: -merit(choice.worth, choice.win)))


def is_toss_up(choices: Sequence[Choice[MoveT]], close: float) -> bool:
    """Whether the best two can't be told apart. Worths within `close` points can't."""
    if len(choices) < 2:
        return False
    best, second = choices[:2]
    return (best.win or 0) - (second.win or 0) < CLOSE_WINS and best.worth - second.worth < close


def weighed(choices: Sequence[Choice[MoveT]], close: float) -> Phrase:
    """How clear the best choice is. It gives no chance, so that the verdict's stands alone."""
    best, *others = choices
    if best.win is not None and best.win <= HOPELESS:
        return Phrase("advice.lost")
    if not others:
        return Phrase("advice.only")
    if is_toss_up(choices, close):
        return Phrase("advice.close")
    if best.win is not None:
        return Phrase("advice.wins")
    return Phrase("advice.clear", margin=best.worth - others[0].worth)
