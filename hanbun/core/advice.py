"""What advice looks like, and the one measure by which a move falls short of it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, fields, replace
from random import Random
from typing import TYPE_CHECKING, Any, Generic, Self

from hanbun.core import exports
from hanbun.core.display import Grid, Part, Presentable
from hanbun.core.position import MoveT
from hanbun.errors import IllegalMoveError
from hanbun.wording import Phrase, Words

if TYPE_CHECKING:
    from pandas import DataFrame

# A win counts as this many points, so that points only break near ties in the chance to win.
WIN = 1000
HOPELESS = 0.005
# The least loss that is a mistake: in points, and in the chance to win.
MISTAKE_POINTS, MISTAKE_CHANCE = 1.0, 0.04
# Smaller gaps than these are within the models' error.
CLOSE_POINTS, CLOSE_CHANCE = 0.3, 0.01
# A sum of floats may miss a certainty by this much.
ROUNDING = 1e-9
CHOICES_IN_REPR = 3


@dataclass(frozen=True)
class Choice(Presentable, Generic[MoveT]):
    """A move, with estimates. `docs/advice.md` says what they leave out.

    `worth` is the points that the seat can expect from here on, less the mean of the others'.
    """

    move: MoveT
    worth: float
    # How often to make this move. A mistake has none of the mix.
    mix: float = 0.0
    # The chance to win the game, where moves are ranked by that.
    win: float | None = None

    def _parts(self, words: Words) -> Sequence[Part]:
        return [_every_move(words, [self])]


@dataclass(frozen=True)
class Loss:
    """What a move gives away beside the best. Where there is a `chance`, that alone counts."""

    points: float
    chance: float | None = None

    @property
    def size(self) -> float:
        """In multiples of the least that is a mistake."""
        return self.points / MISTAKE_POINTS if self.chance is None else self.chance / MISTAKE_CHANCE

    @property
    def is_mistake(self) -> bool:
        return self.size >= 1

    @property
    def phrase(self) -> Phrase:
        """As in "2.5 points", or "7 wins in 100 games"."""
        if self.chance is None:
            return Phrase("advice.loss.points", points=float(self.points))
        return Phrase("advice.loss.chance", wins=round(100 * self.chance))


def loss_of(best: Choice[MoveT], choice: Choice[MoveT]) -> Loss:
    chance = None if best.win is None else max(best.win - (choice.win or 0), 0.0)
    return Loss(max(best.worth - choice.worth, 0.0), chance)


@dataclass(frozen=True, repr=False)
class Advice(Presentable, Generic[MoveT]):
    """Every legal move, the best first, and the reason for the best."""

    choices: tuple[Choice[MoveT], ...]
    why: Phrase
    # How clear the best is of the rest.
    weight: Phrase
    # Facing a claim that may be false: the chance that it is, and from which it pays to challenge.
    guilty: float | None = None
    break_even: float | None = None

    @property
    def sentences(self) -> Phrase:
        return Phrase("advice.sentences", why=self.why, weight=self.weight)

    def choice(self, move: MoveT | str) -> Choice[MoveT]:
        """The estimates for one move.

        Args:
            move: A legal move, or its notation.

        Returns:
            Its `worth`, its `mix` and, where moves are ranked by that, its chance to `win`.

        Raises:
            IllegalMoveError: If it isn't one of the choices.
        """
        for choice in self.choices:
            if move in (choice.move, str(choice.move)):
                return choice
        raise IllegalMoveError("not-a-choice")

    def loss(self, move: MoveT | str) -> Loss:
        """What a move gives away beside the verdict.

        Args:
            move: A legal move, or its notation.

        Returns:
            The `points` or the `chance` to win that it loses, and whether that `is_mistake`.

        Raises:
            IllegalMoveError: If it isn't one of the choices.
        """
        return loss_of(self.choices[0], self.choice(move))

    def to_frame(self) -> "DataFrame":
        """Every move, as a table.

        Returns:
            A pandas frame indexed by the moves' notation, the best first, with a choice's figures
            as its columns.

        Raises:
            ModuleNotFoundError: If pandas isn't installed.
        """
        columns = {f.name: [getattr(c, f.name) for c in self.choices] for f in fields(Choice)}
        return exports.frame(columns | {"move": list(map(str, columns["move"]))}, "move")

    def drawn(self, chance: Random) -> MoveT:
        """A move from the mix, as the expert plays."""
        return chance.choices(self.choices, [choice.mix for choice in self.choices])[0].move

    def against_balanced(self) -> Self:
        """The same advice, saying that it takes the rivals to be balanced."""
        return replace(self, why=Phrase("advice.against-balanced", why=self.why))

    def __str__(self) -> str:
        return Words().say(self.sentences)

    def __repr__(self) -> str:
        first = [f"{choice.move} {choice.worth:+.1f}" for choice in self.choices[:CHOICES_IN_REPR]]
        more = ", ..." if self.choices[CHOICES_IN_REPR:] else ""
        return f"<advice: {', '.join(first)}{more}>"

    def _parts(self, words: Words) -> Sequence[Part]:
        moves = _every_move(words, self.choices)
        return [words.say(self.sentences), moves, estimates_key(words)]


AnyAdvice = Advice[Any]
AnyChoice = Choice[Any]


def estimates_head(words: Words, choices: Sequence[AnyChoice]) -> list[str]:
    win = [] if choices[0].win is None else ["win"]
    return [words(f"advice.{name}") for name in ("move", "worth", *win, "mix")]


def estimates(words: Words, choice: AnyChoice) -> list[str]:
    """A move's line in the table of every move, after its name."""
    worth, mix = words.format_field(float(choice.worth), "+"), _percent(words, choice.mix)
    return [worth, mix] if choice.win is None else [worth, _percent(words, choice.win), mix]


def estimates_key(words: Words) -> str:
    return words("sentence-gap").join(words(f"advice.key.{key}") for key in ("worth", "mix"))


def _percent(words: Words, chance: float) -> str:
    return words.format_field(float(chance), "%")


def _every_move(words: Words, choices: Sequence[AnyChoice]) -> Grid:
    """Moves are in notation, to be typed back."""
    lines = [[str(choice.move), *estimates(words, choice)] for choice in choices]
    return Grid(estimates_head(words, choices), lines)


@dataclass(frozen=True)
class Detail:
    """One heading of the reasons behind a verdict, for those who ask."""

    title: Phrase
    lines: tuple[Phrase, ...]


def tenths(chance: float) -> int:
    return round(10 * chance)


def in_ten(chance: float) -> Phrase:
    """A chance as it would be said aloud: "about 6 times in 10". A certainty is said to be one."""
    if not ROUNDING < chance < 1 - ROUNDING:
        return Phrase("advice.in-ten.always" if round(chance) else "advice.in-ten.never")
    times = tenths(chance)
    key = "under" if times < 1 else "over" if times > 9 else "about"
    return Phrase(f"advice.in-ten.{key}", times=times)


def merit(worth: float, win: float | None) -> float:
    return worth + WIN * (win or 0)


def ranked(choices: Iterable[Choice[MoveT]]) -> tuple[Choice[MoveT], ...]:
    return tuple(sorted(choices, key=lambda choice: -merit(choice.worth, choice.win)))


def gap(best: Choice[MoveT], other: Choice[MoveT]) -> float:
    """How far a move is behind the best, in multiples of the least that can be told apart."""
    loss = loss_of(best, other)
    if loss.chance is None:
        return loss.points / CLOSE_POINTS
    return max(loss.points / CLOSE_POINTS, loss.chance / CLOSE_CHANCE)


def is_toss_up(choices: Sequence[Choice[MoveT]]) -> bool:
    """Whether the best two can't be told apart."""
    return len(choices) > 1 and gap(*choices[:2]) < 1


def weighed(choices: Sequence[Choice[MoveT]]) -> Phrase:
    """How clear the best choice is, by its gap to the next."""
    best, *others = choices
    if best.win is not None and best.win <= HOPELESS:
        return Phrase("advice.lost")
    if not others:
        return Phrase("advice.only")
    if is_toss_up(choices):
        return Phrase("advice.close")
    loss = loss_of(best, others[0])
    if loss.chance is None:
        return Phrase("advice.clear", margin=loss.points)
    if loss.chance < CLOSE_CHANCE:
        return Phrase("advice.same-chance", margin=loss.points)
    return Phrase("advice.wins", loss=loss.phrase)
