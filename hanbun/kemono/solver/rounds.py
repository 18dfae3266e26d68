"""Solves one round at each of many tables: `ai/endings.py` and `ai/equilibrium.py`, in bulk.

An ending is one way for a round to go, with an action for each seat.
"""

from itertools import combinations
from typing import NamedTuple

import numpy as np

from hanbun.kemono.ai.bid_codes import NO_BID
from hanbun.kemono.ai.prospects import POINTS
from hanbun.kemono.solver import tables as batch
from hanbun.kemono.solver.fitting import Learner
from hanbun.kemono.solver.tables import HAND, Array, Tables, rows_of

# The actions: bid the card at a place in hand, or buy the market's cards in a bit mask, or none.
PASS, ACTIONS = HAND, HAND + 4
_SOLD = np.array([0] * HAND + [0, 1, 2, 3])
# What the others see of each action.
_SEEN, _SIGHTS = np.array([0] * HAND + [1, 2, 3, 4]), 5
# The coins in a typical lot.
USUAL_COINS = 2.5
TREMBLE = 0.002


class Options(NamedTuple):
    """By game, seat and action."""

    legal: Array
    bids: Array
    hands: Array
    purses: Array


class Played(NamedTuple):
    """A value is, for each game and seat, the chance to win and the points still to be gained."""

    after: Tables
    # With best play, and as the ending that was played was reckoned.
    value: Array
    reckoned: Array
    # How likely best play was to end so, against the play that explores. At most 1.
    likeness: Array
    # The points that each seat gained in the round.
    gained: Array


def _options(tables: Tables, minimum: Array) -> Options:
    hands, (games, players, _) = tables.hands, tables.hands.shape
    held, meets = hands != NO_BID, hands >= 2 * minimum[:, None, None]
    next_lower = np.concatenate([hands[:, :, 1:], np.full((games, players, 1), NO_BID)], axis=2)
    bluffs = held & (next_lower == NO_BID) & (np.arange(players) < players - 1)[:, None]
    legal = np.ones((games, players, ACTIONS), bool)
    legal[:, :, :HAND] = meets & (hands != next_lower) | bluffs
    bids = np.concatenate([hands, np.full((games, players, ACTIONS - HAND), NO_BID)], axis=2)
    after = np.repeat(hands[:, :, None], ACTIONS, axis=2)
    purses = np.repeat(tables.purses[:, :, None], ACTIONS, axis=2)
    for place in range(HAND):
        after[:, :, place, place:] = next_lower[:, :, place:]
    for sold, places in ((1, [0]), (2, [1]), (3, [0, 1])):
        cards, price = tables.blues[:, None, places, 0], tables.blues[:, None, places, 1].sum(2)
        affords = tables.purses.sum(axis=2) >= price
        legal[:, :, PASS + sold] = (cards != NO_BID).all(2) & affords & (tables.left > 0)[:, None]
        both = np.concatenate([hands, cards.repeat(players, axis=1)], axis=2)
        after[:, :, PASS + sold] = -np.sort(-both)[:, :, :HAND]
        purses[:, :, PASS + sold] = batch.paid_from(tables.purses, price)
    return Options(legal, bids, after, purses)


def _endings(legal: Array) -> tuple[Array, list[Array]]:
    """Each ending's game, and each seat's action in it. No blue card is sold twice."""
    games = np.arange(len(legal))
    sold, actions = np.zeros_like(games), list[Array]()
    for seat in range(legal.shape[1]):
        rows, action = np.nonzero(legal[games, seat] & (sold[:, None] & _SOLD == 0))
        games, sold = games[rows], sold[rows] | _SOLD[action]
        actions = [*(earlier[rows] for earlier in actions), action]
    return games, actions


def takers(bids: list[Array], minimum: Array, ties_void_all: Array) -> list[Array]:
    """K8, K9: for each seat, whether its bid takes the lot."""
    alone = [sum(bid == other for other in bids) == 1 for bid in bids]
    standing = [np.where(a | ties_void_all, b, NO_BID) for a, b in zip(alone, bids, strict=True)]
    top = np.maximum(np.max(standing, axis=0), 2 * minimum)
    return [single & (bid == top) for single, bid in zip(alone, bids, strict=True)]


def _distinct(keys: Array) -> tuple[Array, Array]:
    """As `np.unique` with its inverse, without sorting."""
    used = np.zeros(keys.max() + 1, bool)
    used[keys] = True
    return np.flatnonzero(used), (used.cumsum(dtype=np.int32) - 1)[keys].astype(np.intp)


def _values(
    tables: Tables,
    options: Options,
    lot: Array,
    endings: tuple[Array, list[Array], list[Array]],
    learner: Learner,
) -> Array:
    """By measure, seat and ending."""
    (games, actions, took), (count, players, _) = endings, options.legal.shape
    ahead: Array = batch.outlook(tables)
    reach, every = batch.reaches(ahead), np.arange(count).repeat(4)
    shops = batch.shop(tables.blues[every], reach[every], np.tile(np.arange(4), count))
    standings: list[Array] = []
    whose = []
    for seat in range(players):
        keys, which = _distinct((games * ACTIONS + actions[seat]) * 2 + took[seat])
        (game, action), won = divmod(keys // 2, ACTIONS), keys % 2
        purses = options.purses[game, seat, action] + won[:, None] * lot[game]
        hands = options.hands[game, seat, action]
        standings.append(batch.standing(hands, purses, tables.points, reach, game))
        whose.append(which)
    scores = np.array([seat.points[which] for seat, which in zip(standings, whose, strict=True)])
    tops = np.array([options.hands[games, seat, actions[seat], 0] for seat in range(players)])
    odds, gains = np.ones_like(scores), np.zeros_like(scores)
    order = [*range(1, players), 0]  # K11
    for (first, a), (second, b) in combinations(enumerate(order), 2):
        _, which = _distinct((whose[a] * ACTIONS + actions[b]) * 2 + took[b])
        third = batch.best_of_the_rest(tops, a, b)
        _, which = _distinct(which * batch.BIDS + third - NO_BID)
        one = np.empty(which.max() + 1, int)
        one[which] = np.arange(len(which))
        sold = _SOLD[actions[a][one]] | _SOLD[actions[b][one]]
        inputs = learner.inputs(
            rows_of(ahead, games[one]),
            rows_of(shops, 4 * games[one] + sold),
            rows_of(standings[a], whose[a][one]),
            rows_of(standings[b], whose[b][one]),
            third[one].astype(np.float32),
            (first, second, players),
        )
        logit, gain = learner.outputs(inputs).T
        ratio, gain = np.exp(logit.clip(-30, 30))[which], gain[which] * ahead.swing[games]
        odds[a] += 1 / ratio
        odds[b] += ratio
        gains[a] += gain / players
        gains[b] -= gain / players
    over = ((tables.left == 0) | ~tables.pile.any(axis=1))[games]
    wins = np.where(over, scores == scores.max(axis=0), 1 / odds)
    before = (tables.purses * tables.points[:, None]).sum(axis=2).T[:, games]
    return np.array([wins / wins.sum(axis=0), scores - before + gains * ~over], np.float32)


class _Chooser:
    """One seat's choices in every game and after all that it may have seen, by regret matching+."""

    def __init__(self, sights: Array, actions: Array, payoffs: Array) -> None:
        keys, self.choice = _distinct(sights * ACTIONS + actions)
        _, self._sight = _distinct(keys // ACTIONS)
        self._payoffs, self.even = payoffs, 1 / np.bincount(self._sight)[self._sight]
        self._regrets, self.total = np.zeros(len(keys)), np.zeros(len(keys))
        self.mix = self.even

    def _summed(self, values: Array) -> Array:
        return np.bincount(self._sight, values)[self._sight]

    def chances(self) -> Array:
        return (self.mix + TREMBLE * self.even).astype(np.float32)[self.choice]

    def learn(self, others: list[Array], weight: float) -> None:
        weighted = self._payoffs
        for chances in others:
            weighted = weighted * chances
        values = np.bincount(self.choice, weighted)
        self._regrets = (self._regrets + values - self._summed(values * self.mix)).clip(0)
        shares = self._regrets + 1e-18
        self.mix = shares / self._summed(shares)
        self.total += weight * self.mix


class Solved(NamedTuple):
    """A round at each table. Each list is by seat, and each array in one by ending."""

    options: Options
    games: Array
    actions: list[Array]
    took: list[Array]
    values: Array
    # The chance that the seat does its part in the ending: with best play, and at random.
    best: list[Array]
    random: list[Array]


def solve(tables: Tables, minimum: Array, lot: Array, learner: Learner, steps: int) -> Solved:
    options = _options(tables, minimum)
    (games, actions), count = _endings(options.legal), len(minimum)
    bids = [options.bids[games, seat, action] for seat, action in enumerate(actions)]
    took = takers(bids, minimum[games], tables.ties_void_all[games])
    values = _values(tables, options, lot, (games, actions, took), learner)
    typical = (tables.points.mean(axis=1) * USUAL_COINS)[games]
    payoffs = (values[0] + POINTS * (values[1] - values[1].mean(0)) / typical).astype(np.float32)

    # All see what the dealer does, so each such opening is a game of its own.
    sights = openings = games * _SIGHTS + _SEEN[actions[0]]
    seats = []
    for seat, action in enumerate(actions):
        seats.append(_Chooser(sights, action, payoffs[seat]))
        sights = _distinct(sights * _SIGHTS + _SEEN[action])[1] if seat else sights
    chances = [seat.chances() for seat in seats]
    for step in range(1, steps + 1):
        for seat, chooser in enumerate(seats):
            chooser.learn(chances[:seat] + chances[seat + 1 :], step**2)
            chances[seat] = chooser.chances()
    total = sum(step**2 for step in range(1, steps + 1))
    best = [chooser.total[chooser.choice] / total for chooser in seats]
    # An opening that isn't legal is worth 0, and so less than any that is.
    worths = np.bincount(openings, np.prod(best, axis=0) * (payoffs[0] + 1), count * _SIGHTS)
    best[0] *= worths.reshape(count, -1).argmax(axis=1)[games] == _SEEN[actions[0]]
    random = [chooser.even[chooser.choice] for chooser in seats]
    random[0] = 1 / options.legal[:, 0].sum(axis=1)[games]
    return Solved(options, games, actions, took, values, best, random)


def play(
    tables: Tables, learner: Learner, steps: int, wildness: Array, chance: np.random.Generator
) -> Played:
    """Turns up a lot and plays for it. A seat acts at random as often as its `wildness` says."""
    tables, minimum, lot = batch.turn_up(tables, chance)
    solved = solve(tables, minimum, lot, learner, steps)
    games, best, wild = solved.games, np.prod(solved.best, axis=0), wildness[solved.games].T
    value = np.array([[np.bincount(games, best * row) for row in rows] for rows in solved.values])
    tried = np.prod((1 - wild) * solved.best + wild * solved.random, axis=0)
    drawn = np.arange(len(lot)) + chance.uniform(0.001, 0.999, len(lot))
    ending = np.searchsorted((tried / np.bincount(games, tried)[games]).cumsum(), drawn)
    after = after_ending(tables, solved, ending, lot)
    gained = ((np.roll(after.purses, 1, axis=1) - tables.purses) * tables.points[:, None]).sum(2)
    likeness = (best[ending] / tried[ending]).clip(max=1)
    return Played(after, value, solved.values[:, :, ending], likeness, gained.T)


def after_ending(tables: Tables, solved: Solved, ending: Array, lot: Array) -> Tables:
    """The tables once each has ended its round so, and the deal has passed on."""
    actions, took = (np.transpose(by_seat)[ending] for by_seat in (solved.actions, solved.took))
    options, won = solved.options, took[:, :, None] * lot[:, None]
    games, seats = np.indices(actions.shape)
    hands, purses = options.hands[games, seats, actions], options.purses[games, seats, actions]
    sold = np.bitwise_or.reduce(_SOLD[actions], axis=1)
    gone = (sold[:, None] >> np.arange(tables.blues.shape[1]) & 1) > 0
    blues = np.where(gone[:, :, None], (NO_BID, 0), tables.blues)
    blues = blues[games[:, :1], np.argsort(gone, axis=1, kind="stable")]
    return tables._replace(
        hands=np.roll(hands, -1, axis=1), purses=np.roll(purses + won, -1, axis=1), blues=blues
    )
