"""Bids as whole numbers in the same order, for searches that handle them by the hundred thousand.

The rules' answers are remembered here, and not worked out a second way.
"""

from collections.abc import Iterable
from functools import lru_cache

from hanbun.kemono.cards import Value
from hanbun.kemono.rules import Fate, Ties, fates, meets

Hand = tuple[int, ...]
NO_BID = -1


def code(value: Value | None) -> int:
    return 2 * value.number + value.plus if value else NO_BID


def _value(bid: int) -> Value | None:
    return None if bid == NO_BID else Value(bid // 2, bool(bid % 2))


def codes(values: Iterable[Value]) -> Hand:
    return tuple(sorted(map(code, values)))


@lru_cache(maxsize=10_000)
def useful(hand: Hand, minimum: int) -> Hand:
    return tuple(bid for bid in hand if (value := _value(bid)) and meets(value, minimum))


@lru_cache(maxsize=10_000)
def _winning(bids: Hand, minimum: int, ties: Ties) -> int | None:
    fated = fates(tuple(map(_value, bids)), minimum, ties)
    return bids[fated.index(Fate.WINS)] if Fate.WINS in fated else None


def taker(bids: Hand | list[int], minimum: int, ties: Ties) -> int | None:
    """The place of the bid that takes the lot."""
    winning = _winning(tuple(sorted(bids)), minimum, ties)
    return None if winning is None else bids.index(winning)
