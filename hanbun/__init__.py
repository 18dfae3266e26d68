"""An interactive rulebook and analyser for the card games Hanbunko and Kemono Kanjo."""

from hanbun import hanbunko, kemono
from hanbun.errors import (
    CardFileError,
    HanbunError,
    IllegalMoveError,
    ImpossibleCardsError,
    RecordError,
    SetupError,
    UnreadableMoveError,
)
from hanbun.records import dumps, loads
from hanbun.simulation import simulate

__all__ = [
    "CardFileError",
    "HanbunError",
    "IllegalMoveError",
    "ImpossibleCardsError",
    "RecordError",
    "SetupError",
    "UnreadableMoveError",
    "dumps",
    "hanbunko",
    "kemono",
    "loads",
    "simulate",
]
