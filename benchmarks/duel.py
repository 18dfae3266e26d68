"""Kemono Kanjo's expert against a solver trained for the cards in play, and against it as a reader.

The solver starts from the expert's own network, is told each card by name as well, and then trains
on that one set. The reader is that solver, knowing the expert's mix for every move.
"""

from dataclasses import replace
from functools import cache, partial
from math import sqrt
from random import Random
from statistics import fmean, stdev

import numpy as np

from benchmarks.report import report
from hanbun import kemono
from hanbun.core.work import finish
from hanbun.kemono.ai import advice, features, network
from hanbun.kemono.ai.bid_codes import code
from hanbun.kemono.ai.options import turn_order
from hanbun.kemono.ai.prospects import weighing
from hanbun.kemono.card_set import from_text, stand_in
from hanbun.kemono.cards import BUNS
from hanbun.kemono.events import BidPlaced, Passed
from hanbun.kemono.moves import Bid, Call
from hanbun.kemono.solver import tables, train
from hanbun.kemono.solver.fitting import Learner
from hanbun.kemono.table import Action, Phase
from hanbun.simulation import Match

DEALS, PASSES = 80, 40
LEAST = {"solver": 45, "reader": 40}


def _made_up(points, reds, blues):
    rows = [f"coin,c{worth},,{worth},7" for worth in points]
    rows += [f"red,r{n},{face.replace('x', ',')},1" for n, face in enumerate(reds.split())]
    rows += [f"blue,b{n},{face.replace(':', ',')},1" for n, face in enumerate(blues.split())]
    return from_text("\n".join(["kind,name,cost,gives,count", *rows]))


# Training draws its sets at random, and uses none of these.
SETS = {
    "stand-in": stand_in(),
    "low minimums": _made_up(
        (1, 3, 5), "1x1 1x2 1x3 2x2 2x2 2x3 3x2 3x3 4x3", "1:2+ 1:3+ 2:4+ 2:5+ 3:6+ 3:7"
    ),
    "steep": _made_up(
        (1, 4, 9), "0x1 2x1 3x1 4x2 4x2 5x2 5x3 6x4 7x5", "1:4 1:5+ 1:6 2:7 3:7+ 4:9"
    ),
}


def by_name(cards, ahead, shop, a, b, *rest):
    """The usual features, and then which cards are where."""
    bids = sorted({code(value) for value in (*BUNS, *(blue.value for blue in cards.blues))})
    reds = sorted({(2 * red.minimum, red.coins) for red in cards.reds})
    held = (a.cards, b.cards, (shop.high.card, shop.low.card))

    def unseen(bid, coins):
        return sum(
            (lot.chance > 0)
            * (lot.least_bid == bid)
            * (abs(lot.mean / ahead.coin - coins) < 0.1)
            * 1
            for lot in ahead.lots
        )

    return [
        *features.compare(ahead, shop, a, b, *rest),
        *(sum((card == bid) * 1 for card in place) for place in held for bid in bids),
        *(unseen(*red) for red in reds),
        *(x / cards.richest_lot for x in (ahead.coin, a.points - b.points)),
    ]


def trained_for(cards, passes=PASSES):
    chance, describe = np.random.default_rng(1), partial(by_name, cards)
    deal = partial(tables.with_cards, cards, 2, chance=chance)
    (inputs,), _ = train.described(deal(1), Learner(describe, []))
    first, *rest = (np.array(layer).T for layer in network.stored_layers(2))
    blank = np.zeros((inputs.shape[1] + 1 - len(first), first.shape[1]))
    learner = Learner(describe, [np.vstack([first[:-1], blank, first[-1]]), *rest])
    list(train.training(learner, deal, train.PLANS[2]._replace(passes=passes), chance))
    return network.Network([layer.T.tolist() for layer in learner.layers], describe)


# The reader asks what the expert asks.
advise = cache(kemono.advise)


def expert(view, chance):
    return advise(view.public()).drawn(chance)


def solver(values, view, chance):
    choices = advice.choices(finish(weighing(view, advice.players(view, adapt=False), values)))
    return chance.choices(choices, [choice.mix for choice in choices])[0].move


def _against(values, view, theirs):
    """Each move's prospect, if the rival keeps to the expert's mix in the view `theirs`."""
    players, turn = advice.players(view, adapt=False), turn_order(view.table).index(theirs.seat)
    mix = {choice.move: choice.mix for choice in advise(theirs.public()).choices}
    shares = [mix.pop(option.moves[0], 0) for option in players[turn].options]
    players[turn] = players[turn]._replace(habit=[share / sum(shares) for share in shares])
    return finish(weighing(view, players, values))


def reader(values, view, chance):
    theirs = replace(view.public(), seat=1 - view.seat)
    action = view.table.round.actions[theirs.seat]
    if action is Action.BID:
        *_, bid = (n for n, event in enumerate(theirs.history) if isinstance(event, BidPlaced))
        found = _against(values, view, theirs.at_start().after_all(theirs.history[:bid]))
    elif action is None and view.table.phase is Phase.ACT:
        # What follows a purchase turns on an unseen card, so there it expects the best reply.
        found = finish(weighing(view, advice.players(view, adapt=False), values))
        found[Call.PASS] = _against(values, view, theirs.after(Passed()))[Call.PASS]
        if view.hand:
            bidding = _against(values, view, theirs.after(BidPlaced(view.seat)))
            found |= {move: each for move, each in bidding.items() if isinstance(move, Bid)}
    else:
        return solver(values, view, chance)
    return max(found, key=lambda move: found[move].payoff)


def shares(cards, rival):
    """The expert's share of each deal's two games, in which it has each seat in turn."""
    entrants = [lambda seed, style=s: partial(style, chance=Random(seed)) for s in (expert, rival)]
    first, second = (Match("kemono", entrants[::way], "duel", cards=cards) for way in (1, -1))
    deals = (range(number, number + 1) for number in range(DEALS))
    return [(first.play(n).bots[0].share + second.play(n).bots[1].share) / 2 for n in deals]


def _report(name, rival, won):
    margin = 196 * stdev(won) / sqrt(len(won))
    what = f"{name}, {2 * len(won)} games against the {rival} (±{margin:.1f})"
    report(what, 100 * fmean(won), "%", least=LEAST[rival])


def run() -> None:
    every = {name: [] for name in LEAST}
    for name, cards in SETS.items():
        values = trained_for(cards)
        for rival in (solver, reader):
            every[rival.__name__] += (won := shares(cards, partial(rival, values)))
            _report(name, rival.__name__, won)
        advise.cache_clear()
    for rival, won in every.items():
        _report("all", rival, won)
