"""Kemono Kanjo's switches, and the rules of the auction. `table.py` has the flow of play."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum
from functools import partial
from typing import Literal, TypeVar

from hanbun.core import checks
from hanbun.core.counting import without
from hanbun.core.notation import number_in
from hanbun.core.switches import Switch
from hanbun.kemono.cards import Blue, Coin, Value

PLAYERS = range(2, 5)
MARKET_SIZE = 2

# A coin, or just its points.
CoinT = TypeVar("CoinT", Coin, int)
Ties = Literal["next", "nobody"]
TIES: tuple[Ties, ...] = ("next", "nobody")

_ANY_ROUNDS = partial(number_in, allowed=range(1, checks.MAX_CARDS), what="rounds", rule="K12")
SWITCHES = (
    Switch("ties", "K9", TIES),
    Switch("rounds", "K12", (None, 3, 4, 5, 6, 7), read_other=_ANY_ROUNDS),
)


@dataclass(frozen=True)
class Rules:
    """The switches. They are this project's, not the designer's.

    Args:
        ties: Who takes the lot when the highest bids tie: the `"next"` highest, or `"nobody"`.
        rounds: The length of a shorter game. With `None`, it lasts until the red cards run out.

    Raises:
        SetupError: If a setting is wrong.
    """

    ties: Ties = "next"
    rounds: int | None = None

    def __post_init__(self) -> None:
        checks.one_of(self.ties, TIES, "ties", "K9")
        if self.rounds is not None:
            checks.number_in(self.rounds, range(1, checks.MAX_CARDS), "rounds", "K12")


class Ending(Enum):
    """Why a game ended (K12)."""

    REDS_USED_UP = "reds"
    ROUND_LIMIT = "rounds"


class Fate(Enum):
    """What becomes of a bid. The value is a key for its wording."""

    WINS = "wins"
    VOID = "void"
    BEATEN = "beaten"
    TOO_LOW = "too-low"


def meets(bid: Value, minimum: int) -> bool:
    """K10: a plus doesn't help to reach the minimum."""
    return bid.number >= minimum


def fate(bid: Value, others: Sequence[Value], minimum: int, ties: Ties) -> Fate:
    """K8, K9: how a bid fares against the other bids of its round."""
    if not meets(bid, minimum):
        return Fate.TOO_LOW
    if bid in others:
        return Fate.VOID
    for other in others:
        if other > bid and (ties == "nobody" or others.count(other) == 1):
            return Fate.BEATEN
    return Fate.WINS


def fates(bids: tuple[Value | None, ...], minimum: int, ties: Ties) -> tuple[Fate | None, ...]:
    """Each seat's fate, or `None` where it didn't bid."""
    made = [bid for bid in bids if bid]
    return tuple(fate(bid, without(made, [bid]), minimum, ties) if bid else None for bid in bids)


def affords(coins: int, card: Blue) -> bool:
    """K6: a price is a number of coins, whatever they are worth."""
    return card.price <= coins


def payment(purse: Sequence[CoinT], price: int) -> tuple[CoinT, ...]:
    """K6: the cheapest coins are paid."""
    return tuple(sorted(purse)[:price])
