"""The metal in which a coin is drawn."""

from typing import Literal

from hanbun.kemono.card_set import CardSet, stand_in

Metal = Literal["bronze", "silver", "gold"]


def metal(points: int, cards: CardSet | None = None) -> Metal:
    """A set's cheapest coins are bronze, its dearest gold and the rest silver, by any name.

    A box whose faces aren't known is judged by the stand-in set.
    """
    worths = [coin.points for coin in (cards if cards and cards.entered else stand_in()).coins]
    return "bronze" if points <= min(worths) else "gold" if points >= max(worths) else "silver"
