"""What many games add up to."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from math import sqrt
from operator import add
from typing import TYPE_CHECKING

from hanbun.core import exports
from hanbun.core.display import Grid, Part, Presentable, words_in
from hanbun.wording import Words, decimal

if TYPE_CHECKING:
    from pandas import DataFrame
    from plotly.graph_objects import Figure

# Any shared win is a whole number of sixtieths. Adding those, no total depends on the order.
_PARTS = 60

# A mid tone, which holds on light and dark paper.
WHISKERS = "#5b82c0"

# One seat's part in one game.
Row = dict[str, int | float | str]


def interval(share: float, trials: int) -> tuple[float, float]:
    """Wilson's 95% interval for a share."""
    z, n = 1.96, trials
    middle = (share + z**2 / (2 * n)) / (1 + z**2 / n)
    half = z * sqrt(share * (1 - share) / n + z**2 / (4 * n**2)) / (1 + z**2 / n)
    return max(0.0, middle - half), min(1.0, middle + half)


@dataclass(frozen=True, repr=False)
class Tally(Presentable):
    games: int = 0
    # The games won. A tie is shared out.
    won: float = 0.0
    points: int = 0

    def __add__(self, other: Tally) -> Tally:
        return Tally.of_counts(*map(add, self.counts(), other.counts()))

    def counts(self) -> tuple[int, int, int]:
        """In whole numbers, to add up and to store."""
        return self.games, round(self.won * _PARTS), self.points

    @classmethod
    def of_counts(cls, games: int, parts: int, points: int) -> Tally:
        return cls(games, parts / _PARTS, points)

    @property
    def share(self) -> float:
        return self.won / self.games

    @property
    def interval(self) -> tuple[float, float]:
        return interval(self.share, self.games)

    @property
    def mean_points(self) -> float:
        return self.points / self.games

    def _parts(self, words: Words) -> Sequence[Part]:
        return [_grid(words, words("study.games"), [str(self.games)], [self])]

    def __repr__(self) -> str:
        return f"<tally games={self.games} won={round(self.won, 2)} points={self.points}>"


@dataclass(frozen=True)
class Result:
    """The same games, counted by bot in the order given, and by seat."""

    bots: tuple[Tally, ...]
    seats: tuple[Tally, ...]
    # The turns or rounds that were settled, in all.
    turns: int = 0

    @property
    def games(self) -> int:
        return self.seats[0].games

    def counts(self) -> tuple[object, ...]:
        return [*map(Tally.counts, self.bots)], [*map(Tally.counts, self.seats)], self.turns

    def __add__(self, other: Result) -> Result:
        bots, seats = (
            map(Tally.__add__, self.bots, other.bots),
            map(Tally.__add__, self.seats, other.seats),
        )
        return Result(tuple(bots), tuple(seats), self.turns + other.turns)


@dataclass(frozen=True, repr=False)
class Report(Result, Presentable):
    """A result that knows its bots by name, and if asked has a row for each game and seat."""

    names: tuple[str, ...] = field(default=(), compare=False)
    per_game: list[Row] | None = field(default=None, hash=False)

    def __add__(self, other: Result) -> Report:
        """More games between the same bots. The rows of each run stay with that run."""
        total = super().__add__(other)
        return Report(total.bots, total.seats, total.turns, self.names)

    def _parts(self, words: Words) -> Sequence[Part]:
        seats = [str(seat) for seat in range(len(self.seats))]
        scored = any(seat.points for seat in self.seats)
        return [
            words("shown.games" if scored else "shown.no-points", games=self.games),
            _grid(words, words("study.bots"), self.names, self.bots),
            _grid(words, words("shown.seat"), seats, self.seats),
        ]

    def __repr__(self) -> str:
        shares = (
            f"{name} {bot.share:.1%}" for name, bot in zip(self.names, self.bots, strict=True)
        )
        return f"<report games={self.games}: {', '.join(shares)}>"

    def plot(self, language: str = "en") -> Figure:
        """Each bot's share of the wins, with its 95% interval.

        Args:
            language: That of the axes' titles, `"en"` or `"ja"`.

        Returns:
            A plotly figure.

        Raises:
            SetupError: If there is no such language.
        """
        words, shares = words_in(language), [bot.share for bot in self.bots]
        figure = exports.percent_bars(self.names, shares, words("study.bots"), words("study.wins"))
        above = [bot.interval[1] - bot.share for bot in self.bots]
        below = [bot.share - bot.interval[0] for bot in self.bots]
        figure.update_traces(error_y={"array": above, "arrayminus": below, "color": WHISKERS})
        fair = {"y0": 1 / len(shares), "y1": 1 / len(shares), "line": {"dash": "dot", "width": 1}}
        return figure.add_shape(type="line", xref="paper", x0=0, x1=1, **fair)

    def to_frame(self) -> DataFrame:
        """The figures as a table.

        Returns:
            A pandas frame with a row for each bot.

        Raises:
            ModuleNotFoundError: If pandas isn't installed.
        """
        figures = ("games", "won", "share", "mean_points")
        columns = {name: [getattr(bot, name) for bot in self.bots] for name in figures}
        low, high = zip(*(bot.interval for bot in self.bots), strict=True)
        return exports.frame({"bot": self.names, **columns, "low": low, "high": high}, "bot")


def told_apart(names: Sequence[str]) -> tuple[str, ...]:
    """Names that are given twice get their place in the list."""
    uses = Counter(names)
    return tuple(f"{name}[{n}]" if uses[name] > 1 else name for n, name in enumerate(names))


def _grid(words: Words, heading: str, names: Sequence[str], tallies: Sequence[Tally]) -> Grid:
    def line(name: str, tally: Tally) -> list[str]:
        if not tally.games:
            return [name, "0", "", "", ""]
        low, high = tally.interval
        won, span = (
            decimal(Fraction(tally.won)),
            words("study.span", low=low, high=high),
        )
        return [name, won, f"{tally.share:.1%}", span, f"{tally.mean_points:.1f}"]

    head = map(words, ("shown.won", "shown.share", "shown.interval", "study.points"))
    return Grid([heading, *head], list(map(line, names, tallies)))
