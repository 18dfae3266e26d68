"""An interactive rulebook and analyser for the card games Hanbunko and Kemono Kanjo."""

from importlib import import_module
from types import ModuleType

from hanbun.errors import (
    CardFileError,
    HanbunError,
    IllegalMoveError,
    ImpossibleCardsError,
    RecordError,
    SetupError,
    UnreadableMoveError,
)
from hanbun.games import GAMES as _GAMES
from hanbun.records import dumps, loads
from hanbun.simulation import compare, simulate
from hanbun.teaching.review import review

__version__ = "0.2.0"
__all__ = [
    "CardFileError",
    "HanbunError",
    "IllegalMoveError",
    "ImpossibleCardsError",
    "RecordError",
    "SetupError",
    "UnreadableMoveError",
    "compare",
    "dumps",
    "hanbunko",
    "kemono",
    "loads",
    "review",
    "simulate",
]


def __getattr__(name: str) -> ModuleType:
    """A game's package, which is imported only when it is wanted."""
    if name not in _GAMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return import_module(f"{__name__}.{name}")
