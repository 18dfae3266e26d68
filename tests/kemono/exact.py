"""Exact backward induction for two players, over the rules' own `Table`. Small boxes only."""

from collections import Counter
from functools import cache
from itertools import combinations
from math import comb
from random import Random
from statistics import fmean

from scipy.optimize import linprog

from hanbun.core.counting import without
from hanbun.kemono import CardSet, Game, Rules, advise, events
from hanbun.kemono.cards import Blue, Coin, Red, Value
from hanbun.kemono.moves import Bid, Buy, Call
from hanbun.kemono.rules import TIES
from hanbun.kemono.table import Action, Phase


def value_of(payoffs):
    """What the player of the rows can be sure of."""
    rows, columns = len(payoffs), list(zip(*payoffs, strict=True))
    if (sure := max(map(min, payoffs))) >= min(map(max, columns)) - 1e-12:
        return sure
    limits = [[-x for x in column] + [1] for column in columns]
    bounds = [(0, None)] * rows + [(None, None)]
    return -linprog(
        [0] * rows + [-1], limits, [0] * len(limits), [[1] * rows + [0]], [1], bounds
    ).fun


def _turns(table):
    """The table after each whole turn of the seat to act, with the card that it bid, if any."""
    for move in table.legal_moves():
        if isinstance(move, Bid):
            yield table.after(events.BidPlaced(table.actor)), move.value
        elif isinstance(move, Buy):
            yield from _turns(table.after(events.Bought(move.name)))
        else:
            yield table.after(events.Passed() if move is Call.PASS else events.DoneBuying()), None


def _after(table, cards, reds, coins):
    """The chance of this round's dealer, once both have acted. `cards` has the dealer's first."""
    dealer = table.past[-1].dealer if table.phase is not Phase.SHOW else table.round.dealer
    if table.phase is Phase.SHOW:
        table = table.after(events.BidsShown(cards[::-1] if dealer else cards))
    if table.ending:
        ours, theirs = table.scores[dealer], table.scores[1 - dealer]
        return ((ours > theirs) + (ours >= theirs)) / 2
    if table.round.number + 1 == table.rounds:  # where only the best card counts, and nobody buys
        table = table._replace(hands=tuple(hand[-1:] for hand in table.hands), market=())
    return 1 - before_the_lot(table._replace(past=()), reds, coins)


def matrix(table, reds, coins):
    """The dealer's chance, by the card that it bids and the other's reply."""
    replies = list(_turns(table.after(events.BidPlaced(table.actor))))
    return {
        card: [_after(end, (card, reply), reds, coins) for end, reply in replies]
        for card in dict.fromkeys(table.hands[table.actor])
    }


def without_bidding(table, reds, coins):
    """The dealer's chance after each way to pass or to buy."""
    return {
        tuple(buy.card.name for buy in turn.round.purchases): min(
            _after(end, (None, reply), reds, coins) for end, reply in _turns(turn)
        )
        for turn, card in _turns(table)
        if Action.BID not in turn.round.actions and not card
    }


def facing_the_lot(table, reds, coins):
    """The dealer's chance to win, with `reds` and `coins` unseen and the blue pile empty."""
    bids = list(matrix(table, reds, coins).values()) if table.hands[table.actor] else [[0]]
    return max(value_of(bids), *without_bidding(table, reds, coins).values())


@cache
def before_the_lot(table, reds, coins):
    def with_red(red):
        size, total = min(red.coins, len(coins)), 0
        for lot, ways in Counter(combinations(coins, size)).items():
            laid = table.after(events.Turned(red))
            for coin in lot:
                laid = laid.after(events.Turned(coin))
            total += ways * facing_the_lot(laid, without(reds, [red]), without(coins, lot))
        return total / comb(len(coins), size)

    return fmean(map(with_red, reds))


def short_game(rounds, seed):
    """The dealer's first view of a game with a made-up box, whose two blue cards are for sale."""
    chance = Random(f"{rounds} {seed}")
    pick = chance.randint
    reds = [Red(pick(1, 6), pick(1, 2), f"r{n}") for n in range(rounds + 1)]
    coins = [Coin(worth, f"c{worth}") for worth in chance.sample(range(1, 6), 2)] * rounds
    blues = [Blue(pick(1, 2), Value(pick(4, 7), pick(0, 1) == 1), f"b{n}") for n in range(2)]
    cards = CardSet.of([*reds, *coins, *blues])
    return Game.new(2, seed, cards=cards, rules=Rules(chance.choice(TIES))).view(0)


def errors(view):
    """For a first dealer: how far the stated chance to win is from the true one, and what the
    advised mix loses if the rival knows it and both play perfectly from then on.
    """
    position = view.table, view.unseen(Red), view.unseen(Coin)
    bids, passing = matrix(*position), without_bidding(*position)[()]
    value = max(value_of([*bids.values()]), passing)
    choices = advise(view, adapt=False).choices
    mix = {choice.move.value: choice.mix for choice in choices if isinstance(choice.move, Bid)}
    replies = zip(*([mix[card] * x for x in row] for card, row in bids.items()), strict=True)
    sure = min(map(sum, replies)) + (1 - sum(mix.values())) * passing
    before_the_lot.cache_clear()
    return abs(choices[0].win - value), value - sure
