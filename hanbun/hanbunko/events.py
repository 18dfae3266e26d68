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


@dataclass(frozen=True)
class ScoresCounted:
    """H14: each seat's final points, as a real table added them up. They overrule the count."""

    scores: tuple[int, ...]


@dataclass(frozen=True)
class CrosswiseUp:
    """H10: the crosswise cards were seen, whatever the count of the deck says."""


@dataclass(frozen=True)
class PositionSet:
    """The table as found at the start of a turn, before the elder draws.

    For each seat, `points` is what is known of its pile, and `unseen` counts its other cards.
    If turns were `missed`, the piles may hold more than that, and the deck less.
    """

    elder: int
    younger: int
    deck: int
    carried: Cards
    points: tuple[int, ...]
    unseen: tuple[int, ...]
    gone: Cards
    missed: bool = False


PublicEvent = (
    Shown
    | CalledOneMore
    | Offered
    | Accepted
    | Doubted
    | PilesTurned
    | ScoresCounted
    | CrosswiseUp
    | PositionSet
)
Event = PublicEvent | Drew
