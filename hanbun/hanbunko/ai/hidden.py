"""What probably lies behind an offer."""

from collections import defaultdict
from collections.abc import Mapping
from itertools import count
from math import prod

from hanbun.core.beliefs import Belief
from hanbun.core.counting import without
from hanbun.hanbunko.ai import balanced, habits
from hanbun.hanbunko.ai.balanced import Strategy
from hanbun.hanbunko.cards import Cards
from hanbun.hanbunko.odds import hidden_shares
from hanbun.hanbunko.rules import Rules
from hanbun.hanbunko.table import Turn
from hanbun.hanbunko.view import View

# The chance of each hidden share.
Shares = Mapping[Cards, float]

# What the piles hold is only a guess, so it never rules a card out.
LEAST_LEFT = 0.1


def shares_behind(
    belief: Belief,
    strategy: Strategy,
    players: int,
    turn: Turn,
    gone: Cards,
    left: Mapping[int, float] | None = None,
) -> Shares:
    """`left` is the part of each card's unseen copies that could still be drawn."""
    ways, deduced, weights = habits.blend(belief, strategy, turn), turn.deduced, {}
    for kept, deals in hidden_shares(turn.offer, turn.known, gone, turn.size, strategy.rules):
        drawable = prod(left[card] for card in without(kept, deduced)) if left else 1
        keeps = habits.blended(ways, habits.keep_chances(strategy, players, turn, kept))
        weights[kept] = deals * drawable * keeps
    total = sum(weights.values())
    return {kept: weight / total for kept, weight in weights.items()}


def likely_shares(view: View, adapt: bool = True) -> Shares:
    """For any seat but the elder's: by the habits shown so far, or else for a balanced elder."""
    table, players = view.table, view.players
    strategy = balanced.strategy(players, table.rules)
    if not adapt:
        return shares_behind({habits.BALANCED: 1}, strategy, players, table.turn, view.gone)
    beliefs = {
        seat: habits.elder_belief(strategy, players, table.past, view.seat, seat)
        for seat in range(players)
        if seat != view.seat
    }
    left = _left_to_draw(view, strategy, beliefs)
    return shares_behind(beliefs[table.turn.elder], strategy, players, table.turn, view.gone, left)


def _left_to_draw(
    view: View, strategy: Strategy, beliefs: Mapping[int, Belief]
) -> dict[int, float]:
    """Elders chose what lies face down in their piles, so the rest is no fair sample."""
    piled: defaultdict[int, float] = defaultdict(float)
    for seat, belief in beliefs.items():
        for turn in view.table.piles[seat].unshown:
            ways = habits.blend(belief, strategy, turn)
            seen = habits.evidence(strategy, view.players, turn)
            for card, copies in seen.copies.items():
                piled[card] += habits.blended(ways, copies) / habits.blended(ways, seen.chance)
    return {
        card: max(LEAST_LEFT, 1 - piled[card] / copies) if copies else 0
        for card, copies in view.unseen().items()
    }


def least_guilty(turn: Turn, rules: Rules) -> int:
    """The smallest sum of the hidden share that a doubt would catch."""
    return next(kept for kept in count() if rules.is_guilty(kept, sum(turn.offer), turn.one_more))


def guilt(shares: Shares, turn: Turn, rules: Rules) -> float:
    """The chance that a doubt would be right: exactly 0 or 1 where the cards leave no question."""
    least = least_guilty(turn, rules)
    return sum(p for kept, p in shares.items() if sum(kept) >= least) / sum(shares.values())


def is_unusual(strategy: Strategy, players: int, turn: Turn) -> bool:
    """Whether only an elder who splits at random would make this offer."""
    return not any(
        chance and way != "random"
        for kept, _ in hidden_shares(turn.offer, turn.known, (), turn.size, strategy.rules)
        for way, chance in habits.keep_chances(strategy, players, turn, kept).items()
    )
