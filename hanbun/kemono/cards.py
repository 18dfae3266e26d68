"""Card faces."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple, TypeVar

from hanbun.core import checks
from hanbun.core.text import fold
from hanbun.errors import ImpossibleCardsError

NUMBERS = range(1000)


@dataclass(frozen=True, order=True)
class Value:
    """What a card is worth as a bid. K10: 3 < 3+ < 4."""

    number: int
    plus: bool = False

    def __str__(self) -> str:
        return f"{self.number}{'+' * self.plus}"


class Coin(NamedTuple):
    points: int
    name: str


class Red(NamedTuple):
    minimum: int
    coins: int
    name: str


class Blue(NamedTuple):
    price: int
    value: Value
    name: str


Card = Coin | Red | Blue
CardT = TypeVar("CardT", Coin, Red, Blue)

BUNS = tuple(Value(number) for number in range(1, 7))


def worth(coins: Iterable[Coin]) -> int:
    return sum(coin.points for coin in coins)


def parse_value(text: str) -> Value | None:
    """`3`, `3+`, `３＋` or a spreadsheet's `3.0`; `None` for anything else."""
    match = re.fullmatch(r"([0-9]{1,3})(?:[.,]00?)? ?(\+?)", fold(text))
    return Value(int(match[1]), bool(match[2])) if match else None


def read_value(given: object) -> Value:
    if isinstance(given, Value):
        return given
    if (number := checks.as_int(given)) is not None and number in NUMBERS:
        return Value(number)
    if isinstance(given, str) and (value := parse_value(given)):
        return value
    raise ImpossibleCardsError("no-such-bid", "K10", given=checks.quoted(given))
