"""What to do: bid, buy or pass. `docs/advice.md` describes the method."""

from collections.abc import Sequence
from math import sqrt

from hanbun.core import checks
from hanbun.core.advice import Advice, Choice, ranked, weighed
from hanbun.core.position import check_turn
from hanbun.core.work import Work, finish
from hanbun.kemono.ai import endgame
from hanbun.kemono.ai.bid_codes import code, taker
from hanbun.kemono.ai.rollouts import Result, Rollouts
from hanbun.kemono.cards import worth
from hanbun.kemono.moves import Bid, Buy, Call, Move
from hanbun.kemono.rules import meets, payment
from hanbun.kemono.view import View
from hanbun.wording import Phrase

# With this many rounds or fewer to play, moves are ranked by the chance to win.
LAST_ROUNDS = 3


def advise(view: View, *, adapt: bool = False) -> Advice[Move]:
    """Advice for the seat that is to move, against rivals of mixed habits.

    With `adapt`, it is against the habits that the rivals have shown in this game.
    """
    return finish(advising(view, adapt=adapt))


def advising(view: View, *, adapt: bool = False) -> Work[Advice[Move]]:
    check_turn(checks.instance(view, View, "view"))
    rollouts = Rollouts(view, adapt)
    if not rollouts.has_read_a_rival() and (solution := (yield from endgame.solving(view))):
        return _solved(view, solution)
    return _sampled(view, (yield from rollouts.playing(view.legal_moves())))


def _margin(values: Sequence[float]) -> float:
    """Half the width of a 95% interval for the mean."""
    count, mean = len(values), sum(values) / len(values)
    return 1.96 * sqrt(sum((value - mean) ** 2 for value in values) / (count - 1) / count)


def _wasted(move: Move, minimum: int) -> bool:
    return isinstance(move, Bid) and not meets(move.value, minimum)


def _sampled(view: View, played: list[list[Result]]) -> Advice[Move]:
    moves, ending = view.legal_moves(), view.table.rounds - view.table.round.number <= LAST_ROUNDS
    leads, takes, choices = {}, {}, []
    for move, results in zip(moves, played, strict=True):
        lead, win, takes[move] = (sum(part) / len(results) for part in zip(*results, strict=True))
        leads[move] = [result.lead for result in results]
        choices.append(Choice(move, lead, None, win if ending else None, _margin(leads[move])))
    # Among equals, spend nothing while there are lots to come, and then the best card.
    *others, wait = choices
    last = view.table.round.number + 1 == view.table.rounds
    ordered = ranked([*others[::-1], wait] if last else [wait, *others])
    minimum, best = view.table.round.minimum, ordered[0].move
    real = [c for c in ordered if c.move == best or not _wasted(c.move, minimum)]
    rival = real[:2][-1].move
    close = _margin([a - b for a, b in zip(leads[best], leads[rival], strict=True)])
    return Advice(ordered, _why(view, best, takes[best]), weighed(real, max(close, 0.05)))


def _solved(view: View, solution: endgame.Solution) -> Advice[Move]:
    # The moves in an equilibrium's mix are worth the same, so the most frequent leads.
    choices = tuple(sorted(ranked(solution.choices), key=lambda choice: -(choice.mix or 0)))
    best, lot, takes = choices[0].move, (view.table.round.minimum, view.table.rules.ties), 0.0
    if isinstance(best, Bid):
        takes = sum(p for bid, p in solution.rival if taker((code(best.value), bid), *lot) == 0)
    return Advice(choices, _why(view, best, float(takes)), weighed(choices, 0), solution.error)


def _why(view: View, move: Move, takes: float) -> Phrase:
    table = view.table
    if isinstance(move, Bid):
        last = table.round.number + 1 == table.rounds
        key = "last" if last else "bid" if takes > 1 / 4 else "long-shot"
        return Phrase(f"kemono.why.{key}", value=move.value, takes=takes)
    if isinstance(move, Buy):
        card = table.for_sale(move.name)
        points = worth(payment(table.purses[view.seat], card.price))
        return Phrase("kemono.why.buy", value=card.value, price=card.price, points=points)
    if move is Call.PASS and not any(meets(card, table.round.minimum) for card in view.hand):
        return Phrase("kemono.why.too-low")
    return Phrase(f"kemono.why.{move}")
