"""The faces in one box."""

from __future__ import annotations

import os
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from hanbun import checks
from hanbun.errors import CardFileError
from hanbun.kemono.card_file import read_rows
from hanbun.kemono.cards import Blue, Card, Coin, Red
from hanbun.text import MAX_BYTES


@dataclass(frozen=True)
class CardSet:
    """Every physical card but the buns, in a fixed order, so that equal sets compare equal."""

    coins: tuple[Coin, ...]
    reds: tuple[Red, ...]
    blues: tuple[Blue, ...]

    @classmethod
    def of(cls, cards: Iterable[Card]) -> CardSet:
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
    def read(cls, path: str | os.PathLike[str]) -> CardSet:
        """Read a card file. `docs/formats.md` describes it."""
        if not isinstance(path, str | os.PathLike):
            raise CardFileError("no-file", path=checks.quoted(path), reason="not a path")
        try:
            with Path(path).open("rb") as file:
                data = file.read(MAX_BYTES + 1)
        except (OSError, ValueError) as error:
            reason = getattr(error, "strerror", None) or str(error)
            raise CardFileError("no-file", path=os.fspath(path), reason=reason) from error
        return cls.of(read_rows(data))


@cache
def stand_in() -> CardSet:
    """Made-up faces, since the rule sheet gives none."""
    return CardSet.read(Path(__file__).with_name("stand-in-cards.csv"))
