"""The faces in one box."""

from __future__ import annotations

import os
import warnings
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path

from hanbun.core import checks
from hanbun.core.counting import without
from hanbun.core.display import Grid, Part, Presentable
from hanbun.core.text import MAX_BYTES
from hanbun.errors import CardFileError, ImpossibleCardsError
from hanbun.kemono import card_file
from hanbun.kemono.cards import BUNS, Blue, Card, Coin, Red, Value, worth
from hanbun.wording import Words


@dataclass(frozen=True)
class CardSet(Presentable):
    """Every physical card but the buns, in a fixed order, so that equal sets compare equal."""

    coins: tuple[Coin, ...]
    reds: tuple[Red, ...]
    blues: tuple[Blue, ...]

    @classmethod
    def of(cls, cards: Iterable[Card]) -> CardSet:
        """A card set from its cards, such as changed copies of those of another set.

        Args:
            cards: Every physical coin, red card and blue card, in any order.

        Returns:
            The card set.

        Raises:
            CardFileError: If there is no coin, or fewer than two red cards.
        """
        cards = list(cards)
        coins = sorted(card for card in cards if isinstance(card, Coin))
        reds = sorted(card for card in cards if isinstance(card, Red))
        blues = sorted(card for card in cards if isinstance(card, Blue))
        if not coins:
            raise CardFileError("no-coins", "K1")
        if len(reds) < 2:
            raise CardFileError("too-few-reds", "K2")
        return cls(tuple(coins), tuple(reds), tuple(blues))

    @classmethod
    def read(cls, path: str | os.PathLike[str], encoding: str | None = None) -> CardSet:
        """Read a card file (`docs/formats.md`).

        It warns of each column or row that is left out because it isn't understood.

        Args:
            path: Where the file is.
            encoding: That of the file, where it can't be told.

        Returns:
            The card set.

        Raises:
            CardFileError: If it can't be read, or is no card set. The message names the row and the
                cause.
        """
        if not isinstance(path, str | os.PathLike):
            raise CardFileError("no-file", path=checks.quoted(path), reason="not a path")
        try:
            with Path(path).open("rb") as file:
                data = file.read(MAX_BYTES + 1)
        except (OSError, ValueError) as error:
            reason = getattr(error, "strerror", None) or str(error)
            raise CardFileError("no-file", path=os.fspath(path), reason=reason) from error
        return cls._parsed(data, encoding)

    @classmethod
    def parse(cls, text: str) -> CardSet:
        """Like `read`, for a card file's text.

        Args:
            text: CSV, or a Markdown table.

        Returns:
            The card set.

        Raises:
            CardFileError: If it can't be read, or is no card set. The message names the row and the
                cause.
        """
        if not isinstance(text, str):
            raise CardFileError("type", name="text", wanted="str", given=checks.quoted(text))
        return cls._parsed(text, None)

    @classmethod
    def _parsed(cls, data: str | bytes, encoding: str | None) -> CardSet:
        cards, notices = card_file.read(data, encoding)
        for notice in notices:
            warnings.warn(Words().say(notice), stacklevel=3)
        return cls.of(cards)

    @property
    def entered(self) -> bool:
        """Whether the faces are known before they turn up."""
        return self != UNENTERED

    def pile(self, kind: type) -> tuple[Card, ...]:
        return self.coins if kind is Coin else self.reds if kind is Red else self.blues

    @property
    def richest_lot(self) -> int:
        return worth(self.coins[::-1][: max(red.coins for red in self.reds)])

    def coins_besides(self, points: Iterable[int]) -> tuple[Coin, ...]:
        """The coins left once coins of these worths have turned up."""
        left = list(self.coins)
        for value in points:
            coin = next((coin for coin in left if coin.points == value), None)
            if coin is None:
                raise ImpossibleCardsError("no-coin-left", "K1", points=value)
            left.remove(coin)
        return tuple(left)

    @property
    def every(self) -> tuple[Card, ...]:
        return (*self.coins, *self.reds, *self.blues)

    def check_hands(self, hands: Iterable[Iterable[Value]]) -> None:
        """K1: whatever the hands hold beyond a set of buns each must be this set's blue cards."""
        bought = [value for hand in hands for value in without(hand, BUNS)]
        blues = [blue.value for blue in self.blues] if self.entered else bought[: len(self.blues)]
        if extra := without(bought, blues):
            raise ImpossibleCardsError("no-blue-left", "K1", value=extra[0])

    def _parts(self, words: Words) -> Sequence[Part]:
        def grid(cards: Iterable[Card], *head: str) -> Grid:
            copies = Counter(cards).items()
            rows = [[card.name, *map(str, card[:-1]), str(count)] for card, count in copies]
            return Grid([words(f"kemono.shown.{key}") for key in (*head, "copies")], rows)

        if not self.entered:
            return [words("kemono.shown.unentered")]
        grids = [
            grid(self.coins, "coin", "points"),
            grid(self.reds, "red", "minimum", "lays"),
            grid(self.blues, "blue", "price", "bid"),
        ]
        notice = [words("kemono.stand-in")] if self == stand_in() else []
        return [*notice, *(grid for grid in grids if grid.rows)]


# K1: a real box, whose faces are learnt as they turn up. No card file can name a card "".
UNENTERED = CardSet((Coin(0, ""),) * 21, (Red(0, 0, ""),) * 9, (Blue(0, Value(0), ""),) * 6)


@lru_cache(maxsize=8)
def from_text(text: str | bytes) -> CardSet:
    return CardSet.of(card_file.read_rows(text))


@cache
def stand_in() -> CardSet:
    """Made-up faces, since the rule sheet gives none."""
    return CardSet.read(Path(__file__).with_name("stand-in-cards.csv"), encoding="utf-8")
