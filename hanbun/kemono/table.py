"""The public state of a game. It never sees the piles, and `flow.py` advances it."""

from __future__ import annotations

from collections.abc import Sequence
from enum import Enum
from functools import lru_cache
from typing import NamedTuple

from hanbun.core import checks
from hanbun.core.text import fold
from hanbun.errors import IllegalMoveError
from hanbun.kemono.cards import Blue, Coin, Red, Value, worth
from hanbun.kemono.moves import Bid, Buy, Call, Move
from hanbun.kemono.rules import Ending, Fate, Rules, affords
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


# For the paths that every move takes: on Python 3.11, `Phase.ACT` is ten times as slow as `ACT`.
BLUE, RED, COIN, ACT, BUY, SHOW, OVER = Phase
_PASS, _DONE = Call
DECIDING = (ACT, BUY)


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

    @property
    def minimum(self) -> int:
        return self.red.minimum if self.red else 0

    @property
    def winner(self) -> int | None:
        return self.fates.index(wins) if (wins := Fate.WINS) in self.fates else None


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
    # These two follow from the rest.
    phase: Phase = Phase.BLUE
    actor: int = 0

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
    def to_move(self) -> int | None:
        return self.actor if self.phase in DECIDING else None

    def can_afford(self, card: Blue) -> bool:
        return affords(len(self.purses[self.actor]), card)

    def legal_moves(self) -> list[Move]:
        if self.phase not in DECIDING:
            return []
        buys = _buys(self.market, len(self.purses[self.actor]))
        if self.phase is BUY:
            return [*buys, _DONE]
        return [*_bids(self.hands[self.actor]), *buys, _PASS]

    def expect(self, *phases: Phase) -> None:
        if self.phase not in phases:
            raise out_of_turn(self.phase, self.actor)

    def for_sale(self, name: str) -> Blue:
        return for_sale(self.market, name)


@lru_cache(maxsize=4096)
def _bids(hand: tuple[Value, ...]) -> tuple[Bid, ...]:
    return tuple(map(Bid, dict.fromkeys(hand)))


@lru_cache(maxsize=4096)
def _buys(market: tuple[Blue, ...], coins: int) -> tuple[Buy, ...]:
    return tuple(Buy(card.name) for card in dict.fromkeys(market) if affords(coins, card))


def out_of_turn(phase: Phase, actor: int) -> IllegalMoveError:
    name, rule = phase.value
    cause = "over" if phase is Phase.OVER else f"waiting-for-{name}"
    return IllegalMoveError(cause, rule, seat=Seat(actor))


def for_sale(market: Sequence[Blue], name: str) -> Blue:
    found = [card for card in market if card.name == name]
    for card in found or (card for card in market if fold(card.name) == fold(name)):
        return card
    names = tuple(card.name for card in market)
    raise IllegalMoveError("not-for-sale", "K6", name=checks.quoted(name), market=names)
