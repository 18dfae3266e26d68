"""What lies on a table, in no particular place."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

Look = Literal["plain", "back", "slot", "red", "blue", "gold", "silver", "bronze"]


@dataclass(frozen=True)
class Piece:
    """A card or a coin. On a back, `text` is what the viewer knows it to be."""

    look: Look
    text: str = ""
    motif: str = ""
    # A small word above the text, and a number of coins below it.
    heading: str = ""
    coins: int | None = None
    struck: bool = False


@dataclass(frozen=True)
class Zone:
    label: str
    pieces: Sequence[Piece]
    # Its share of the row's width.
    span: int = 1


@dataclass(frozen=True)
class Player:
    badge: str
    lines: Sequence[str]
    piece: Piece | None = None


@dataclass(frozen=True)
class Scene:
    # By seat.
    players: Sequence[Player]
    rows: Sequence[Sequence[Zone]]
    banner: str = ""
    hand: Zone | None = None
    footnote: str = ""
