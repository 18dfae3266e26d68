"""What a carried hand is worth to the elder, by the balanced strategy's tables."""

from collections import defaultdict

from hanbun.core.counting import draws
from hanbun.hanbunko.ai.balanced import Strategy
from hanbun.hanbunko.cards import Cards


def _lead(strategy: Strategy, known: Cards) -> float:
    return strategy.values[strategy.layout.states[known, 1]][0]


def _mean_lead(strategy: Strategy, hands: list[tuple[Cards, int]]) -> float:
    total = sum(ways * _lead(strategy, cards) for cards, ways in hands)
    return total / sum(ways for _, ways in hands)


def fresh_lead(strategy: Strategy) -> float:
    """The lead to come of an elder who carries nothing, and so shows one card."""
    return _mean_lead(strategy, list(draws(strategy.rules.copies, 1)))


def gains(strategy: Strategy, size: int) -> dict[int, float]:
    """By their sum: how much better it is to carry `size` cards than none."""
    by_sum: defaultdict[int, list[tuple[Cards, int]]] = defaultdict(list)
    for cards, ways in draws(strategy.rules.copies, size):
        by_sum[sum(cards)].append((cards, ways))
    fresh = fresh_lead(strategy)
    return {total: _mean_lead(strategy, by_sum[total]) - fresh for total in sorted(by_sum)}
