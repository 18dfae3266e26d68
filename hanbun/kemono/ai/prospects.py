"""Solves the round, and reads off what each move of the advised seat leads to."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from heapq import nlargest
from math import prod
from operator import mul
from statistics import fmean
from typing import NamedTuple

from hanbun.core.counting import replaced
from hanbun.core.work import Work
from hanbun.kemono.ai import equilibrium
from hanbun.kemono.ai.bid_codes import NO_BID, taker, useful
from hanbun.kemono.ai.endings import Ending, Endings
from hanbun.kemono.ai.network import Network
from hanbun.kemono.ai.options import Option, turn_order
from hanbun.kemono.ai.piles import typical_lot
from hanbun.kemono.moves import Move
from hanbun.kemono.table import Action
from hanbun.kemono.view import View

# What a typical lot's points count for beside a win, so that they only break near ties.
POINTS = 0.005
ENDINGS_COMPARED = 12


class Prospect(NamedTuple):
    """What a move leads to, while the rivals play as the solution has them."""

    # What the seat plays for: the chance to win, and a little for points.
    payoff: float
    win: float
    worth: float
    # The worth that it would gain by keeping its cards and coins, if the lot went the same way.
    spent: float
    # The chances that its bid takes the lot, and that it is void.
    takes: float
    void: float
    # By rival: the chance that the move voids the bid with which they would have taken the lot.
    blocks: Mapping[int, float]
    share: float
    needless: bool


def weighing(
    view: View, players: Sequence[equilibrium.Player], network: Network
) -> Work[dict[Move, Prospect]]:
    """`players` are in the order of play."""
    me, per_point = view.table.acted, POINTS / typical_lot(view)
    # With no card down there is nothing to guess, so the seat does whichever is best to be seen at.
    opens = Action.BID not in view.table.round.actions
    players = replaced(tuple(players), me, players[me]._replace(each_opening=opens))
    endings = Endings(view, [player.options for player in players], network)
    every = yield from endings.listing()
    turns = range(view.players)
    picks = [[ending.picks[turn] for ending in every] for turn in turns]
    payoffs = [[e.wins[turn] + per_point * e.leads[turn] for e in every] for turn in turns]
    solution = yield from equilibrium.solving(players, picks, payoffs)

    likely = [*map(prod, zip(*solution.chances[:me], *solution.chances[me + 1 :], strict=True))]
    found = []
    for pick, option in enumerate(players[me].options):
        rows = [row for row, own in enumerate(picks[me]) if own == pick]
        total = sum(likely[row] for row in rows)
        ends = [(every[row], likely[row] / total) for row in rows]
        share, spent = solution.mixes[me][rows[0]], _spent(endings, ends, me)
        found.append((option, _prospect(view, players, ends, share, spent)))
        yield
    return _by_move(_best_opening(found) if opens else found)


def _spent(endings: Endings, ends: Sequence[tuple[Ending, float]], me: int) -> float:
    """From the likeliest endings. A seat's first option is to do nothing."""
    likeliest = nlargest(ENDINGS_COMPARED, ends, key=lambda end: end[1])
    gains = [
        endings.valued(replaced(ending.picks, me, 0), ending.taker).leads[me] - ending.leads[me]
        for ending, _ in likeliest
    ]
    return fmean(gains, [chance for _, chance in likeliest])


def _prospect(
    view: View,
    players: Sequence[equilibrium.Player],
    ends: Sequence[tuple[Ending, float]],
    share: float,
    spent: float,
) -> Prospect:
    table, me, seats = view.table, view.table.acted, turn_order(view.table)
    win = lead = takes = void = 0.0
    blocks: defaultdict[int, float] = defaultdict(float)
    for ending, chance in ends:
        win += chance * ending.wins[me]
        lead += chance * ending.leads[me]
        takes += chance * (ending.taker == me)
        bids = [p.options[pick].bid for p, pick in zip(players, ending.picks, strict=True)]
        own, bids[me] = bids[me], NO_BID
        if own in bids and useful((own,), table.round.minimum):
            void += chance
            denied = taker(bids, table.round.minimum, table.rules.ties)
            if denied is not None and bids[denied] == own:
                blocks[seats[denied]] += chance
    needless = players[me].options[ends[0][0].picks[me]].needless
    payoff = win + POINTS * lead / typical_lot(view)
    return Prospect(payoff, win, lead, spent, takes, void, dict(blocks), share, needless)


def _best_opening(found: Sequence[tuple[Option, Prospect]]) -> list[tuple[Option, Prospect]]:
    """Bidding, passing and each purchase were solved apart. Only the best keeps its mix."""

    def payoff(sight: int) -> float:
        own = [(p.share, p.payoff) for option, p in found if option.seen_as == sight]
        return sum(mul(*pair) for pair in own)

    best = max((option.seen_as for option, _ in found if not option.needless), key=payoff)
    return [(o, p if o.seen_as == best else p._replace(share=0.0)) for o, p in found]


def _by_move(found: Sequence[tuple[Option, Prospect]]) -> dict[Move, Prospect]:
    """A purchase is worth the better of stopping there and of buying the other card too."""
    moves: dict[Move, Prospect] = {}
    for option, prospect in found:
        for place, move in enumerate(option.moves):
            old = moves.get(move, prospect._replace(share=0.0))
            share = old.share + (0.0 if place else prospect.share)
            moves[move] = max(old, prospect, key=lambda each: each.payoff)._replace(share=share)
    return moves
