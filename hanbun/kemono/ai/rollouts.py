"""Plays a position out many times, over sampled piles and rivals' habits.

Every move meets the same samples, so the differences between moves are steadier than their worths.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from operator import gt
from random import Random
from typing import NamedTuple

from hanbun.core.beliefs import Belief
from hanbun.core.position import lead, leaders
from hanbun.core.work import Work, finish
from hanbun.kemono.ai import habits
from hanbun.kemono.ai.bid_codes import NO_BID, Face, Hand, code, codes, face, taker, useful
from hanbun.kemono.ai.habits import options
from hanbun.kemono.ai.mixing import contenders
from hanbun.kemono.cards import BUNS, Blue, CardT, Coin, Red, worth
from hanbun.kemono.moves import Bid, Buy, Call, Move
from hanbun.kemono.rules import meets, payment
from hanbun.kemono.table import Action
from hanbun.kemono.view import View

# The actions to simulate for one piece of advice, which sets its time.
EFFORT = 24_000
SAMPLES = range(12, 601)
# Lots further off than this are left out. Only a very large card set has any.
HORIZON = 24
# What a best card is taken to be worth if kept, in typical lots.
THRIFT = 0.65
_BEST_BUN = code(BUNS[-1])


class Result(NamedTuple):
    lead: float
    win: float
    took_lot: bool
    # The part of the lead that comes after this round's lot.
    later: float


class _Lot(NamedTuple):
    minimum: int
    coins: tuple[int, ...]
    points: int
    richness: int
    # For each seat: what it does, what it is guessed to do, and whether it shops.
    dice: list[tuple[float, float, float]]


@dataclass(frozen=True)
class _Sample:
    habits: list[str]
    # This round's bids, where they are down.
    bids: list[int]
    lots: list[_Lot]
    blues: list[Face]


class _Playout(NamedTuple):
    """What was done in a sample, and where it led."""

    # For each round: every seat's bid, and the seat that took the lot.
    auctions: list[tuple[list[int], int | None]]
    # The round, counted from this one, then the buyer and the card.
    purchases: list[tuple[int, int, Face]]
    hands: list[Hand]
    purses: list[list[int]]


def _to_come(view: View, kind: type[CardT]) -> Sequence[CardT]:
    """In a box that was never entered, the cards to come are taken to be like those seen."""
    if view.cards.entered:
        return view.unseen(kind)
    seen = [card for card in view.seen() if isinstance(card, kind)]
    return seen * len(view.cards.pile(kind))


def typical_lot(view: View) -> float:
    reds = view.cards.reds if view.cards.entered else _to_come(view, Red)
    coins = view.cards.coins if view.cards.entered else _to_come(view, Coin)
    total = sum(red.coins for red in reds) * worth(coins)
    return total / len(reds) / len(coins) if total else 1


def worth_kept(card: int, better: int, left: int, typical: float) -> float:
    """In points, with `left` lots to come. The more cards are `better`, the less it is needed."""
    needed = max(1 - better / left, 0) if left else 0
    return THRIFT * typical * needed * min(card / _BEST_BUN, 1)


def _totals(results: list[Result]) -> Iterator[float]:
    yield sum(result.lead for result in results)
    yield sum(result.win for result in results)


class Rollouts:
    def __init__(self, view: View, adapt: bool) -> None:
        self._view, self._typical = view, typical_lot(view)
        table = self._table = view.table
        self._later = min(table.rounds - table.round.number - 1, HORIZON)
        self._reds, self._coins = _to_come(view, Red), _to_come(view, Coin)
        self._blues = _to_come(view, Blue)
        self._hands = [codes(hand) for hand in table.hands]
        self._purses = [[coin.points for coin in purse] for purse in table.purses]
        seats, lot = range(view.players), worth(table.round.lot)
        # What this round's lot adds to the seat's lead, by who takes it.
        self._lot_leads = {
            winner: lead([lot * (seat == winner) for seat in seats], view.seat)
            for winner in (*seats, None)
        }
        past = table.past if adapt else ()
        self._shopping = [habits.shopping(past, seat) for seat in range(view.players)]
        self._beliefs: Sequence[Belief] = [habits.PRIOR] * view.players
        if adapt:
            self._beliefs = habits.beliefs(table, view.seat, self._typical)

    def has_read_a_rival(self) -> bool:
        """Whether some rival has shown that they probably don't plan."""
        rivals = (belief for seat, belief in enumerate(self._beliefs) if seat != self._view.seat)
        return any(sum(belief.get(h, 0) for h in habits.PLANNING) < 1 / 2 for belief in rivals)

    def plainness(self, seat: int) -> float:
        """The belief in a seat's likeliest plain habit."""
        return max(self._beliefs[seat].get(habit, 0) for habit in habits.PLAIN)

    def results(self, moves: Sequence[Move]) -> list[list[Result]]:
        """For each move, how each sample ends. The same view always gives the same results."""
        return finish(self.playing(moves))

    def playing(self, moves: Sequence[Move]) -> Work[list[list[Result]]]:
        count = EFFORT // ((len(moves) + 1) * (self._later + 2) * self._view.players)
        chance = Random(self._table.round.number)
        results: list[list[Result]] = [[] for _ in moves]
        for _ in range(min(max(count, SAMPLES[0]), SAMPLES[-1])):
            sample = self._sample(chance)
            for move, ends in zip(moves, results, strict=True):
                ends.append(self._play(sample, move))
                yield
        for index, move in enumerate(moves):
            if thriftier := self._thriftier(move):
                # Wasting a card can only seem to help because the later play is simple.
                ends = results[moves.index(thriftier)]
                if any(map(gt, _totals(results[index]), _totals(ends))):
                    results[index] = ends
        return results

    def _thriftier(self, move: Move) -> Move | None:
        """The move that does all that a bid does this round, and spends the least."""
        view, minimum = self._view, self._table.round.minimum
        if not isinstance(move, Bid):
            return None
        if not meets(move.value, minimum):
            return Call.PASS
        return None if contenders(view) else Bid(min(c for c in view.hand if meets(c, minimum)))

    def _sample(self, chance: Random) -> _Sample:
        table, roll = self._table, chance.random

        def drawn(pile: Sequence[CardT], count: int) -> list[CardT]:
            return chance.sample(pile, min(count, len(pile)))

        def lot(minimum: int, coins: Iterator[Coin]) -> _Lot:
            points = tuple(coin.points for coin in coins)
            dice = [(roll(), roll(), roll()) for _ in table.hands]
            # At the last lot, rivals have nothing to save a card for.
            rich = habits.richness(sum(points), self._typical) if self._later else habits.RICHEST
            return _Lot(minimum, points, sum(points), rich, dice)

        reds = drawn(self._reds, self._later)
        coins = iter(drawn(self._coins, min(table.coins_left, sum(red.coins for red in reds))))
        lots = [lot(table.round.minimum, iter(table.round.lot))]
        lots += [lot(red.minimum, islice(coins, red.coins)) for red in reds]
        blues = drawn(self._blues, min(table.blues_left, HORIZON))
        seats = [self._habit(seat, lots[0], chance) for seat in range(table.players)]
        return _Sample([s[0] for s in seats], [s[1] for s in seats], lots, [*map(face, blues)])

    def _habit(self, seat: int, lot: _Lot, chance: Random) -> tuple[str, int]:
        """A habit, and a bid to go with it if the seat's card is down."""
        if seat == self._view.seat:
            return habits.SHREWD, NO_BID
        belief, hand = self._beliefs[seat], self._hands[seat]
        has_bid = self._table.round.actions[seat] is Action.BID
        for _ in range(20):
            habit = chance.choices(list(belief), list(belief.values()))[0]
            bid = chance.choice(options(habit, hand, lot.minimum, lot.richness))
            if not has_bid or bid != NO_BID:
                return habit, bid if has_bid else NO_BID
        return habit, chance.choice(hand)

    def _play(self, sample: _Sample, move: Move) -> Result:
        playout, me = self._play_out(sample, move), self._view.seat
        scores = [sum(purse) for purse in playout.purses]
        gains = [score - sum(purse) for score, purse in zip(scores, self._purses, strict=True)]
        winners, (_, first_taker) = leaders(scores), playout.auctions[0]
        ahead, win = lead(gains, me), (me in winners) / len(winners)
        return Result(ahead, win, first_taker == me, ahead - self._lot_leads[first_taker])

    def _play_out(self, sample: _Sample, move: Move) -> _Playout:
        """The flow of play over plain numbers, for speed. A property test holds it to `Game`."""
        table, me, players = self._table, self._view.seat, self._view.players
        hands, purses = list(self._hands), [list(purse) for purse in self._purses]
        market, blues = [*map(face, table.market)], list(sample.blues)
        playout = _Playout([], [], hands, purses)

        def buy(seat: int, card: Face) -> None:
            playout.purchases.append((len(playout.auctions), seat, card))
            for coin in payment(purses[seat], card[1]):
                purses[seat].remove(coin)
            hands[seat] = tuple(sorted((*hands[seat], card[0])))
            market.remove(card)
            if blues:
                market.append(blues.pop())

        def shop(seat: int, left: int, picky: bool) -> None:
            if affordable := [card for card in market if card[1] <= len(purses[seat])]:
                card = max(affordable)
                if not picky or 2 * sum(held >= card[0] for held in hands[seat]) <= left:
                    buy(seat, card)

        for number, lot in enumerate(sample.lots):
            left, dealer = self._later - number, table.round.dealer + number
            bids = [NO_BID] * players if number else list(sample.bids)
            for turn in range(0 if number else table.acted, players):
                seat = (dealer + turn) % players
                if number and sample.habits[seat] in habits.PLANNING:
                    acted = [(dealer + earlier) % players for earlier in range(turn)]
                    out = [seat, *(other for other in acted if bids[other] == NO_BID)]
                    highest = _guess(sample, lot, hands, out)
                    bids[seat] = self._planned_bid(hands[seat], lot, highest, left)
                    if bids[seat] == NO_BID and left:
                        shop(seat, left, picky=True)
                elif seat != me:
                    likely = options(sample.habits[seat], hands[seat], lot.minimum, lot.richness)
                    bids[seat] = likely[int(lot.dice[seat][0] * len(likely))]
                    if bids[seat] == NO_BID and left and lot.dice[seat][2] < self._shopping[seat]:
                        shop(seat, left, picky=False)
                elif isinstance(move, Bid):
                    bids[me] = code(move.value)
                elif isinstance(move, Buy):
                    buy(me, face(table.for_sale(move.name)))
            winner = taker(bids, lot.minimum, table.rules.ties)
            playout.auctions.append((bids, winner))
            if winner is not None:
                purses[winner] += lot.coins
            for seat, bid in enumerate(bids):
                if bid != NO_BID:
                    index = hands[seat].index(bid)
                    hands[seat] = hands[seat][:index] + hands[seat][index + 1 :]
        return playout

    def _planned_bid(self, hand: Hand, lot: _Lot, highest: int, left: int) -> int:
        """The cheapest card that beats the highest bid foreseen, if the lot is worth it."""
        if not (cards := useful(hand, lot.minimum)):
            return NO_BID
        if not left:
            return cards[-1]
        for index, card in enumerate(cards):
            if card > highest:
                price = worth_kept(card, len(cards) - 1 - index, left, self._typical)
                return card if lot.points >= price else NO_BID
        return cards[0] if len(cards) > left else NO_BID


def _guess(sample: _Sample, lot: _Lot, hands: list[Hand], out: list[int]) -> int:
    """The highest bid of the seats that aren't `out`, as another seat might foresee it."""
    highest = NO_BID
    for seat, hand in enumerate(hands):
        if seat not in out:
            likely = options(sample.habits[seat], hand, lot.minimum, lot.richness)
            highest = max(highest, likely[int(lot.dice[seat][1] * len(likely))])
    return highest
