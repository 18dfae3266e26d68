"""The plain ways to split a hand, of which an elder's habit is a mixture."""

from collections import Counter
from functools import cache

from hanbun.hanbunko.cards import Cards
from hanbun.hanbunko.rules import is_guilty, physical_shares

# An honest share of no more than this tempts an elder who is otherwise honest.
POOR_SHARE = 6
# How much of each way goes into a habit.
MIXES: dict[str, dict[str, float]] = {
    "random": {"random": 1},
    "honest": {"honest": 1},
    "sly": {"honest": 0.5, "cheats": 0.5},
    "greedy": {"cheats": 1},
    "best-two": {"best-two": 1},
    "shaves": {"shaves": 1},
    "shaves-at-times": {"honest": 0.5, "shaves": 0.5},
    "in-need": {"in-need": 1},
    # Knows the balanced strategy, but cheats less than it does.
    "wary": {"balanced": 0.45, "honest": 0.48, "random": 0.07},
}


@cache
def ways_to_keep(hand: Cards, one_more: bool) -> dict[Cards, dict[str, float]]:
    """For each share of a hand, its chance under each plain way that could keep it."""
    every, total = physical_shares(hand), sum(hand)
    guilty = [kept for kept in every if is_guilty(sum(kept), total - sum(kept), one_more)]
    innocent = [kept for kept in every if kept not in guilty]
    safest = _worth(innocent, max(map(sum, innocent)))
    picks = {
        "random": every,
        "honest": safest,
        "cheats": guilty or safest,
        "shaves": _worth(guilty, min(map(sum, guilty))) if guilty else safest,
        "in-need": guilty if guilty and sum(safest[0]) <= POOR_SHARE else safest,
        "best-two": [hand[1:][-2:]],
    }
    chances: dict[Cards, dict[str, float]] = {kept: {} for kept in every}
    for way, picked in picks.items():
        for kept, count in Counter(picked).items():
            chances[kept][way] = count / len(picked)
    return chances


def _worth(shares: list[Cards], points: int) -> list[Cards]:
    return [kept for kept in shares if sum(kept) == points]
