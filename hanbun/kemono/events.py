"""What can be seen to happen at the table."""

from dataclasses import dataclass

from hanbun.kemono.cards import Blue, Card, Coin, Value


@dataclass(frozen=True)
class Turned:
    """A red card, a coin or a blue card came off its pile."""

    card: Card


@dataclass(frozen=True)
class BidPlaced:
    """A card went face down. Only its bidder sees the value; for the others it is `None`."""

    seat: int
    value: Value | None = None


@dataclass(frozen=True)
class Passed:
    pass


@dataclass(frozen=True)
class Bought:
    name: str


@dataclass(frozen=True)
class DoneBuying:
    pass


@dataclass(frozen=True)
class BidsShown:
    """Each seat's bid, or `None` where it made none."""

    bids: tuple[Value | None, ...]


@dataclass(frozen=True)
class PositionSet:
    """The table as found at the start of a round. `gone` is the other cards seen so far."""

    round: int
    hands: tuple[tuple[Value, ...], ...]
    purses: tuple[tuple[Coin, ...], ...]
    market: tuple[Blue, ...]
    coins_left: int
    blues_left: int
    gone: tuple[Card, ...]

    @property
    def seen(self) -> tuple[Card, ...]:
        return (*(coin for purse in self.purses for coin in purse), *self.market, *self.gone)


Event = Turned | BidPlaced | Passed | Bought | DoneBuying | BidsShown | PositionSet
