"""The flow of play: how observed events advance the table."""

from bisect import insort
from functools import lru_cache

from hanbun.core import checks
from hanbun.core.counting import replaced, without
from hanbun.errors import IllegalMoveError
from hanbun.kemono import events
from hanbun.kemono.card_set import CardSet
from hanbun.kemono.cards import BUNS, Blue, Coin, Red, Value
from hanbun.kemono.rules import MARKET_SIZE, PLAYERS, Ending, Fate, Rules, affords, fates, payment
from hanbun.kemono.table import (
    ACT,
    BLUE,
    BUY,
    COIN,
    OVER,
    RED,
    SHOW,
    Action,
    Phase,
    Purchase,
    Round,
    Table,
    for_sale,
    out_of_turn,
)
from hanbun.wording import Seat

# Builds a named tuple from all its fields, in half the time of calling its class.
_make = tuple.__new__
_USUAL = Rules()
_BID, _BOUGHT, _PASSED = Action


def new_table(players: int, cards: CardSet, rules: Rules | None = None) -> Table:
    players = checks.number_in(players, PLAYERS, "players", "K1")
    rules = checks.instance_or_default(rules, Rules, _USUAL, "rules")
    reds = len(cards.reds) - 1  # K2: one is set aside
    rounds = checks.number_in(rules.rounds or reds, range(1, reds + 1), "rounds", "K12")
    first = Round(0, dealer=0, actions=(None,) * players)
    hands, purses = (BUNS,) * players, ((),) * players
    flow = Flow(
        Table(rules, rounds, first, hands, purses, reds, len(cards.coins), len(cards.blues))
    )
    flow.wait()
    return flow.table()


def after(table: Table, event: events.Event) -> Table:
    flow = Flow(table)
    match event:
        case events.Turned(Blue() as card):
            flow.turn_blue(card)
        case events.Turned(Red() as card):
            flow.turn_red(card)
        case events.Turned(Coin() as card):
            flow.turn_coin(card)
        case events.BidPlaced(seat, value):
            flow.bid(seat, value)
        case events.Passed():
            flow.pass_()
        case events.Bought(name):
            flow.buy(name)
        case events.DoneBuying():
            flow.stop_buying()
        case events.BidsShown(bids):
            flow.show(bids)
        case events.PositionSet():
            flow.set_position(event)
    return flow.table()


@lru_cache(maxsize=4096)
def _spent(hand: tuple[Value, ...], card: Value) -> tuple[Value, ...]:
    return without(hand, [card])


class Flow:
    """A working copy of a table. One move can bring many events, and it takes them all in place."""

    def __init__(self, table: Table) -> None:
        (
            self.rules,
            self.rounds,
            round_,
            self.hands,
            self.purses,
            self.reds_left,
            self.coins_left,
            self.blues_left,
            self.market,
            self.acted,
            self.past,
            self.ending,
            self.phase,
            self.actor,
        ) = table
        self.number, self.dealer, self.actions, self.red, self.lot, self.purchases, _, _ = round_
        self.players = len(self.hands)

    def table(self) -> Table:
        return _make(
            Table,
            (
                self.rules,
                self.rounds,
                self.past[-1] if self.ending else self._round(),
                self.hands,
                self.purses,
                self.reds_left,
                self.coins_left,
                self.blues_left,
                self.market,
                self.acted,
                self.past,
                self.ending,
                self.phase,
                self.actor,
            ),
        )

    def _round(
        self, bids: tuple[Value | None, ...] = (), fated: tuple[Fate | None, ...] = ()
    ) -> Round:
        return _make(
            Round,
            (
                self.number,
                self.dealer,
                self.actions,
                self.red,
                self.lot,
                self.purchases,
                bids,
                fated,
            ),
        )

    def wait(self) -> None:
        """Work out what comes next. K4: play goes clockwise from the dealer."""
        self.actor = (self.dealer + self.acted) % self.players
        if self.ending:
            self.phase = OVER
        elif self.blues_left and len(self.market) < MARKET_SIZE:
            self.phase = BLUE
        elif self.red is None:
            self.phase = RED
        elif self.coins_left and len(self.lot) < self.red.coins:
            self.phase = COIN
        elif self.acted == self.players:
            self.phase = SHOW
        else:
            self.phase = BUY if self.actions[self.actor] else ACT

    def _expect(self, phase: Phase) -> None:
        if self.phase is not phase:
            raise out_of_turn(self.phase, self.actor)

    def turn_blue(self, card: Blue) -> None:
        self._expect(BLUE)
        self.market += (card,)
        self.blues_left -= 1
        self.wait()

    def turn_red(self, card: Red) -> None:
        self._expect(RED)
        self.red = card
        self.reds_left -= 1
        self.wait()

    def turn_coin(self, card: Coin) -> None:
        self._expect(COIN)
        self.lot += (card,)
        self.coins_left -= 1
        self.wait()

    def bid(self, seat: int, value: Value | None) -> None:
        self._expect(ACT)
        if seat != self.actor:
            raise IllegalMoveError("not-your-turn", "K4", seat=Seat(seat))
        self._check_bid(seat, value)
        self._act(_BID)

    def pass_(self) -> None:
        self._expect(ACT)
        self._act(_PASSED)

    def buy(self, name: str) -> Blue:
        if self.phase is not BUY:
            self._expect(ACT)
        seat, card = self.actor, for_sale(self.market, name)
        purse = self.purses[seat]
        if not affords(len(purse), card):
            raise IllegalMoveError("too-dear", "K6", price=card.price, coins=len(purse))
        paid = payment(purse, card.price)
        self.actions = replaced(self.actions, seat, _BOUGHT)
        self.purchases += (Purchase(seat, card, paid),)
        self.market = without(self.market, [card])
        self.purses = replaced(self.purses, seat, without(purse, paid))
        hand = list(self.hands[seat])
        insort(hand, card.value)
        self.hands = replaced(self.hands, seat, tuple(hand))
        self.wait()
        return card

    def stop_buying(self) -> None:
        if self.phase is ACT:
            raise IllegalMoveError("nothing-bought", "K6")
        self._expect(BUY)
        self._act(_BOUGHT)

    def show(self, bids: tuple[Value | None, ...]) -> None:
        self._expect(SHOW)
        if [bid is not None for bid in bids] != [act is _BID for act in self.actions]:
            raise IllegalMoveError("wrong-bidders", "K8")
        self._auction(bids)

    def set_position(self, found: events.PositionSet) -> None:
        if len(found.market) > MARKET_SIZE:
            raise IllegalMoveError("market-size", "K2", size=MARKET_SIZE)
        self.reds_left += self.number + (self.red is not None) - found.round
        self.hands, self.purses, self.market = found.hands, found.purses, found.market
        self.coins_left, self.blues_left, self.ending = found.coins_left, found.blues_left, None
        self._begin_round(found.round)

    def _check_bid(self, seat: int, value: Value | None) -> None:
        hand = self.hands[seat]
        if not hand:
            raise IllegalMoveError("no-cards", "K7", seat=Seat(seat))
        if value and value not in hand:
            raise IllegalMoveError("not-in-hand", "K5", hand=hand, cards=(value,))

    def _act(self, action: Action) -> None:
        self.actions = replaced(self.actions, self.actor, action)
        self.acted += 1
        if self.acted == self.players and _BID not in self.actions:
            self._auction((None,) * self.players)
        else:
            self.wait()

    def _auction(self, bids: tuple[Value | None, ...]) -> None:
        hands = list(self.hands)
        for seat, bid in enumerate(bids):
            if bid:  # K11: every bid is spent
                self._check_bid(seat, bid)
                hands[seat] = _spent(hands[seat], bid)
        done = self._round(bids, fates(bids, self.red.minimum if self.red else 0, self.rules.ties))
        self.hands, self.past = tuple(hands), (*self.past, done)
        if (winner := done.winner) is not None:
            purse = tuple(sorted(self.purses[winner] + self.lot))
            self.purses = replaced(self.purses, winner, purse)
        if self.number + 1 < self.rounds:
            self._begin_round(self.number + 1)
        else:
            self.ending = Ending.ROUND_LIMIT if self.reds_left else Ending.REDS_USED_UP
            self.wait()

    def _begin_round(self, number: int) -> None:
        """K11: the deal passes to the left."""
        self.number, self.dealer = number, number % self.players
        self.actions, self.acted = (None,) * self.players, 0
        self.red, self.lot, self.purchases = None, (), ()
        self.wait()
