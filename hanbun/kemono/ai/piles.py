"""What a seat can expect of the cards that have yet to turn up."""

from collections.abc import Sequence
from statistics import fmean, pvariance
from typing import TypeVar

from hanbun.kemono.ai import features
from hanbun.kemono.ai.bid_codes import NO_BID, code
from hanbun.kemono.ai.features import HORIZON, LOTS, Offer, Outlook, Shop
from hanbun.kemono.cards import BUNS, Blue, CardT, Coin, Red, worth
from hanbun.kemono.rules import MARKET_SIZE
from hanbun.kemono.view import View

T = TypeVar("T")
_NOTHING = Offer(NO_BID, 0, 0)


def spread(items: Sequence[T], most: int) -> list[T]:
    """At most so many, evenly from the first to the last."""
    count = min(len(items), most)
    return [items[place * (len(items) - 1) // max(count - 1, 1)] for place in range(count)]


def _to_come(view: View, kind: type[CardT]) -> Sequence[CardT]:
    """In a box that was never entered, the cards to come are taken to be like those seen."""
    if view.cards.entered:
        return view.unseen(kind)
    return [card for card in view.seen() if isinstance(card, kind)]


def typical_lot(view: View) -> float:
    reds = view.cards.reds if view.cards.entered else _to_come(view, Red)
    coins = view.cards.coins if view.cards.entered else _to_come(view, Coin)
    total = sum(red.coins for red in reds) * worth(coins)
    return total / len(reds) / len(coins) if total else 1


def lots_to_come(view: View) -> int:
    """After this one. K3: once the coins have run out, there is nothing more to win."""
    table = view.table
    return table.rounds - table.round.number - 1 if table.coins_left else 0


def outlook(view: View) -> Outlook:
    """From the end of this round."""
    table = view.table
    reds: list[tuple[int, float]] = [(red.minimum, red.coins) for red in _to_come(view, Red)]
    if not view.cards.entered:
        # A few red cards say little of the rest, which share out the coins that are left.
        reds += [(bun.number, table.coins_left / (table.reds_left + 1)) for bun in BUNS]
    reds = spread(sorted(reds), LOTS)
    points = [float(coin.points) for coin in _to_come(view, Coin)] or [1.0]
    return features.outlook(
        [(1 / len(reds), minimum, coins) for minimum, coins in reds],
        (table.coins_left, fmean(points), pvariance(points)),
        min(max(lots_to_come(view), 1), HORIZON),
        table.rules.ties == "nobody",
    )


def shops(view: View, ahead: Outlook) -> list[Shop]:
    """For each bit mask of the market's cards: the shop once they are sold.

    The middle one of the unseen blue cards stands for whichever takes a sold card's place.
    """

    def offer(card: Blue) -> Offer:
        return Offer(code(card.value), features.reach(ahead, code(card.value)), card.price)

    def ranked(offers: Sequence[Offer]) -> list[Offer]:
        return sorted(offers, key=lambda offer: (-offer.card, offer.price))

    pile = sorted(_to_come(view, Blue), key=lambda card: (-code(card.value), card.price))
    hidden = [offer(pile[len(pile) // 2]), offer(pile[0])] if pile else [_NOTHING] * 2

    def without(sold: int) -> Shop:
        kept = [offer(card) for at, card in enumerate(view.table.market) if not sold >> at & 1]
        refills = min(sold.bit_count(), view.table.blues_left)
        high, low, *_ = ranked([*kept, *hidden[:1] * refills, _NOTHING, _NOTHING])
        unseen = view.table.blues_left - refills
        middle, best = hidden if unseen else [_NOTHING] * 2
        return Shop(high, low, middle, best, unseen)

    return [without(sold) for sold in range(2**MARKET_SIZE)]
