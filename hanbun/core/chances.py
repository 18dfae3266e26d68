"""Exact chances: dicts that can also sum themselves up, print, and be plotted."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from fractions import Fraction
from numbers import Real
from typing import TYPE_CHECKING, ClassVar, TypeVar

from hanbun.core import checks, exports
from hanbun.core.display import Grid, Part, Presentable, words_in
from hanbun.errors import ImpossibleCardsError
from hanbun.wording import Words, percent

if TYPE_CHECKING:
    from pandas import DataFrame
    from plotly.graph_objects import Figure

K = TypeVar("K")


class Chances(Presentable, dict[K, Fraction]):
    """A chance for each key."""

    # A frame's index, and the wording keys of the two headings.
    _index: ClassVar[str]
    _headings: ClassVar[tuple[str, str]]

    def _parts(self, words: Words) -> Sequence[Part]:
        head = [*map(words, self._headings), words("shown.exactly")]
        rows = [[str(key), percent(chance), str(chance)] for key, chance in self.items()]
        return [Grid(head, rows, self._floats())]

    def _floats(self) -> list[float]:
        return [float(chance) for chance in self.values()]

    def plot(self, language: str = "en") -> Figure:
        """A bar chart, as a plotly figure."""
        titles = map(words_in(language), self._headings)
        return exports.percent_bars(list(self), self._floats(), *titles)

    def to_frame(self) -> DataFrame:
        """A pandas frame indexed by the keys, with the floats in the column `chance`."""
        return exports.frame({self._index: list(self), "chance": self._floats()}, self._index)


class Distribution(Chances[int]):
    """The chance of each possible sum, in ascending order."""

    _index, _headings = "sum", ("shown.sum", "shown.chance")

    @property
    def mean(self) -> Fraction:
        return sum((outcome * chance for outcome, chance in self.items()), Fraction())

    def at_least(self, total: float) -> Fraction:
        """The chance of this sum or more."""
        _check_number(total)
        return sum((chance for outcome, chance in self.items() if outcome >= total), Fraction())

    def at_most(self, total: float) -> Fraction:
        """The chance of this sum or less."""
        _check_number(total)
        return sum((chance for outcome, chance in self.items() if outcome <= total), Fraction())

    def given(self, test: Callable[[int], object]) -> Distribution:
        """The chances once the sum is known to pass `test`. Refused if no possible sum does."""
        if not callable(test):
            raise checks.wrong_type(test, "function", "test")
        passing = {outcome: chance for outcome, chance in self.items() if test(outcome)}
        if not (total := sum(passing.values())):
            low, high = min(self, default=0), max(self, default=0)
            raise ImpossibleCardsError("never-so", low=low, high=high)
        return Distribution({outcome: chance / total for outcome, chance in passing.items()})

    def _parts(self, words: Words) -> Sequence[Part]:
        return [words("shown.mean", mean=self.mean), *super()._parts(words)]


def _check_number(total: object) -> None:
    if not isinstance(total, Real):
        raise checks.wrong_type(total, "number", "total")
