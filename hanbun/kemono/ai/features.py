"""Describes two seats between rounds by what their cards do, so that one network serves any set.

Training passes a numpy array in place of each number, so there is only arithmetic here: no branch
on a value, and no `min` or `max`. Bids are the whole numbers of `bid_codes`.
"""

from collections.abc import Sequence
from typing import NamedTuple

# How many of a hand's best cards are looked at.
BEST = 6
# The most red cards that stand for those unseen, and the most lots that are looked ahead to.
LOTS, HORIZON = 12, 10


class Lot(NamedTuple):
    """One red card that may turn up next, and the points that it would lay."""

    chance: float
    least_bid: float
    mean: float
    # The width of an even spread of points that has the lot's variance.
    width: float


class Outlook(NamedTuple):
    """What is still to be won."""

    lots: Sequence[Lot]
    left: float
    # In points: an average coin, an average lot, and how far a lead may yet swing.
    coin: float
    typical: float
    swing: float
    features: Sequence[float]


class Standing(NamedTuple):
    """A seat. `cards` are its `BEST`, the highest first, filled up with `NO_BID`."""

    cards: Sequence[float]
    reaches: Sequence[float]
    points: float
    coins: float
    cheapest_coin: float


class Offer(NamedTuple):
    """A blue card, or `NO_BID` at no price where there is none."""

    card: float
    reach: float
    price: float


class Shop(NamedTuple):
    """The market with its higher card first, and the middle and the best of the unseen cards."""

    high: Offer
    low: Offer
    middle: Offer
    best: Offer
    unseen: float


def _least(a: float, b: float) -> float:
    return (a + b - abs(a - b)) / 2


def _share(x: float) -> float:
    """Cut off at 0 and at 1."""
    return (abs(x) - abs(x - 1) + 1) / 2


def _squashed(x: float) -> float:
    return x / (1 + abs(x))


def outlook(
    reds: Sequence[tuple[float, float, float]],
    pile: tuple[float, float, float],
    left: float,
    ties_void_all: float,
) -> Outlook:
    """With `left` lots to come, which is at least one.

    A red card is its chance, its minimum and its coins. The `pile` of coins is their number, and
    the mean and variance of their points.
    """
    coins, coin, variance = pile
    coin, lots = coin + 1e-6, []
    for chance, minimum, wanted in reds:
        laid = _least(wanted, coins)
        spread = laid * variance * abs(coins - laid) / (abs(coins - 1) + 1e-6)
        lots.append(Lot(chance, 2 * minimum, laid * coin, abs(12 * spread) ** 0.5 + coin / 4))
    typical = sum(lot.chance * lot.mean for lot in lots) + 1e-6
    uneven = sum(lot.chance * (lot.mean / typical - 1) ** 2 for lot in lots) ** 0.5
    # The coins may run out before the red cards do.
    filled = _least(left, coins * coin / typical) + 1e-3
    features = [
        *(left == count for count in (1, 2, 3, 4)),
        left / 5 - 1,
        filled / left,
        _squashed(filled / 2),
        2 * _squashed(uneven),
        2 * _squashed(coin / typical),
        _squashed(abs(variance) ** 0.5 / coin),
        left * sum(lot.chance**2 for lot in lots),
        ties_void_all,
    ]
    return Outlook(lots, left, coin, typical, typical * filled**0.5, features)


def reach(ahead: Outlook, card: float) -> float:
    """The share of the points to come whose minimum a card meets."""
    met = sum((card >= lot.least_bid) * lot.chance * lot.mean for lot in ahead.lots)
    return met / ahead.typical


def compare(
    ahead: Outlook, shop: Shop, a: Standing, b: Standing, third: float, places: tuple[int, int, int]
) -> list[float]:
    """`third` is the best card that any other seat holds.

    `places` are the turns of `a` and of `b` in the next round, and the number of players.
    """
    *turns, players = places
    return [
        *ahead.features,
        *((ahead.left - 1) % players == turn for turn in turns),
        *(ahead.left * 0 + turn / players for turn in turns),
        *_race(ahead, a, b),
        *_order(a, b),
        *_means(ahead, a),
        *_means(ahead, b),
        *_bargain(ahead, shop.high, a, b),
        *_bargain(ahead, shop.low, a, b),
        _squashed(shop.unseen),
        shop.middle.reach,
        _squashed(shop.middle.price),
        *(_edge(offer, seat, 0) for offer in (shop.middle, shop.best) for seat in (a, b)),
        *(_beside(third, a) + _beside(third, b) if players > 2 else ()),
    ]


def _race(ahead: Outlook, a: Standing, b: Standing) -> list[float]:
    """The lead, and the chance that the next lot overturns it."""
    lead = a.points - b.points
    gap, side = abs(lead), (lead > 0) * 1.0 - (lead < 0) * 1.0
    chaser = (lead > 0) * b.cards[0] + (lead < 0) * a.cards[0]
    higher = (a.cards[0] > b.cards[0]) * 1.0 - (a.cards[0] < b.cards[0]) * 1.0
    top = a.cards[0] + b.cards[0] - _least(a.cards[0], b.cards[0])
    enough = within_reach = taken = 0.0
    for lot in ahead.lots:
        overturns = lot.chance * _share(0.5 + (lot.mean - gap) / lot.width)
        enough = enough + overturns
        within_reach = within_reach + overturns * (chaser >= lot.least_bid)
        taken = taken + lot.chance * (top >= lot.least_bid)
    # How the game would end if that lot were the last, and each seat bid its best card.
    if_last = side * (1 - 2 * within_reach * (side * higher < 0)) + (lead == 0) * higher * taken
    return [
        side,
        _squashed(lead / ahead.coin),
        4 * _squashed(lead / ahead.swing / 3),
        2 * _squashed(lead / ahead.typical / ahead.left),
        side * enough,
        side * within_reach,
        if_last,
        if_last * (ahead.left == 1) * 2,
    ]


def _order(a: Standing, b: Standing) -> list[float]:
    """Which of two cards is higher, as far as that one can win anything."""
    ranks = [(k, k) for k in range(BEST)] + [(0, 1), (1, 0), (1, 2), (2, 1), (2, 3), (3, 2)]
    return [
        *(
            (a.cards[i] > b.cards[j]) * a.reaches[i] - (a.cards[i] < b.cards[j]) * b.reaches[j]
            for i, j in (*ranks, (0, 2), (2, 0))
        ),
        *((a.cards[k] == b.cards[k]) * a.reaches[k] for k in range(2)),
    ]


def _means(ahead: Outlook, seat: Standing) -> list[float]:
    """What a seat has to bid with and to pay with."""
    held = sum((card >= 0) * 1.0 for card in seat.cards)
    return [
        *seat.reaches,
        held / BEST,
        _least(held / ahead.left, 1),
        _squashed(seat.coins / 2),
        _squashed(seat.cheapest_coin / ahead.coin),
    ]


def _beside(third: float, seat: Standing) -> list[float]:
    """Whether a third seat's best card would void a seat's best two, or lose to them."""
    best = zip(seat.cards[:2], seat.reaches, strict=False)
    return [reach * test for card, reach in best for test in (card == third, card > third)]


def _edge(offer: Offer, seat: Standing, rank: int) -> float:
    return offer.reach * ((offer.card > seat.cards[rank]) + (offer.card >= seat.cards[rank]) * 1.0)


def _bargain(ahead: Outlook, offer: Offer, a: Standing, b: Standing) -> list[float]:
    """What a purchase would cost, and add to either hand."""
    features = [offer.reach, 2 * _squashed(offer.price * ahead.coin / ahead.typical)]
    for seat in (a, b):
        affords = (seat.coins >= offer.price) * offer.reach
        features += [affords, _edge(offer, seat, 0) / 2, _edge(offer, seat, 1) / 2]
    return features
