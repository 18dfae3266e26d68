"""Thousands of games at once, between rounds. Each array has a row a game; seat 0 deals next."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from hanbun.kemono.ai import features
from hanbun.kemono.ai.bid_codes import NO_BID, code, codes
from hanbun.kemono.ai.features import BEST, LOTS, Offer, Outlook, Shop, Standing
from hanbun.kemono.card_set import CardSet
from hanbun.kemono.cards import BUNS

# An array, which `features` takes for a number.
Array = Any
# The most cards in a hand and in the blue pile, and the kinds of coin.
HAND, BLUES, METALS = 8, 8, 3
# The bids that made-up cards can have, `NO_BID` included.
BIDS = 23
_USUAL_POINTS = ((1, 2, 3), (1, 2, 3), (1, 2, 4), (1, 2, 5), (1, 3, 5), (1, 5, 10), (2, 3, 5))


class Tables(NamedTuple):
    left: Array
    ties_void_all: Array
    # By kind of coin, the cheapest first. `purses` is by seat as well.
    points: Array
    pile: Array
    purses: Array
    # By seat, the highest card first.
    hands: Array
    minimums: Array
    lays: Array
    unseen: Array
    # Each blue card's bid and price, in the order that they turn up. The first two are for sale.
    blues: Array

    def only(self, games: Array) -> Tables:
        return Tables(*(part[games] for part in self))


def _dealt(players: int, rounds: Array, ties_void_all: Array, **cards: Array) -> Tables:
    games = len(rounds)
    hands = np.full((games, players, HAND), NO_BID)
    hands[:, :, : len(BUNS)] = codes(BUNS)[::-1]
    purses = np.zeros((games, players, METALS), int)
    return Tables(rounds, ties_void_all, purses=purses, hands=hands, **cards)


def _blue_pile(bids: Array, prices: Array, count: Array) -> Array:
    there = (np.arange(BLUES) < count)[:, :, None]
    return np.where(there, np.stack([bids, prices], axis=2), (NO_BID, 0))


def with_random_cards(players: int, games: int, chance: np.random.Generator) -> Tables:
    """A made-up set for each game. Most have as many cards as the box."""

    def each(low: float, high: float, columns: int = 1) -> Array:
        return chance.uniform(low, high, (games, columns))

    def mostly(usual: Array, low: int, high: int, columns: int = 1) -> Array:
        return np.where(each(0, 1) < 0.65, usual, chance.integers(low, high + 1, (games, columns)))

    def along(grade: Array, low: Array, high: Array, noise: Array) -> Array:
        return np.rint(low + (high - low) * grade + noise * chance.normal(size=grade.shape))

    reds, red_grade, blue_grade = mostly(9, 4, LOTS), each(0, 1, LOTS), each(0, 1, BLUES)
    minimums = along(red_grade, each(0, 2.5), each(3, 7), each(0, 1.5)).clip(0, 8)
    lays = along(red_grade, each(0.5, 2.2), each(2, 4.8), each(0, 1.2)).clip(1, 6)
    numbers = along(blue_grade, each(1, 5), each(5, 8.5), each(0, 1)).clip(0, 10)
    prices = along(blue_grade, each(0.5, 2), each(1, 4), each(0, 0.8)).clip(0, 6)
    bids = 2 * numbers + (each(0, 1, BLUES) < each(0, 1.3))
    rounds = np.where(each(0, 1) < 0.8, reds - 1, chance.integers(2, reds))
    return _dealt(
        players,
        rounds[:, 0],
        chance.random(games) < 0.35,
        points=np.sort(mostly(chance.choice(_USUAL_POINTS, games), 1, 10, METALS)),
        pile=mostly(7, 3, 14, METALS),
        minimums=minimums.astype(int),
        lays=lays.astype(int),
        unseen=np.arange(LOTS) < reds,
        blues=_blue_pile(bids.astype(int), prices.astype(int), mostly(6, 0, BLUES)),
    )


def with_cards(cards: CardSet, players: int, games: int, chance: np.random.Generator) -> Tables:
    """The same set in every game, by the usual rules. It must fit `LOTS`, `BLUES` and `METALS`."""

    def rows(values: Sequence[int], length: int) -> Array:
        return np.tile([*values, *[0] * (length - len(values))], (games, 1))

    points, pile = np.unique([coin.points for coin in cards.coins], return_counts=True)
    order = chance.permuted(np.tile(np.arange(len(cards.blues)), (games, 1)), axis=1)
    order = np.pad(order, ((0, 0), (0, BLUES - len(cards.blues))))
    bids, prices = np.array([(code(blue.value), blue.price) for blue in cards.blues]).T
    return _dealt(
        players,
        np.full(games, len(cards.reds) - 1),
        np.zeros(games, bool),
        points=rows(list(points), METALS),
        pile=rows(list(pile), METALS),
        minimums=rows([red.minimum for red in cards.reds], LOTS),
        lays=rows([red.coins for red in cards.reds], LOTS),
        unseen=rows([1] * len(cards.reds), LOTS) > 0,
        blues=_blue_pile(bids[order], prices[order], np.full((games, 1), len(cards.blues))),
    )


def pick(weights: Array, chance: np.random.Generator) -> Array:
    """A column of each row, by its weight."""
    totals = weights.cumsum(axis=1)
    return (totals > chance.random((len(totals), 1)) * totals[:, -1:]).argmax(axis=1)


def turn_up(tables: Tables, chance: np.random.Generator) -> tuple[Tables, Array, Array]:
    """K3: the tables without the next lot, its minimum, and its coins of each kind."""
    games, red = np.arange(len(tables.left)), pick(tables.unseen, chance)
    unseen, pile, lays = tables.unseen.copy(), tables.pile.copy(), tables.lays[games, red]
    unseen[games, red] = False
    for laid in range(lays.max()):
        pile[games, pick(pile, chance)] -= (laid < lays) & pile.any(axis=1)
    after = tables._replace(left=tables.left - 1, unseen=unseen, pile=pile)
    return after, tables.minimums[games, red], tables.pile - pile


def paid_from(purses: Array, price: Array) -> Array:
    """K6: what is left once the cheapest coins are paid."""
    return np.diff((purses.cumsum(axis=-1) - price[..., None]).clip(0), prepend=0)


def _numbers(array: Array) -> Array:
    return np.ascontiguousarray(array, np.float32)


def outlook(tables: Tables) -> Outlook:
    coins = tables.pile.sum(axis=1)
    shares = tables.pile / coins.clip(1)[:, None]
    mean = (shares * tables.points).sum(axis=1)
    variance = (shares * (tables.points - mean[:, None]) ** 2).sum(axis=1)
    chances = tables.unseen / tables.unseen.sum(axis=1, keepdims=True)
    reds = zip(*(_numbers(x.T) for x in (chances, tables.minimums, tables.lays)), strict=True)
    pile = _numbers(coins), _numbers(mean), _numbers(variance)
    return features.outlook([*reds], pile, _numbers(tables.left.clip(1)), tables.ties_void_all)


def reaches(ahead: Outlook) -> Array:
    """By game and bid. The last column serves `NO_BID`."""
    bids: Array = _numbers([*range(BIDS - 1), NO_BID])[:, None]
    return _numbers(features.reach(ahead, bids)).T


def standing(hands: Array, purses: Array, points: Array, reach: Array, games: Array) -> Standing:
    """For a hand and a purse in each of `games`."""
    cards, points = hands[:, :BEST].T, points[games]
    cheapest = points[np.arange(len(games)), (purses > 0).argmax(axis=1)] * purses.any(axis=1)
    purse = (purses * points).sum(axis=1), purses.sum(axis=1), cheapest
    return Standing(_numbers(cards), _numbers(reach[games, cards]), *map(_numbers, purse))


def best_of_the_rest(tops: Array, a: int, b: int) -> Array:
    """From each seat's best card: the best that any but these two holds."""
    return np.delete(tops, (a, b), axis=0).max(axis=0, initial=NO_BID)


def shop(blues: Array, reach: Array, sold: Array) -> Shop:
    """Once the market's cards in the bit mask `sold` are gone. Middling cards take their place."""
    games, unseen = np.arange(len(blues)), (blues[:, 2:, 0] != NO_BID).sum(axis=1)

    def ranked(cards: Array) -> Array:
        order = np.argsort(cards[:, :, 1] - 100 * cards[:, :, 0], axis=1)
        return cards[games[:, None], order]

    def offer(card: Array) -> Offer:
        return Offer(*map(_numbers, (card[:, 0], reach[games, card[:, 0]], card[:, 1])))

    pile, market, nothing = ranked(blues[:, 2:]), blues[:, :2].copy(), (NO_BID, 0)
    middle = pile[games, unseen // 2]
    for place in range(2):
        gone = (sold >> place & 1) > 0
        market[gone, place] = np.where(unseen[:, None] > 0, middle, nothing)[gone]
        unseen = (unseen - gone).clip(0)
    market = ranked(market)
    middle, best = (offer(np.where(unseen[:, None] > 0, c, nothing)) for c in (middle, pile[:, 0]))
    return Shop(offer(market[:, 0]), offer(market[:, 1]), middle, best, _numbers(unseen))


def rows_of(parts: Any, rows: Array) -> Any:
    """The same rows of every array in a nest of tuples and lists."""
    if isinstance(parts, np.ndarray):
        return parts.take(rows, axis=-1)
    taken = [rows_of(part, rows) for part in parts]
    return taken if isinstance(parts, list) else type(parts)(*taken)
