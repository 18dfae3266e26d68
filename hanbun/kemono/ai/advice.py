"""What to do: bid, buy or pass. `docs/advice.md` describes the method."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from hanbun.core import checks
from hanbun.core.advice import Advice, Choice, ranked
from hanbun.core.position import check_turn
from hanbun.core.work import Work, finish
from hanbun.kemono.ai import endgame, guarding, mixing, verdict
from hanbun.kemono.ai.bid_codes import code, taker
from hanbun.kemono.ai.rollouts import Result, Rollouts
from hanbun.kemono.moves import Bid, Move
from hanbun.kemono.rules import meets
from hanbun.kemono.table import Phase
from hanbun.kemono.view import View

# With this many rounds or fewer to play, moves are ranked by the chance to win.
LAST_ROUNDS = 3


@dataclass(frozen=True, repr=False)
class AuctionAdvice(Advice[Move]):
    """With the figures that its reasons are told from."""

    # The chance that each bid takes the lot.
    takes: Mapping[Move, float] = field(default_factory=dict)
    # Where it was sampled: the part of each move's worth that isn't this round's lot.
    later: Mapping[Move, float] = field(default_factory=dict)


def advise(view: View, *, adapt: bool = True) -> Advice[Move]:
    """Advice for the seat that is to move, against rivals of mixed habits.

    With `adapt`, it is against the habits that the rivals have shown in this game.
    """
    return finish(advising(view, adapt=adapt))


def advising(view: View, *, adapt: bool = True) -> Work[Advice[Move]]:
    check_turn(checks.instance(view, View, "view"))
    rollouts = Rollouts(view, adapt)
    if not rollouts.has_read_a_rival() and (solution := (yield from endgame.solving(view))):
        return _solved(view, solution)
    return _sampled(view, rollouts, (yield from rollouts.playing(view.legal_moves())))


def _worth_weighing(view: View, choices: Sequence[Choice[Move]]) -> list[Choice[Move]]:
    """The best, and the rest but for bids under the minimum."""
    (best, *others), minimum = choices, view.table.round.minimum
    return [
        best,
        *(c for c in others if not isinstance(c.move, Bid) or meets(c.move.value, minimum)),
    ]


def _sampled(view: View, rollouts: Rollouts, played: list[list[Result]]) -> AuctionAdvice:
    moves, rounds_left = view.legal_moves(), view.table.rounds - view.table.round.number
    takes, later, choices = {}, {}, []
    for move, results in zip(moves, played, strict=True):
        means = (sum(part) / len(results) for part in zip(*results, strict=True))
        lead, win, takes[move], later[move] = means
        choices.append(Choice(move, lead, win=win if rounds_left <= LAST_ROUNDS else None))
    # Among equals, spend nothing while there are lots to come, and then the best card.
    *others, wait = choices
    ordered = ranked([wait, *others] if rounds_left > 1 else [*others[::-1], wait])
    weighed = _worth_weighing(view, ordered)
    bidding = view.table.phase is Phase.ACT and mixing.contenders(view)
    if view.players == 2 and rounds_left > LAST_ROUNDS and bidding:
        wariness = guarding.WARINESS * (1 - rollouts.plainness(1 - view.seat))
        weighed = [*ranked(guarding.guarded(view, weighed, later, wariness))]
    mix = mixing.mix(view, weighed)
    leading = sorted(ordered, key=lambda choice: choice.move != weighed[0].move)
    mixed = [replace(choice, mix=mix.get(choice.move, 0.0)) for choice in leading]
    return _worded(view, mixed, takes, later, None)


def _solved(view: View, solution: endgame.Solution) -> AuctionAdvice:
    def takes(bid: Bid) -> float:
        lot = view.table.round.minimum, view.table.rules.ties
        return sum(p for rival, p in solution.rival if taker((code(bid.value), rival), *lot) == 0)

    bids = (move for move in view.legal_moves() if isinstance(move, Bid))
    chances: dict[Move, float] = {bid: float(takes(bid)) for bid in bids}
    # The moves in an equilibrium's mix are worth the same, so the most frequent leads.
    choices = _most_frequent_first(ranked(solution.choices))
    return _worded(view, choices, chances, {}, solution.error)


def _most_frequent_first(choices: Sequence[Choice[Move]]) -> list[Choice[Move]]:
    return sorted(choices, key=lambda choice: -(choice.mix or 0))


def _worded(
    view: View,
    choices: Sequence[Choice[Move]],
    takes: Mapping[Move, float],
    later: Mapping[Move, float],
    error: float | None,
) -> AuctionAdvice:
    weighed = _most_frequent_first(_worth_weighing(view, choices))
    why, weight = verdict.why(view, weighed, takes, later), verdict.weight(view, weighed)
    return AuctionAdvice(tuple(choices), why, weight, error, takes=takes, later=later)
