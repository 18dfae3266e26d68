"""An interactive rulebook and analyser for the card games Hanbunko and Kemono Kanjo.

Each game is a package, `hanbunko` or `kemono`, and these conventions hold in both:

- Seats count from 0, clockwise, and seat 0 starts.
- A `Game` holds every card, and never changes: `play` returns a new one. A `View` is what one seat
  has seen. Odds, advice and bots take a view.
- An exact chance is a `Fraction`, and an estimate is a `float`.
- A seed is a whole number or a text, and gives the same result each time.
- Wrong input raises a `HanbunError`, which is a `ValueError` and names the cause.
"""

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
    UnsolvedError,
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
    "UnsolvedError",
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
