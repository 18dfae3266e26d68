"""The deck. A card is its value, and a hand or share is an ascending tuple."""

from collections.abc import Iterable

from hanbun.core import checks
from hanbun.errors import ImpossibleCardsError

Cards = tuple[int, ...]

COPIES = {0: 4, 1: 8, 2: 12, 3: 12, 4: 12, 5: 8, 6: 8, 7: 4, 8: 4, 11: 4}
DECK: Cards = tuple(value for value, copies in COPIES.items() for _ in range(copies))


def ascending(cards: Iterable[int]) -> Cards:
    return tuple(sorted(cards))


def read_cards(given: object, name: str) -> Cards:
    """A caller's list of card values, checked, in its own order."""
    cards = []
    for item in checks.items_of(given, name):
        card = checks.as_int(item)
        if card is None or card not in COPIES:
            raise ImpossibleCardsError("no-such-value", "H1", given=checks.quoted(item))
        cards.append(card)
    return tuple(cards)


def remaining(seen: Iterable[int]) -> dict[int, int]:
    """The copies of each value that are not among `seen`. Refuses one copy too many."""
    pool = dict(COPIES)
    for card in seen:
        if card not in pool:
            raise ImpossibleCardsError("no-such-value", "H1", given=checks.quoted(card))
        if not pool[card]:
            raise ImpossibleCardsError("all-seen", "H1", card=card, copies=COPIES[card])
        pool[card] -= 1
    return pool
