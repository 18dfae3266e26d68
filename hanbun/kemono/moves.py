"""Moves and their notation."""

from dataclasses import dataclass
from enum import Enum

from hanbun.core import checks
from hanbun.core.text import fold, tidy
from hanbun.errors import UnreadableMoveError
from hanbun.kemono.cards import Value, parse_value


class Call(Enum):
    """A move that is only an announcement."""

    PASS = "pass"
    DONE = "done"

    def __str__(self) -> str:
        return self.value


@dataclass(frozen=True)
class Bid:
    value: Value

    def __str__(self) -> str:
        return f"bid {self.value}"


@dataclass(frozen=True)
class Buy:
    name: str

    def __str__(self) -> str:
        return f"buy {self.name}"


Move = Call | Bid | Buy


def read_move(move: object) -> Move:
    if isinstance(move, (Bid, Buy, Call)):
        return move
    if isinstance(move, str):
        text = fold(move)
        if text in ("pass", "done"):
            return Call(text)
        if text.startswith("bid") and (value := parse_value(text.removeprefix("bid"))):
            return Bid(value)
        if text.startswith("buy "):
            return Buy(tidy(move).partition(" ")[2])
    raise UnreadableMoveError(
        "unreadable-move", given=checks.quoted(move), examples="bid 4, bid 3+, pass, buy NAME, done"
    )
