"""The deck. A card is its value, and a hand or share is an ascending tuple."""

from __future__ import annotations

import re
from collections.abc import ItemsView, Iterable, Iterator, Mapping

from hanbun.core import checks
from hanbun.core.notation import words_of
from hanbun.errors import ImpossibleCardsError, SetupError

Cards = tuple[int, ...]

# What any deck must keep to. A card's face has room for two digits, and a keypad for twelve keys.
VALUES = range(100)
MOST_VALUES = 12
DECK_SIZES = range(20, 201)


class Copies(Mapping[int, int]):
    """A whole deck: the copies of each value, ascending. `str` gives it as `1x20 2x20 7x8`."""

    def __init__(self, given: object) -> None:
        if not isinstance(given, Mapping):
            raise checks.wrong_type(given, "dict", "copies")
        counts = {}
        for card, copies in given.items():
            value = checks.number_in(card, VALUES, "card-value", "H1")
            counts[value] = checks.number_in(copies, range(DECK_SIZES.stop), "copies", "H1")
        self._counts = {card: copies for card, copies in sorted(counts.items()) if copies}
        if len(self) > MOST_VALUES:
            raise SetupError("too-many-values", "H1", most=MOST_VALUES, given=len(self))
        checks.number_in(sum(counts.values()), DECK_SIZES, "deck", "H1")
        self.deck: Cards = tuple(card for card, copies in self.items() for _ in range(copies))
        self.worth = sum(self.deck)
        if not self.worth:
            raise SetupError("worthless-deck", "H14")
        self._hash = hash(self.deck)

    @classmethod
    def from_text(cls, text: str) -> Copies:
        counts: dict[int, int] = {}
        for word in words_of(text):
            if not (match := re.fullmatch("([0-9]{1,6})[x×]([0-9]{1,6})", word)):
                raise SetupError("unreadable-copies", "H1", given=checks.quoted(word))
            card, copies = map(int, match.groups())
            if card in counts:
                raise SetupError("value-twice", "H1", card=card)
            counts[card] = copies
        return cls(counts)

    def __getitem__(self, card: int) -> int:
        return self._counts[card]

    def __iter__(self) -> Iterator[int]:
        return iter(self._counts)

    def __len__(self) -> int:
        return len(self._counts)

    def items(self) -> ItemsView[int, int]:
        return self._counts.items()

    def __hash__(self) -> int:
        return self._hash

    def __repr__(self) -> str:
        return repr(self._counts)

    def __str__(self) -> str:
        return " ".join(f"{card}x{copies}" for card, copies in self.items())

    def read(self, given: object, name: str) -> Cards:
        """A caller's list of card values, checked, in its own order."""
        cards = []
        for item in checks.items_of(given, name):
            card = checks.as_int(item)
            if card is None or card not in self._counts:
                raise self._lacking(item)
            cards.append(card)
        return tuple(cards)

    def remaining(self, seen: Iterable[int]) -> dict[int, int]:
        """The copies of each value that are not among `seen`. Refuses one copy too many."""
        pool = self._counts.copy()
        for card in seen:
            if card not in pool:
                raise self._lacking(card)
            if not pool[card]:
                raise ImpossibleCardsError("all-seen", "H1", card=card, copies=self[card])
            pool[card] -= 1
        return pool

    def _lacking(self, card: object) -> ImpossibleCardsError:
        given = checks.quoted(card)
        return ImpossibleCardsError("no-such-value", "H1", given=given, values=tuple(self))


# The box as it is sold. A game goes by the copies in its rules.
COPIES = Copies({0: 4, 1: 8, 2: 12, 3: 12, 4: 12, 5: 8, 6: 8, 7: 4, 8: 4, 11: 4})
DECK = COPIES.deck


def ascending(cards: Iterable[int]) -> Cards:
    return tuple(sorted(cards))
