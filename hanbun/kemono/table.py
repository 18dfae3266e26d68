"""The public state of a game, advanced by observed events alone. It never sees the piles."""

from __future__ import annotations

from dataclasses import dataclass, replace
from enum import Enum

from hanbun import checks
from hanbun.counting import replaced, without
from hanbun.errors import IllegalMoveError
from hanbun.kemono import events
from hanbun.kemono.card_set import CardSet
from hanbun.kemono.cards import BUNS, Blue, Card, Coin, Red, Value, worth
from hanbun.kemono.moves import Bid, Buy, Call, Move
from hanbun.kemono.rules import MARKET_SIZE, PLAYERS, Ending, Fate, Rules, fates, payment
from hanbun.text import fold
from hanbun.wording import Seat


class Phase(Enum):
    """What the table is waiting for, and the rule that says so."""

    BLUE = "blue", "K6"
    RED = "red", "K3"
    COIN = "coin", "K3"
    ACT = "act", "K4"
    BUY = "buy", "K6"
    SHOW = "show", "K8"
    OVER = "over", "K12"


class Action(Enum):
    BID = "bid"
    BUY = "buy"
    PASS = "pass"


@dataclass(frozen=True)
class Purchase:
    seat: int
    card: Blue
    paid: tuple[Coin, ...]


@dataclass(frozen=True)
class Round:
    """What everyone has seen of one round. `actions`, `bids` and `fates` are by seat."""

    number: int
    dealer: int
    actions: tuple[Action | None, ...]
    red: Red | None = None
    lot: tuple[Coin, ...] = ()
    purchases: tuple[Purchase, ...] = ()
    bids: tuple[Value | None, ...] = ()
    fates: tuple[Fate | None, ...] = ()

    @property
    def minimum(self) -> int:
        return self.red.minimum if self.red else 0

    @property
    def winner(self) -> int | None:
        return self.fates.index(Fate.WINS) if Fate.WINS in self.fates else None


@dataclass(frozen=True)
class Table:
    """`hands` still hold this round's bids, since nobody else knows which cards those are."""

    rules: Rules
    rounds: int
    round: Round
    hands: tuple[tuple[Value, ...], ...]
    purses: tuple[tuple[Coin, ...], ...]
    reds_left: int
    coins_left: int
    blues_left: int
    market: tuple[Blue, ...] = ()
    acted: int = 0
    past: tuple[Round, ...] = ()
    ending: Ending | None = None

    @classmethod
    def new(cls, players: int, cards: CardSet, rules: Rules | None = None) -> Table:
        players = checks.number_in(players, PLAYERS, "players", "K1")
        rules = checks.instance_or_default(rules, Rules, Rules(), "rules")
        reds = len(cards.reds) - 1  # K2: one is set aside
        rounds = checks.number_in(rules.rounds or reds, range(1, reds + 1), "rounds", "K12")
        first = Round(0, dealer=0, actions=(None,) * players)
        hands, purses = (BUNS,) * players, ((),) * players
        return cls(rules, rounds, first, hands, purses, reds, len(cards.coins), len(cards.blues))

    @property
    def players(self) -> int:
        return len(self.hands)

    @property
    def settled(self) -> int:
        """The number of auctions held so far."""
        return len(self.past)

    @property
    def scores(self) -> tuple[int, ...]:
        return tuple(map(worth, self.purses))

    @property
    def actor(self) -> int:
        """K4: play goes clockwise from the dealer."""
        return (self.round.dealer + self.acted) % self.players

    @property
    def phase(self) -> Phase:
        if self.ending:
            return Phase.OVER
        if len(self.market) < MARKET_SIZE and self.blues_left:
            return Phase.BLUE
        if self.round.red is None:
            return Phase.RED
        if len(self.round.lot) < self.round.red.coins and self.coins_left:
            return Phase.COIN
        if self.acted == self.players:
            return Phase.SHOW
        return Phase.BUY if self.round.actions[self.actor] else Phase.ACT

    @property
    def to_move(self) -> int | None:
        return self.actor if self.phase in (Phase.ACT, Phase.BUY) else None

    def can_afford(self, card: Blue) -> bool:
        return card.price <= len(self.purses[self.actor])

    def legal_moves(self) -> list[Move]:
        phase = self.phase
        if phase not in (Phase.ACT, Phase.BUY):
            return []
        buys = [Buy(card.name) for card in dict.fromkeys(self.market) if self.can_afford(card)]
        if phase is Phase.BUY:
            return [*buys, Call.DONE]
        return [*map(Bid, dict.fromkeys(self.hands[self.actor])), *buys, Call.PASS]

    def expect(self, *phases: Phase) -> None:
        if self.phase not in phases:
            name, rule = self.phase.value
            cause = "over" if self.ending else f"waiting-for-{name}"
            raise IllegalMoveError(cause, rule, seat=Seat(self.actor))

    def after(self, event: events.Event) -> Table:
        match event:
            case events.Turned(card):
                return self._turn_up(card)
            case events.BidPlaced(seat, value):
                self.expect(Phase.ACT)
                if seat != self.actor:
                    raise IllegalMoveError("not-your-turn", "K4", seat=Seat(seat))
                self._check_bid(seat, value)
                return self._act(Action.BID)
            case events.Passed():
                self.expect(Phase.ACT)
                return self._act(Action.PASS)
            case events.Bought(name):
                self.expect(Phase.ACT, Phase.BUY)
                return self._buy(self.for_sale(name))
            case events.DoneBuying():
                if self.phase is Phase.ACT:
                    raise IllegalMoveError("nothing-bought", "K6")
                self.expect(Phase.BUY)
                return self._act(Action.BUY)
            case events.BidsShown(bids):
                self.expect(Phase.SHOW)
                return self._auction(bids)
            case events.PositionSet():
                return self._set(event)

    def _set(self, found: events.PositionSet) -> Table:
        if len(found.market) > MARKET_SIZE:
            raise IllegalMoveError("market-size", "K2", size=MARKET_SIZE)
        reds = self.reds_left + self.round.number + (self.round.red is not None)
        return Table(
            self.rules,
            self.rounds,
            Round(found.round, found.round % self.players, (None,) * self.players),
            found.hands,
            found.purses,
            reds - found.round,
            found.coins_left,
            found.blues_left,
            found.market,
            past=self.past,
        )

    def for_sale(self, name: str) -> Blue:
        for card in self.market:
            if card.name == name or fold(card.name) == fold(name):
                return card
        market = tuple(card.name for card in self.market)
        raise IllegalMoveError("not-for-sale", "K6", name=checks.quoted(name), market=market)

    def _turn_up(self, card: Card) -> Table:
        match card:
            case Blue():
                self.expect(Phase.BLUE)
                return replace(self, market=(*self.market, card), blues_left=self.blues_left - 1)
            case Red():
                self.expect(Phase.RED)
                round_ = replace(self.round, red=card)
                return replace(self, round=round_, reds_left=self.reds_left - 1)
            case Coin():
                self.expect(Phase.COIN)
                round_ = replace(self.round, lot=(*self.round.lot, card))
                return replace(self, round=round_, coins_left=self.coins_left - 1)

    def _check_bid(self, seat: int, value: Value | None) -> None:
        hand = self.hands[seat]
        if not hand:
            raise IllegalMoveError("no-cards", "K7", seat=Seat(seat))
        if value and value not in hand:
            raise IllegalMoveError("not-in-hand", "K5", hand=hand, cards=(value,))

    def _act(self, action: Action) -> Table:
        actions = replaced(self.round.actions, self.actor, action)
        table = replace(self, round=replace(self.round, actions=actions), acted=self.acted + 1)
        if table.acted == self.players and Action.BID not in actions:
            return table._auction((None,) * self.players)
        return table

    def _buy(self, card: Blue) -> Table:
        seat = self.actor
        purse = self.purses[seat]
        if not self.can_afford(card):
            raise IllegalMoveError("too-dear", "K6", price=card.price, coins=len(purse))
        paid = payment(purse, card.price)
        round_ = replace(
            self.round,
            actions=replaced(self.round.actions, seat, Action.BUY),
            purchases=(*self.round.purchases, Purchase(seat, card, paid)),
        )
        return replace(
            self,
            round=round_,
            market=without(self.market, [card]),
            purses=replaced(self.purses, seat, without(purse, paid)),
            hands=replaced(self.hands, seat, tuple(sorted((*self.hands[seat], card.value)))),
        )

    def _auction(self, bids: tuple[Value | None, ...]) -> Table:
        if [bid is not None for bid in bids] != [act is Action.BID for act in self.round.actions]:
            raise IllegalMoveError("wrong-bidders", "K8")
        hands, purses = self.hands, self.purses
        for seat, bid in enumerate(bids):
            if bid:  # K11: every bid is spent
                self._check_bid(seat, bid)
                hands = replaced(hands, seat, without(hands[seat], [bid]))
        done = replace(
            self.round, bids=bids, fates=fates(bids, self.round.minimum, self.rules.ties)
        )
        if done.winner is not None:
            purses = replaced(purses, done.winner, tuple(sorted(purses[done.winner] + done.lot)))
        table = replace(self, round=done, hands=hands, purses=purses, past=(*self.past, done))
        if done.number + 1 == self.rounds:
            ending = Ending.ROUND_LIMIT if self.reds_left else Ending.REDS_USED_UP
            return replace(table, ending=ending)
        dealer = (done.dealer + 1) % self.players
        return replace(table, round=Round(done.number + 1, dealer, (None,) * self.players), acted=0)
