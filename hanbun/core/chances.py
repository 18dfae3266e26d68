"""Exact chances: dicts that can also sum themselves up, print, and be plotted."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import islice
from math import lcm
from numbers import Real
from typing import TYPE_CHECKING, Any, ClassVar, Self, TypeVar

from hanbun.core import checks, exports
from hanbun.core.display import Grid, Part, Presentable, words_in
from hanbun.errors import ImpossibleCardsError, SetupError
from hanbun.wording import Words, percent

if TYPE_CHECKING:
    from pandas import DataFrame
    from plotly.graph_objects import Figure

K = TypeVar("K")

# Enough for every sum of a hand. The hands themselves run to thousands.
ROWS_SHOWN = 60


def _label(outcome: object) -> str:
    """Cards as a record spells them."""
    if type(outcome) is tuple:
        return " ".join("-" if card is None else str(card) for card in outcome) or "-"
    return str(outcome)


class Chances(Presentable, dict[K, Fraction]):
    """A chance for each key."""

    # A frame's index, and the wording keys of the two headings.
    _index: ClassVar[str]
    _headings: ClassVar[tuple[str, str]]

    def _parts(self, words: Words) -> Sequence[Part]:
        head = [*map(words, self._headings), words("shown.exactly")]
        shown = list(islice(self.items(), ROWS_SHOWN))
        rows = [[_label(key), percent(chance), str(chance)] for key, chance in shown]
        more = [words("shown.more", rows=len(self) - ROWS_SHOWN)] * (len(self) > ROWS_SHOWN)
        return [Grid(head, rows, [float(chance) for _, chance in shown]), *more]

    def _floats(self) -> list[float]:
        return [float(chance) for chance in self.values()]

    def plot(self, language: str = "en") -> Figure:
        """A bar chart of the chances.

        Args:
            language: That of the axes' titles, `"en"` or `"ja"`.

        Returns:
            A plotly figure.

        Raises:
            SetupError: If there is no such language.
        """
        titles = map(words_in(language), self._headings)
        keys = [key if type(key) is int else _label(key) for key in self]
        return exports.percent_bars(keys, self._floats(), *titles)

    def to_frame(self) -> DataFrame:
        """The chances as a table.

        Returns:
            A pandas frame indexed by the keys, with the floats in the column `chance`.

        Raises:
            ModuleNotFoundError: If pandas isn't installed.
        """
        return exports.frame({self._index: list(self), "chance": self._floats()}, self._index)


class Distribution(Chances[Any]):
    """The chance of each possible outcome. Outcomes that have an order are in ascending order."""

    _index, _headings = "outcome", ("shown.outcome", "shown.chance")

    @classmethod
    def of(cls, weighted: Iterable[tuple[Hashable, int | Fraction]]) -> Self:
        """Chances in proportion to the weights, without impossible outcomes."""
        weights: defaultdict[Any, int | Fraction] = defaultdict(int)
        for outcome, weight in weighted:
            weights[outcome] += weight
        total, outcomes = sum(weights.values()), list(weights)
        with suppress(TypeError):
            outcomes = sorted(outcomes)
        return cls({key: Fraction(weights[key], total) for key in outcomes if weights[key]})

    def _ways(self) -> list[tuple[Any, int]]:
        """Whole numbers in proportion to the chances, which add far faster than fractions."""
        whole = lcm(*{chance.denominator for chance in self.values()})
        return [(key, p.numerator * whole // p.denominator) for key, p in self.items()]

    def _numbers(self) -> Iterable[tuple[Any, Fraction]]:
        for outcome in self:
            if not isinstance(outcome, Real):
                raise SetupError("not-numbers", given=checks.quoted(outcome))
        return self.items()

    @property
    def mean(self) -> Fraction:
        """The mean outcome. `True` counts as 1.

        Raises:
            SetupError: If an outcome isn't a number.
        """
        return sum((outcome * chance for outcome, chance in self._numbers()), Fraction())

    def at_least(self, total: float) -> Fraction:
        """The chance of a number or more.

        Args:
            total: The lowest outcome that counts.

        Returns:
            The exact chance.

        Raises:
            SetupError: If `total` or an outcome isn't a number.
        """
        _check_number(total)
        return sum((chance for outcome, chance in self._numbers() if outcome >= total), Fraction())

    def at_most(self, total: float) -> Fraction:
        """The chance of a number or less.

        Args:
            total: The highest outcome that counts.

        Returns:
            The exact chance.

        Raises:
            SetupError: If `total` or an outcome isn't a number.
        """
        _check_number(total)
        return sum((chance for outcome, chance in self._numbers() if outcome <= total), Fraction())

    def chance(self, test: Callable[[Any], object]) -> Fraction:
        """The chance that the outcome passes a test.

        Args:
            test: Takes an outcome, and returns whether it counts.

        Returns:
            The exact chance, which is 0 if no outcome passes.

        Raises:
            SetupError: If `test` isn't a function.
        """
        _check_function(test, "test")
        return self.map(lambda outcome: bool(test(outcome))).get(True, Fraction())

    def map(self, function: Callable[[Any], Hashable]) -> Distribution:
        """The chances of something that follows from the outcome.

        Args:
            function: Takes an outcome, and returns a number, a tuple or anything else hashable.

        Returns:
            The distribution of what `function` returns.

        Raises:
            SetupError: If `function` isn't one, or returns a list or other unhashable value.
        """
        _check_function(function, "function")
        return Distribution.of((_hashable(function(key)), ways) for key, ways in self._ways())

    def given(self, test: Callable[[Any], object]) -> Self:
        """The chances once the outcome is known to pass a test.

        Args:
            test: Takes an outcome, and returns whether it is still possible.

        Returns:
            The distribution of the outcomes that pass.

        Raises:
            ImpossibleCardsError: If no outcome passes.
            SetupError: If `test` isn't a function.
        """
        _check_function(test, "test")
        if passing := self.of((key, ways) for key, ways in self._ways() if test(key)):
            return passing
        raise self._none_passes()

    def _none_passes(self) -> ImpossibleCardsError:
        return ImpossibleCardsError("none-passes", outcomes=len(self))

    def _parts(self, words: Words) -> Sequence[Part]:
        has_mean = all(isinstance(key, Real) and not isinstance(key, bool) for key in self)
        mean = [words("shown.mean", mean=self.mean)] if has_mean else []
        return [*mean, *super()._parts(words)]


class Sums(Distribution):
    """The chance of each possible sum, in ascending order."""

    _index, _headings = "sum", ("shown.sum", "shown.chance")

    def _none_passes(self) -> ImpossibleCardsError:
        return ImpossibleCardsError("never-so", low=min(self, default=0), high=max(self, default=0))


def _check_number(total: object) -> None:
    if not isinstance(total, Real):
        raise checks.wrong_type(total, "number", "total")


def _check_function(function: object, name: str) -> None:
    if not callable(function):
        raise checks.wrong_type(function, "function", name)


def _hashable(outcome: Hashable) -> Hashable:
    try:
        hash(outcome)
    except TypeError as error:
        raise SetupError("unhashable", given=checks.quoted(outcome)) from error
    return outcome
