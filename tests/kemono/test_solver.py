"""Training plays thousands of games at once in arrays. These hold it to `Game` and the advice."""

from random import Random

import numpy as np
import pytest

from hanbun.core.work import finish
from hanbun.kemono import CardSet, Game, Rules
from hanbun.kemono.ai import endings, features, network
from hanbun.kemono.ai.bid_codes import NO_BID, code, codes
from hanbun.kemono.ai.options import options, turn_order
from hanbun.kemono.cards import Blue, Coin, Red, Value
from hanbun.kemono.moves import Bid, Buy
from hanbun.kemono.rules import TIES
from hanbun.kemono.solver import rounds, tables, train
from hanbun.kemono.solver.fitting import Learner
from tests.playouts import playout

POINTS = (1, 2, 5)


def odd_game(players, chance):
    """A box with free cards, equal cards and pluses, whose coins may run out."""
    pick = chance.randint
    reds = [Red(pick(0, 6), pick(1, 3), f"r{n}") for n in range(pick(4, 8))]
    coins = [Coin(worth, f"c{worth}") for worth in POINTS for _ in range(pick(3, 6))]
    blues = [Blue(pick(0, 2), Value(pick(4, 7), pick(0, 1) == 1), f"b{n}") for n in range(5)]
    cards = CardSet.of([*reds, *coins, *blues[: pick(1, 5)]])
    return Game.new(players, pick(0, 999), cards=cards, rules=Rules(chance.choice(TIES)))


def padded(items, length, filler):
    return [*items, *[filler] * (length - len(items))]


def counted(coins):
    return [sum(coin.points == worth for coin in coins) for worth in POINTS]


def as_arrays(game):
    table, view, seats = game.table, game.view(0), turn_order(game.table)
    reds, blues = (
        view.unseen(Red),
        (*table.market, *game.blues[len(game.blues) - table.blues_left :]),
    )
    one = tables.Tables(
        left=table.rounds - table.round.number - 1,
        ties_void_all=table.rules.ties == "nobody",
        points=POINTS,
        pile=counted(view.unseen(Coin)),
        purses=[counted(table.purses[seat]) for seat in seats],
        hands=[padded(codes(table.hands[seat])[::-1], tables.HAND, NO_BID) for seat in seats],
        minimums=[red.minimum for red in reds],
        lays=[red.coins for red in reds],
        unseen=[True] * len(reds),
        blues=padded([(code(b.value), b.price) for b in blues], tables.BLUES, (NO_BID, 0)),
    )
    return tables.Tables(*(np.array([part]) for part in one))


def openings(seed):
    """The start of each round of an odd game, with that round solved in arrays."""
    players = 2 + seed % 3
    layers = [np.transpose(layer) for layer in network.stored_layers(players)]
    for game in playout(odd_game(players, Random(seed)), seed):
        table = game.table
        if not any(table.round.actions) and max(map(len, table.hands)) <= tables.HAND - 2:
            batch, lot = as_arrays(game), np.array([counted(table.round.lot)])
            minimum, learner = np.array([table.round.minimum]), Learner(features.compare, layers)
            yield game, batch, lot, rounds.solve(batch, minimum, lot, learner, steps=1)


def deeds(solved, ending):
    """For each seat: its bid, and the market's cards that it buys, as a bit mask."""
    actions = enumerate(each[ending] for each in solved.actions)
    return tuple((solved.options.bids[0, n, a], max(a - rounds.PASS, 0)) for n, a in actions)


@pytest.mark.parametrize("seed", range(9))
def test_a_round_in_arrays_ends_as_the_game_does(seed):
    chance = Random(seed)
    for start, batch, lot, solved in openings(seed):
        for ending in chance.choices(range(len(solved.games)), k=6):
            game = start
            for bid, sold in deeds(solved, ending):
                for place, card in enumerate(start.table.market):
                    game = game.play(Buy(card.name)) if sold >> place & 1 else game
                bids = (
                    m for m in game.legal_moves() if isinstance(m, Bid) and code(m.value) == bid
                )
                game = game.play(next(bids, game.legal_moves()[-1]))
            after, real = (
                rounds.after_ending(batch, solved, np.array([ending]), lot),
                as_arrays(game),
            )
            if game.over:
                shares = [(s in game.winners) / len(game.winners) for s in turn_order(start.table)]
                assert solved.values[0, :, ending].tolist() == pytest.approx(shares)
            else:
                assert after.hands.tolist() == real.hands.tolist()
                assert after.purses.tolist() == real.purses.tolist()
                assert sorted(after.blues[0].tolist()) == sorted(real.blues[0].tolist())


@pytest.mark.parametrize("seed", range(6))
def test_the_advice_values_an_ending_as_training_does(seed):
    compared = 0
    for game, _, _, solved in openings(seed):
        view = game.view(game.to_move)
        every = [options(view, seat) for seat in turn_order(game.table)]
        trained = {deeds(solved, n): solved.values[0, :, n] for n in range(len(solved.games))}
        for ending in finish(endings.Endings(view, every, network.stored(game.players)).listing()):
            done = (own[pick] for own, pick in zip(every, ending.picks, strict=True))
            if (wins := trained.get(tuple((each.bid, each.sold) for each in done))) is not None:
                compared += 1
                assert np.abs(wins - ending.wins).max() < 0.002
    assert compared > 20


def test_training_learns_and_is_the_same_for_the_same_seed():
    plan = train.Plan((16,), passes=6, games=100, steps=5)
    (first, misses), (second, _) = (train.for_any_cards(2, plan, seed=3) for _ in range(2))
    assert misses[-1] < 0.8 * misses[0]
    assert all(map(np.array_equal, first.layers, second.layers))
