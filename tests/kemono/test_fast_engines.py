"""The advice plays over plain numbers, for speed. These hold both of its engines to `Game`."""

from collections import defaultdict
from dataclasses import replace
from itertools import permutations, product
from random import Random
from statistics import fmean

import pytest

from hanbun.core.advice import merit
from hanbun.core.counting import without
from hanbun.core.position import lead
from hanbun.core.work import finish
from hanbun.kemono import CardSet, Game, Rules
from hanbun.kemono.ai import endgame
from hanbun.kemono.ai.bid_codes import NO_BID, code, codes, face
from hanbun.kemono.ai.rollouts import Rollouts
from hanbun.kemono.cards import Blue, Coin, Red, Value
from hanbun.kemono.moves import Bid, Buy, Call
from hanbun.kemono.rules import TIES
from tests.playouts import playout


def odd_game(players, chance, cut_short=False):
    """A box with free cards, equal cards and pluses, whose coins may run out."""
    pick = chance.randint
    reds = [Red(pick(0, 6), pick(1, 2), f"r{n}") for n in range(pick(4, 10))]
    points = [pick(1, 3) for _ in range(sum(red.coins for red in reds) - pick(0, 3))]
    values = [
        Value(pick(4, 7), plus=chance.random() < 0.5) for _ in range(chance.choice([1, 3, 4, 4]))
    ]
    blues = [Blue(pick(0, 2), value, f"b{n}") for n, value in enumerate(values)]
    blues += blues[:1]
    cards = CardSet.of([*reds, *blues, *(Coin(worth, f"c{worth}") for worth in points)])
    rules = Rules(chance.choice(TIES), pick(2, len(reds) - 1) if cut_short else None)
    return Game.new(players, pick(0, 10**6), cards=cards, rules=rules)


def buy(game, wanted):
    return game.play(Buy(next(card.name for card in game.table.market if face(card) == wanted)))


def act(game, bid):
    """Ends the action of the seat that is to move."""
    if bid == NO_BID:
        return game.play(game.legal_moves()[-1])
    return game.play(Bid(next(v for v in game.table.hands[game.to_move] if code(v) == bid)))


def points(game):
    return [sorted(coin.points for coin in purse) for purse in game.table.purses]


def outcome(start, end, seat):
    """The lead that a seat gained, and its share of the win."""
    gains = [after - before for before, after in zip(start.scores, end.scores, strict=True)]
    return lead(gains, seat), (seat in end.winners) / len(end.winners)


class TruePiles(Random):
    """Draws the cards that the game is going to turn up."""

    def follow(self, game):
        table = game.table
        self.piles = {
            Red: game.reds[len(game.reds) - table.reds_left :],
            Coin: game.coins[len(game.coins) - table.coins_left :],
            # A playout takes its blue cards from the end.
            Blue: game.blues[::-1][: table.blues_left],
        }
        return self

    def sample(self, population, k):
        drawn = list(self.piles[type(population[0])][:k]) if k else []
        assert not without(drawn, population)
        return drawn


@pytest.mark.parametrize("seed", range(24))
def test_a_rollout_ends_as_the_game_does_after_the_same_moves(seed):
    chance = Random(seed)
    for start in list(playout(odd_game(2 + seed % 3, chance, cut_short=seed % 2), seed))[:-1:2]:
        seat, move = start.to_move, chance.choice(start.legal_moves())
        rollouts = Rollouts(start.view(seat), adapt=False)
        face_down = [code(start.view(other).bid) for other in range(start.players)]
        sample = replace(rollouts._sample(TruePiles(seed).follow(start)), bids=face_down)
        fast = rollouts._play_out(sample, move)

        game, purchases = start, list(fast.purchases)
        while not game.over:
            turn = game.table.settled - start.table.settled, game.to_move
            if purchases and purchases[0][:2] == turn:
                game = buy(game, purchases.pop(0)[2])
            else:
                bids, _ = fast.auctions[turn[0]]
                game = act(game, bids[game.to_move])

        rounds = game.table.past[start.table.settled :]
        assert not purchases
        assert fast.auctions == [([*map(code, r.bids)], r.winner) for r in rounds]
        assert fast.hands == [codes(hand) for hand in game.table.hands]
        assert [sorted(purse) for purse in fast.purses] == points(game)
        result = rollouts._play(sample, move)
        assert (result.lead, result.win) == outcome(start, game, seat)
        assert result.took_lot == (rounds[0].winner == seat)


def test_a_rollout_goes_on_to_buy_the_cards_that_refill_the_market():
    """A market that was never refilled would make only legal moves, and so pass the test above."""
    refills = 0
    for seed in range(10):
        game = odd_game(3, Random(seed))
        rollouts = Rollouts(game.view(0), adapt=False)
        fast = rollouts._play_out(rollouts._sample(Random(seed)), Call.PASS)
        refills += len(without([card for *_, card in fast.purchases], map(face, game.table.market)))
    assert refills


def near_the_end(chance, rounds_left):
    """A two-player game at its dealer's turn, with every order that its piles could be in."""
    game, shopping = odd_game(2, chance), chance.random() < 0.3
    while game.table.settled < game.table.rounds - rounds_left:
        # Mostly without purchases, so that there are blue cards left to buy.
        moves = [m for m in game.legal_moves() if shopping or not isinstance(m, Buy)]
        game = game.play(chance.choice(moves))
    view = game.view(game.to_move)
    orders = (sorted(set(permutations(view.unseen(kind)))) for kind in (Red, Coin, Blue))
    return [replace(game, reds=r, coins=c, blues=b) for r, c, b in product(*orders)]


def with_best_cards(game):
    while not game.over:
        game = act(game, max(codes(game.table.hands[game.to_move]), default=NO_BID))
    return game


def means(pairs):
    return tuple(map(fmean, zip(*pairs, strict=True)))


@pytest.mark.parametrize("seed", range(40))
def test_the_endgame_values_a_plan_as_the_game_does_over_every_order_of_the_piles(seed):
    chance = Random(seed)
    games = near_the_end(chance, rounds_left=2 if seed % 8 else 1)
    start, last = games[0], not seed % 8
    seats = start.to_move, 1 - start.to_move
    # The plan: each side buys the best card that it can, up to so many times, or else bids.
    buys = [0 if last else chance.choice([0, 0, 1, 2]) for _ in seats]
    bids = [
        NO_BID if count else chance.choice([*codes(start.table.hands[seat]), NO_BID])
        for seat, count in zip(seats, buys, strict=True)
    ]

    def played(game):
        for count, bid in zip(buys, bids, strict=True):
            for _ in range(count):
                if cards := [face(c) for c in game.table.market if game.table.can_afford(c)]:
                    game = buy(game, max(cards))
            purses = points(game)
            game = act(game, bid)
        shopped.add(tuple(tuple(purses[seat]) for seat in seats))
        return outcome(start, with_best_cards(game), seats[0])

    def solved(spot, buyers):
        if not buyers:
            fast_shopped.add(spot.purses)
            return round_._column(spot, (bids[0],), bids[1])
        side, *rest = buyers
        cards = [card for card in spot.market if card[1] <= len(spot.purses[side])]
        assert set(round_._worth_buying(spot, side)) <= set(cards)
        if cards:
            return round_._buying(spot, side, max(cards), lambda after: solved(after, rest))
        return solved(spot, rest)

    shopped, fast_shopped = set(), set()
    round_ = finish(endgame._Round.of(start.view(seats[0])))
    [worth] = finish(solved(round_._start, [0] * buys[0] + [1] * buys[1]))
    assert tuple(worth) == pytest.approx(means(map(played, games)))
    assert fast_shopped == shopped


@pytest.mark.parametrize("seed", range(20))
def test_the_endgame_shops_as_well_as_a_search_of_the_game(seed):
    games = [game.play(Call.PASS) for game in near_the_end(Random(seed), rounds_left=2)]
    start, seat = games[0], games[0].to_move

    def merit_of(move, games):
        games = [game.play(move) for game in games]
        if not isinstance(move, Buy):
            return merit(*means(outcome(start, with_best_cards(game), seat) for game in games))
        alike = defaultdict(list)
        for game in games:
            alike[game.table.market].append(game)
        best = [max(merit_of(m, same) for m in same[0].legal_moves()) for same in alike.values()]
        return fmean(best, [len(same) for same in alike.values()])

    found = {c.move: merit(c.worth, c.win) for c in endgame.solve(start.view(seat)).choices}
    assert found == pytest.approx({move: merit_of(move, games) for move in start.legal_moves()})
