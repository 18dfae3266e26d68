"""What to do: bid, buy or pass. `docs/advice-kemono.md` describes the method."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from hanbun.core import checks
from hanbun.core.advice import CLOSE_CHANCE, HOPELESS, MISTAKE_CHANCE, Advice, Choice, merit
from hanbun.core.position import check_turn
from hanbun.core.work import Work, finish
from hanbun.kemono.ai import habits, network, verdict
from hanbun.kemono.ai.equilibrium import Player
from hanbun.kemono.ai.options import options, turn_order
from hanbun.kemono.ai.prospects import Prospect, weighing
from hanbun.kemono.moves import Move
from hanbun.kemono.view import View

# A smaller share of the mix, or one for a move that loses more, is the solver's rounding.
LEAST_SHARE, MOST_LOSS = 0.03, MISTAKE_CHANCE / 2


@dataclass(frozen=True, repr=False)
class AuctionAdvice(Advice[Move]):
    """With the figures that its reasons are told from."""

    prospects: Mapping[Move, Prospect] = field(default_factory=dict)


def advise(view: View, *, adapt: bool = True) -> Advice[Move]:
    """Advice for the seat that is to move, as every page gives it.

    Args:
        view: What that seat knows.
        adapt: Whether rivals are taken to have common habits, and those that this game has shown.
            Otherwise they play the balanced strategy, and the sentence says so.

    Returns:
        Every legal move with its chance to win, the best first, and the reason for the best.

    Raises:
        IllegalMoveError: The seat has no move to make.
        SetupError: An argument is of the wrong type.
    """
    return finish(advising(view, adapt=adapt))


def advising(view: View, *, adapt: bool = True) -> Work[Advice[Move]]:
    check_turn(checks.instance(view, View, "view"))
    checks.one_of(adapt, (False, True), "adapt")
    prospects = yield from weighing(view, players(view, adapt), network.stored(view.players))
    ranked = choices(prospects)
    why = verdict.reason_for(view, ranked[0].move, prospects)
    weight = verdict.weight(view, ranked, prospects)
    advice = AuctionAdvice(ranked, why, weight, prospects=prospects)
    return advice if adapt else advice.against_balanced()


def players(view: View, adapt: bool) -> list[Player]:
    """The seats in the order of play."""
    every = {seat: options(view, seat) for seat in turn_order(view.table)}
    read = habits.habitual(view, every) if adapt else {}
    return [Player(own, read.get(seat, [0.0] * len(own))) for seat, own in every.items()]


def choices(prospects: Mapping[Move, Prospect]) -> tuple[Choice[Move], ...]:
    """The verdict is the most frequent of the moves that the model can't tell from the best.

    The moves of an equilibrium's mix are worth the same. One that seems to beat the verdict does so
    by the model's error, and is shown level with it.
    """
    moves = sorted(prospects, key=lambda move: -prospects[move].payoff)
    useful = {move: prospects[move] for move in moves if not prospects[move].needless}
    top = max(prospect.payoff for prospect in useful.values())
    close = [move for move, prospect in useful.items() if top - prospect.payoff < CLOSE_CHANCE]
    first = max(close, key=lambda move: useful[move].share)
    best = useful[first]
    shares = {
        move: min(prospect.share, best.share)
        for move, prospect in useful.items()
        if prospect.share >= LEAST_SHARE and best.win - prospect.win < MOST_LOSS
    }
    if first not in shares or not HOPELESS < best.win < 1 - HOPELESS:
        shares = {first: 1.0}

    def choice(move: Move) -> Choice[Move]:
        own = prospects[move]
        found = Choice(move, own.worth, shares.get(move, 0.0) / sum(shares.values()), own.win)
        if merit(own.worth, own.win) > merit(best.worth, best.win):
            found = replace(found, worth=min(own.worth, best.worth))
        return replace(found, win=min(own.win, best.win, 1.0))

    return tuple(sorted(map(choice, moves), key=lambda each: -each.mix - (each.move == first)))
