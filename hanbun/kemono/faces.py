"""Cards named by their faces alone: a coin `3`, a red card `4x3`, a blue card `5+x2`."""

import re
from collections.abc import Iterable

from hanbun.core import checks
from hanbun.core.text import fold
from hanbun.errors import ImpossibleCardsError
from hanbun.kemono.card_file import MAX_LOT
from hanbun.kemono.cards import Blue, Card, Coin, Red, Value

KINDS: dict[str, type[Card]] = {"coin": Coin, "red": Red, "blue": Blue}
PILES = ("reds", "blues", "coins")


def face_of(card: Card) -> str:
    match card:
        case Coin():
            return str(card.points)
        case Red():
            return f"{card.minimum}x{card.coins}"
        case Blue():
            return f"{card.value}x{card.price}"


def read_face(kind: type[Card], text: str) -> Card:
    """A card of a box that was never entered. Its face is its name."""
    match = re.fullmatch(r"([0-9]{1,3})(\+?)(?:[x×]([0-9]{1,3}))?", fold(text).replace(" ", ""))
    card: Card | None = None
    if match:
        number, plus, count = int(match[1]), bool(match[2]), match[3]
        if kind is Coin and not plus and not count:
            card = Coin(number, "")
        elif kind is Red and not plus and count and int(count) <= MAX_LOT:
            card = Red(number, int(count), "")
        elif kind is Blue and count:
            card = Blue(int(count), Value(number, plus), "")
    if card is None:
        raise ImpossibleCardsError("no-such-face", "K1", given=checks.quoted(text))
    return card._replace(name=face_of(card))


def with_face(cards: Iterable[Card], like: Card) -> Card:
    face = face_of(like)
    for card in cards:
        if face_of(card) == face:
            return card
    raise ImpossibleCardsError("none-left", "K1", name=face)
