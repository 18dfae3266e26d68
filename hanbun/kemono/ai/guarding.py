"""Allows for a lone rival who knows the mix, and answers it.

The round is a matrix game: this seat's moves against the rival's cards. Some of the time the rival
keeps to their habits, and otherwise they respond to the mix: a restricted Nash response.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from math import exp

from hanbun.core.advice import Choice
from hanbun.kemono.ai.bid_codes import NO_BID, code, codes, taker, useful
from hanbun.kemono.ai.mixing import STEP_POINTS
from hanbun.kemono.ai.rollouts import typical_lot, worth_kept
from hanbun.kemono.cards import worth
from hanbun.kemono.moves import Bid, Move
from hanbun.kemono.view import View

# How often a rival who has shown no plain habit is taken to be reading this seat.
WARINESS = 0.4
# The points of lead that make an answer of theirs e times rarer.
READERS_STEP = 0.5
ITERATIONS = 40
# Between two players, a point that changes hands moves the lead by two.
SWING = 2


def _logit(values: Sequence[float], step: float) -> list[float]:
    weights = [exp((value - max(values)) / step) for value in values]
    return [weight / sum(weights) for weight in weights]


def _mean(mix: Sequence[float], values: Sequence[float]) -> float:
    return sum(share * value for share, value in zip(mix, values, strict=True))


def _leads(view: View, moves: Sequence[Move]) -> list[list[float]]:
    """For each move and each answer: the lot won or lost, and the card that the rival spends."""
    table, round_, rival = view.table, view.table.round, 1 - view.seat
    hand, left = codes(table.hands[rival]), table.rounds - round_.number - 1
    lot, typical, waiting = worth(round_.lot), typical_lot(view), round_.actions[rival] is None
    answers = [*dict.fromkeys(useful(hand, round_.minimum)), *[NO_BID] * waiting]

    def lead(bid: int, answer: int) -> float:
        won = {0: lot, 1: -lot, None: 0}[taker([bid, answer], round_.minimum, table.rules.ties)]
        better = sum(card > answer for card in hand)
        return won + (answer != NO_BID) * SWING * worth_kept(answer, better, left, typical)

    def row(move: Move) -> list[float]:
        leads = [lead(code(move.value) if isinstance(move, Bid) else NO_BID, a) for a in answers]
        # A rival who is yet to act sees a pass or a purchase, and needn't guess.
        return [min(leads)] * len(leads) if waiting and not isinstance(move, Bid) else leads

    return [*map(row, moves)]


def guarded(
    view: View, choices: Sequence[Choice[Move]], later: Mapping[Move, float], wariness: float
) -> list[Choice[Move]]:
    """The choices, with their worths against that rival. Fictitious play finds the answer."""
    leads = _leads(view, [choice.move for choice in choices])
    columns = list(zip(*leads, strict=True))
    answers, mix = [1 / len(columns)] * len(columns), [0.0] * len(choices)
    for count in range(1, ITERATIONS + 1):
        worths = [
            (1 - wariness) * choice.worth + wariness * (later[choice.move] + _mean(answers, row))
            for choice, row in zip(choices, leads, strict=True)
        ]
        mix = _nudged(mix, _logit(worths, SWING * STEP_POINTS), count)
        gains = [-_mean(mix, column) for column in columns]
        answers = _nudged(answers, _logit(gains, READERS_STEP), count)
    return [replace(choice, worth=new) for choice, new in zip(choices, worths, strict=True)]


def _nudged(mean: Sequence[float], latest: Sequence[float], count: int) -> list[float]:
    return [old + (new - old) / count for old, new in zip(mean, latest, strict=True)]
