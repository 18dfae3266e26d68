"""The public state of a game, advanced by observed events alone. It never sees the piles."""

from __future__ import annotations

from enum import Enum
from typing import NamedTuple

from hanbun.core import checks
from hanbun.core.counting import replaced, without
from hanbun.core.text import fold
from hanbun.errors import IllegalMoveError
from hanbun.kemono import events
from hanbun.kemono.card_set import CardSet
from hanbun.kemono.cards import BUNS, Blue, Card, Coin, Red, Value, worth
from hanbun.kemono.moves import Bid, Buy, Call, Move
from hanbun.kemono.rules import MARKET_SIZE, PLAYERS, Ending, Fate, Rules, affords, fates, payment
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


class Purchase(NamedTuple):
    seat: int
    card: Blue
    paid: tuple[Coin, ...]


class Round(NamedTuple):
    """What everyone has seen of one round. `actions`, `bids` and `fates` are by seat."""

    number: int
    dealer: int
    actions: tuple[Action | None, ...]
    red: Red | None = None
    lot: tuple[Coin, ...] = ()
    purchases: tuple[Purchase, ...] = ()
    bids: tuple[Value | None, ...] = ()
    fates: tuple[Fate | None, ...] = ()

    @classmethod
    def new(cls, number: int, players: int) -> Round:
        """K11: the deal passes to the left."""
        return cls(number, dealer=number % players, actions=(None,) * players)

    @property
    def minimum(self) -> int:
        return self.red.minimum if self.red else 0

    @property
    def winner(self) -> int | None:
        return self.fates.index(Fate.WINS) if Fate.WINS in self.fates else None


class Table(NamedTuple):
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
        return cls(
            rules,
            rounds=checks.number_in(rules.rounds or reds, range(1, reds + 1), "rounds", "K12"),
            round=Round.new(0, players),
            hands=(BUNS,) * players,
            purses=((),) * players,
            reds_left=reds,
            coins_left=len(cards.coins),
            blues_left=len(cards.blues),
        )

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
        if self.blues_left and len(self.market) < MARKET_SIZE:
            return Phase.BLUE
        if self.round.red is None:
            return Phase.RED
        if self.coins_left and len(self.round.lot) < self.round.red.coins:
            return Phase.COIN
        if self.acted == self.players:
            return Phase.SHOW
        return Phase.BUY if self.round.actions[self.actor] else Phase.ACT

    @property
    def to_move(self) -> int | None:
        return self.actor if self.phase in (Phase.ACT, Phase.BUY) else None

    def can_afford(self, card: Blue) -> bool:
        return affords(len(self.purses[self.actor]), card)

    def for_sale(self, name: str) -> Blue:
        exact = [card for card in self.market if card.name == name]
        if found := exact or [card for card in self.market if fold(card.name) == fold(name)]:
            return found[0]
        names = tuple(card.name for card in self.market)
        raise IllegalMoveError("not-for-sale", "K6", name=checks.quoted(name), market=names)

    def legal_moves(self) -> list[Move]:
        if self.to_move is None:
            return []
        buys = [Buy(card.name) for card in dict.fromkeys(self.market) if self.can_afford(card)]
        if self.phase is Phase.BUY:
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
                self._check_shown(bids)
                return self._auction(bids)
            case events.PositionSet():
                return self._set(event)

    def _set(self, found: events.PositionSet) -> Table:
        if len(found.market) > MARKET_SIZE:
            raise IllegalMoveError("market-size", "K2", size=MARKET_SIZE)
        reds_turned = self.round.number + (self.round.red is not None)
        return Table(
            self.rules,
            self.rounds,
            Round.new(found.round, self.players),
            found.hands,
            found.purses,
            reds_left=self.reds_left + reds_turned - found.round,
            coins_left=found.coins_left,
            blues_left=found.blues_left,
            market=found.market,
            past=self.past,
        )

    def _turn_up(self, card: Card) -> Table:
        """K3: a red card says how many coins make the lot. K6: a blue card refills the market."""
        match card:
            case Red():
                self.expect(Phase.RED)
                round_ = self.round._replace(red=card)
                return self._replace(round=round_, reds_left=self.reds_left - 1)
            case Coin():
                self.expect(Phase.COIN)
                round_ = self.round._replace(lot=(*self.round.lot, card))
                return self._replace(round=round_, coins_left=self.coins_left - 1)
            case Blue():
                self.expect(Phase.BLUE)
                return self._replace(market=(*self.market, card), blues_left=self.blues_left - 1)

    def _check_bid(self, seat: int, value: Value | None) -> None:
        hand = self.hands[seat]
        if not hand:
            raise IllegalMoveError("no-cards", "K7", seat=Seat(seat))
        if value and value not in hand:
            raise IllegalMoveError("not-in-hand", "K5", hand=hand, cards=(value,))

    def _check_shown(self, bids: tuple[Value | None, ...]) -> None:
        if [bid is not None for bid in bids] != [act is Action.BID for act in self.round.actions]:
            raise IllegalMoveError("wrong-bidders", "K8")
        for seat, bid in enumerate(bids):
            if bid:
                self._check_bid(seat, bid)

    def _buy(self, card: Blue) -> Table:
        """K6: the coins paid leave the game, and the card joins the buyer's hand."""
        seat, purse = self.actor, self.purses[self.actor]
        if not self.can_afford(card):
            raise IllegalMoveError("too-dear", "K6", price=card.price, coins=len(purse))
        paid = payment(purse, card.price)
        round_ = self.round._replace(
            actions=replaced(self.round.actions, seat, Action.BUY),
            purchases=(*self.round.purchases, Purchase(seat, card, paid)),
        )
        return self._replace(
            round=round_,
            hands=replaced(self.hands, seat, tuple(sorted((*self.hands[seat], card.value)))),
            purses=replaced(self.purses, seat, without(purse, paid)),
            market=without(self.market, [card]),
        )

    def _act(self, action: Action) -> Table:
        """K4: each seat acts once. If none has bid by then, there is nothing to show."""
        actions = replaced(self.round.actions, self.actor, action)
        table = self._replace(round=self.round._replace(actions=actions), acted=self.acted + 1)
        if table.acted == self.players and Action.BID not in actions:
            return table._auction((None,) * self.players)
        return table

    def _auction(self, bids: tuple[Value | None, ...]) -> Table:
        """K8: the winner, if there is one, takes the lot. K11: every bid is spent."""
        fated = fates(bids, self.round.minimum, self.rules.ties)
        done, purses = self.round._replace(bids=bids, fates=fated), self.purses
        if (winner := done.winner) is not None:
            purses = replaced(purses, winner, tuple(sorted(purses[winner] + done.lot)))
        held = zip(self.hands, bids, strict=True)
        hands = tuple(without(hand, [bid]) if bid else hand for hand, bid in held)
        table = self._replace(round=done, hands=hands, purses=purses, past=(*self.past, done))
        return table._end_round()

    def _end_round(self) -> Table:
        """K12: the game ends with the red cards, or sooner at an agreed number of rounds."""
        if (number := self.round.number + 1) < self.rounds:
            return self._replace(round=Round.new(number, self.players), acted=0)
        return self._replace(ending=Ending.ROUND_LIMIT if self.reds_left else Ending.REDS_USED_UP)
