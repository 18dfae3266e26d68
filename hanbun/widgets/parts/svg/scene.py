"""What lies on a table, in no particular place."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal, Self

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
    # What the table has added up, which a lesson may ask the reader to work out.
    tally: str = ""

    @property
    def heading(self) -> str:
        return f"{self.label} {self.tally}".strip()


@dataclass(frozen=True)
class Player:
    badge: str
    lines: Sequence[str]
    piece: Piece | None = None
    won: bool = False
    # As a zone's `tally`.
    tallies: Sequence[str] = ()


@dataclass(frozen=True)
class Scene:
    # By seat.
    players: Sequence[Player]
    rows: Sequence[Sequence[Zone]]
    banner: str = ""
    hand: Zone | None = None
    footnote: str = ""

    def concealed(self) -> Self:
        """Without the tallies and the winner."""
        players = [
            replace(each, badge="" if each.won else each.badge, won=False, tallies=())
            for each in self.players
        ]
        rows = [[replace(zone, tally="") for zone in row] for row in self.rows]
        return replace(self, players=players, rows=rows)
