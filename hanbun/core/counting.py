"""Multisets of cards, and exact counting of the ways to draw from them."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from fractions import Fraction
from math import comb
from typing import TypeVar

from hanbun.core.chances import Distribution, Sums

T = TypeVar("T")


def without(cards: Iterable[T], taken: Iterable[T]) -> tuple[T, ...]:
    """`cards` less one copy of each card in `taken` that they hold, in their order."""
    left = list(cards)
    for card in taken:
        if card in left:
            left.remove(card)
    return tuple(left)


def replaced(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    changed = list(items)
    changed[index] = item
    return tuple(changed)


def draws(pool: Mapping[int, int], size: int) -> Iterator[tuple[tuple[int, ...], int]]:
    """Each distinct draw from `pool` (value: copies), ascending, with its number of ways."""
    partial: list[tuple[tuple[int, ...], int]] = [((), 1)]
    for value, copies in sorted(pool.items()):
        partial += [
            (cards + (value,) * taken, ways * comb(copies, taken))
            for cards, ways in partial
            for taken in range(1, min(copies, size - len(cards)) + 1)
        ]
    return ((cards, ways) for cards, ways in partial if len(cards) == size)


def ways_by_sum(pool: Mapping[int, int], size: int) -> dict[int, int]:
    """The number of ways for a draw of `size` cards to make each sum, without listing draws."""
    by_count: list[defaultdict[int, int]] = [defaultdict(int) for _ in range(size + 1)]
    by_count[0][0] = 1
    for value, copies in pool.items():
        for count in range(size, 0, -1):
            sums = by_count[count]
            for taken in range(1, min(copies, count) + 1):
                added, choices = value * taken, comb(copies, taken)
                for total, ways in by_count[count - taken].items():
                    sums[total + added] += ways * choices
    return by_count[size]


def ways_by(
    pool: Mapping[int, int], size: int, start: T, add: Callable[[T, int], T]
) -> dict[T, int]:
    """The number of ways for a draw to reach each summary, which `add` builds card by card."""
    by_count: list[defaultdict[T, int]] = [defaultdict(int) for _ in range(size + 1)]
    by_count[0][start] = 1
    for value, copies in pool.items():
        for count in reversed(range(size)):
            takes = range(1, min(copies, size - count) + 1)
            steps = [(by_count[count + taken], comb(copies, taken)) for taken in takes]
            for summary, ways in by_count[count].items():
                for grown, choices in steps:
                    summary = add(summary, value)
                    grown[summary] += ways * choices
    return by_count[size]


def distribution(weighted: Iterable[tuple[int, int | Fraction]]) -> Distribution:
    """Chances in proportion to the weights, in ascending order, without impossible outcomes."""
    return Sums.of(weighted)


def mean(chances: Mapping[int, Fraction]) -> Fraction:
    return Distribution(chances).mean
