"""Spreads a choice over the moves that are nearly best, so that a rival can't foretell it.

This is the sparsemax response: of all mixes that a twin foretells as seldom, it gives up the least.
"""

from collections.abc import Sequence
from itertools import accumulate

from hanbun.core.advice import Choice
from hanbun.kemono.cards import Value
from hanbun.kemono.moves import Bid, Move
from hanbun.kemono.rules import meets
from hanbun.kemono.table import Action, Phase
from hanbun.kemono.view import View

# A step of loss: this many points going to a rival, or this much of the chance to win.
STEP_POINTS, STEP_CHANCE = 1, 0.04
# What each step of loss takes off a move's share of the mix. Less would cost points, and with more
# a twin would foretell over 70% of two players' choices.
SHARE_A_STEP = 1 / 3
# A move that loses this many steps is never made.
MOST_STEPS = 2


def steps_lost(view: View, best: Choice[Move], choice: Choice[Move]) -> float:
    # A point that goes to a rival costs the lead that point, and a share of it again.
    points = (best.worth - choice.worth) * (view.players - 1) / view.players
    return max(points / STEP_POINTS, ((best.win or 0) - (choice.win or 0)) / STEP_CHANCE)


def contenders(view: View) -> list[tuple[Value, ...]]:
    """The hands of rivals who could meet the minimum, and have a card down or are yet to act."""
    round_ = view.table.round
    return [
        hand
        for seat, hand in enumerate(view.table.hands)
        if seat != view.seat
        and round_.actions[seat] in (None, Action.BID)
        and any(meets(card, round_.minimum) for card in hand)
    ]


def mix(view: View, ranked: Sequence[Choice[Move]]) -> dict[Move, float]:
    """How often to make each move that is to be made at all. `ranked` has the best first."""
    best = ranked[0]
    losses = {other.move: steps_lost(view, best, other) for other in _alternatives(view, ranked)}
    cuts = {move: SHARE_A_STEP * lost for move, lost in losses.items() if lost < MOST_STEPS}
    cuts[best.move] = 0
    # The best move's share, such that all the shares above 0 add up to 1.
    sums = enumerate(accumulate(sorted(cuts.values())), 1)
    top = min((1 + total) / count for count, total in sums)
    return {move: top - cut for move, cut in cuts.items() if cut < top}


def _alternatives(view: View, ranked: Sequence[Choice[Move]]) -> Sequence[Choice[Move]]:
    """Varying only pays where there is a bid to hide, and somebody to hide it from."""
    table, others = view.table, ranked[1:]
    if table.phase is Phase.BUY or not contenders(view):
        return []
    if table.round.number + 1 < table.rounds:
        return others
    # The last lot gets the best card, unless two rivals' bids may void each other or that one.
    voids_matter = view.players > 2 and table.rules.ties == "next"
    return [other for other in others if isinstance(other.move, Bid) and voids_matter]
