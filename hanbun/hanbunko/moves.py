"""Moves and their notation."""

import re
from dataclasses import dataclass
from enum import Enum

from hanbun.core import checks
from hanbun.core.text import fold
from hanbun.errors import UnreadableMoveError
from hanbun.hanbunko.cards import Cards, ascending


class Call(Enum):
    """A move that is only an announcement."""

    ONE_MORE = "one more"
    ACCEPT = "accept"
    DOUBT = "doubt"

    def __str__(self) -> str:
        return self.value


@dataclass(frozen=True)
class Keep:
    """The split, named by the elder's own share."""

    cards: Cards

    def __str__(self) -> str:
        return " ".join(["keep", *map(str, self.cards)])


Move = Call | Keep

_CALLS = {call.value.replace(" ", ""): call for call in Call}
_KEEP = re.compile(r"keep ?((?:[0-9]{1,3}\b ?){0,20})")


def read_move(move: object) -> Move:
    if isinstance(move, Call | Keep):
        return move
    if isinstance(move, str):
        text = " ".join(re.split(r"[ ,、]+", fold(move))).rstrip("! ")
        if call := _CALLS.get(re.sub("[ _-]", "", text)):
            return call
        if match := _KEEP.fullmatch(text):
            return Keep(ascending(map(int, match[1].split())))
    raise UnreadableMoveError(
        "unreadable-move", given=checks.quoted(move), examples="one more, keep 3 4, accept, doubt"
    )
