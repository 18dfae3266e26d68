"""An interactive rulebook and analyser for the card games Hanbunko and Kemono Kanjo."""

from hanbun import hanbunko, kemono
from hanbun.errors import (
    CardFileError,
    HanbunError,
    IllegalMoveError,
    ImpossibleCardsError,
    SetupError,
    UnreadableMoveError,
)

__all__ = [
    "CardFileError",
    "HanbunError",
    "IllegalMoveError",
    "ImpossibleCardsError",
    "SetupError",
    "UnreadableMoveError",
    "hanbunko",
    "kemono",
]
