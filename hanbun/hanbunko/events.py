"""What can be seen to happen at the table. Everyone sees all of it except `Drew`."""

from dataclasses import dataclass

from hanbun.hanbunko.cards import Cards


@dataclass(frozen=True)
class Shown:
    """H2: the top card, shown by an elder with no hand."""

    card: int


@dataclass(frozen=True)
class Drew:
    """The cards that only the elder sees, on the turn with this number."""

    seat: int
    turn: int
    cards: Cards


@dataclass(frozen=True)
class CalledOneMore:
    pass


@dataclass(frozen=True)
class Offered:
    cards: Cards


@dataclass(frozen=True)
class Accepted:
    pass


@dataclass(frozen=True)
class Doubted:
    """A doubt, and the hidden share that it turned over."""

    kept: Cards


@dataclass(frozen=True)
class PilesTurned:
    """H14: for each seat, the scored cards that had never been shown."""

    unshown: tuple[Cards, ...]


PublicEvent = Shown | CalledOneMore | Offered | Accepted | Doubted | PilesTurned
Event = PublicEvent | Drew
