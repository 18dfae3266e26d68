"""The plain ways to split a hand, of which an elder's habit is a mixture."""

from functools import lru_cache

from hanbun.hanbunko.ai.thumb import bluff
from hanbun.hanbunko.cards import Cards
from hanbun.hanbunko.rules import Rules, physical_shares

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
    "thumb": {"thumb": 0.9, "random": 0.1},
    # Knows the balanced strategy, but cheats less than it does.
    "wary": {"balanced": 0.45, "honest": 0.48, "random": 0.07},
}


@lru_cache(maxsize=200_000)
def ways_to_keep(hand: Cards, kept: Cards, one_more: bool, rules: Rules) -> dict[str, float]:
    """The chance of this share under each plain way that could keep it."""
    copies, points = physical_shares(hand).count(kept), sum(kept)
    picks = _sums_picked(hand, one_more, rules).items()
    chances = {way: copies / len(sums) for way, sums in picks if points in sums}
    return {**chances, "best-two": 1.0} if kept == hand[1:][-2:] else chances


def thumb_chance(hand: Cards, known: Cards, kept: Cards, one_more: bool, rules: Rules) -> float:
    """The chance of this share from one who follows the rules of thumb, until the end is near."""
    if big := bluff(hand, known, _sums_picked(hand, one_more, rules)["honest"][0]):
        return float(kept == big)
    return ways_to_keep(hand, kept, one_more, rules).get("honest", 0)


@lru_cache(maxsize=200_000)
def _sums_picked(hand: Cards, one_more: bool, rules: Rules) -> dict[str, list[int]]:
    """For each way that goes by a share's sum alone: the sums of the shares that it picks among."""
    every, total = list(map(sum, physical_shares(hand))), sum(hand)
    guilty = [kept for kept in every if rules.is_guilty(kept, total - kept, one_more)]
    safest = _all_of(every, max({*every} - {*guilty}, default=min(every)))
    return {
        "random": every,
        "honest": safest,
        "cheats": guilty or safest,
        "shaves": _all_of(guilty, min(guilty)) if guilty else safest,
        "in-need": guilty if guilty and safest[0] <= POOR_SHARE else safest,
    }


def _all_of(sums: list[int], points: int) -> list[int]:
    return [points] * sums.count(points)
