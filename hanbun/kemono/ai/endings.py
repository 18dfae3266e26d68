"""Every way that this round can end, and what each is worth to each seat.

Seats are in the order of play here, so the dealer is the first.
"""

from collections.abc import Sequence
from functools import cache
from itertools import combinations, product, starmap
from math import exp, sqrt
from typing import NamedTuple

from hanbun.core.counting import without
from hanbun.core.position import leaders
from hanbun.core.work import Work
from hanbun.kemono.ai import features, piles
from hanbun.kemono.ai.bid_codes import NO_BID, code, codes, taker
from hanbun.kemono.ai.features import BEST, HORIZON, Standing
from hanbun.kemono.ai.network import Network
from hanbun.kemono.ai.options import Option, turn_order
from hanbun.kemono.cards import worth
from hanbun.kemono.rules import payment
from hanbun.kemono.view import View

# Logarithms of odds are cut off here, short of an overflow.
SUREST = 30

# A seat's turn, the place of what it did among its options, and whether it took the lot.
_Seat = tuple[int, int, bool]


class Ending(NamedTuple):
    # For each seat, the place of what it did among its options.
    picks: tuple[int, ...]
    taker: int | None
    wins: Sequence[float]
    # The points that each seat gains from now to the end of the game, less the mean of the others'.
    leads: Sequence[float]


class Endings:
    def __init__(self, view: View, options: Sequence[Sequence[Option]], network: Network) -> None:
        self._table, self._options, self._network = view.table, options, network
        self._seats, self._left = turn_order(view.table), piles.lots_to_come(view)
        self._scores = [view.scores[seat] for seat in self._seats]
        self._ahead = piles.outlook(view)
        self._shops = piles.shops(view, self._ahead)
        # K11: each pair of seats, the rest, and the pair's turns in the next round.
        order = [*range(1, view.players), 0]
        self._pairs = [
            (a, b, [rest for rest in order if rest not in (a, b)], first, second)
            for (first, a), (second, b) in combinations(enumerate(order), 2)
        ]
        self._reach = cache(lambda card: features.reach(self._ahead, card))
        self._standing, self._compared = cache(self._new_standing), cache(self._compare)

    def _new_standing(self, turn: int, pick: int, took: bool) -> tuple[Standing, int]:
        """A seat after the round, and the points that it has gained."""
        table, option, seat = self._table, self._options[turn][pick], self._seats[turn]
        held = [*codes(table.hands[seat]), *(code(card.value) for card in option.bought)]
        cards = [*sorted(without(held, [option.bid]), reverse=True), *[NO_BID] * BEST][:BEST]
        paid = payment(table.purses[seat], sum(card.price for card in option.bought))
        purse = (*without(table.purses[seat], paid), *(table.round.lot if took else ()))
        gained = worth(purse) - self._scores[turn]
        # With more lots to come than the network looks ahead to, an old lead counts for less.
        points = self._scores[turn] * sqrt(HORIZON / max(self._left, HORIZON)) + gained
        cheapest = min(purse).points if purse else 0
        return Standing(cards, [*map(self._reach, cards)], points, len(purse), cheapest), gained

    def _compare(
        self, a: _Seat, b: _Seat, third: int, first: int, second: int
    ) -> tuple[float, float]:
        """The odds on seat `a` against seat `b`, and the points that it will gain on `b`."""
        shop = self._shops[self._options[a[0]][a[1]].sold | self._options[b[0]][b[1]].sold]
        seats, places = (
            (self._standing(*a)[0], self._standing(*b)[0]),
            (first, second, len(self._seats)),
        )
        logit, gain = self._network.compare(self._ahead, shop, *seats, third, places)
        return exp(min(max(logit, -SUREST), SUREST)), gain * self._ahead.swing

    def valued(self, picks: tuple[int, ...], took: int | None) -> Ending:
        players = len(picks)
        seats = [(turn, pick, turn == took) for turn, pick in enumerate(picks)]
        standings, gains = zip(*starmap(self._standing, seats), strict=True)
        total = sum(gains)
        leads: list[float] = [players * gain - total for gain in gains]
        if self._left:
            against, tops = [1.0] * players, [standing.cards[0] for standing in standings]
            for a, b, rest, first, second in self._pairs:
                third = max(map(tops.__getitem__, rest)) if rest else NO_BID
                odds, gain = self._compared(seats[a], seats[b], third, first, second)
                against[a] += 1 / odds
                against[b] += odds
                leads[a] += gain
                leads[b] -= gain
            wins = [1 / odds for odds in against]
        else:
            best = leaders([score + gain for score, gain in zip(self._scores, gains, strict=True)])
            wins = [turn in best for turn in range(players)]
        whole = sum(wins)
        return Ending(picks, took, [w / whole for w in wins], [x / (players - 1) for x in leads])

    def listing(self) -> Work[list[Ending]]:
        """An ending for each choice of an option for every seat, unless it sells a card twice."""
        endings = []
        for picks in product(*(range(len(each)) for each in self._options)):
            done = [each[pick] for each, pick in zip(self._options, picks, strict=True)]
            sold = [option.sold for option in done if option.sold]
            if not any(a & b for a, b in combinations(sold, 2)):
                bids, table = [option.bid for option in done], self._table
                endings.append(
                    self.valued(picks, taker(bids, table.round.minimum, table.rules.ties))
                )
                yield
        return endings
