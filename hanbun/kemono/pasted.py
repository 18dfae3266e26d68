"""Mends a pasted record, in which a card's name may hold a space, a comma or a `#`."""

import csv
import re
from collections.abc import Collection, Sequence
from contextlib import suppress
from functools import partial

from hanbun.core.notation import Line
from hanbun.core.text import fold
from hanbun.kemono.faces import KINDS, PILES
from hanbun.records import pasted

NAMING = ("buy", *KINDS)
_EVENTS = (*NAMING, "bid", "bids", "pass", "done")
# A `card:` line as far as the end of its name.
_CARD = re.compile(r'.*?[,，、] ?(?:"(?P<quoted>(?:[^"]|"")*)"|(?P<bare>[^,，、]*))')
_FIRST_MOVE = re.compile(r"(pass|done|bid ?[0-9][^,]*?|buy .*?) ?(#.*)?")
# How many `#` a comment may hold, on a line whose names hold some too.
_MAX_HASHES = 10


def mend(lines: Sequence[Line]) -> list[Line]:
    names = {_card_name(line.text) for line in lines if pasted.key_of(line.text) == "card"}
    whole = pasted.unwrapped(lines, _continues, partial(_joint, "\n".join(names)))
    return [Line(line.number, _uncommented(line.text, names)) for line in whole]


def _comparable(name: str) -> str:
    return fold(name).lstrip("'")


def _card_name(text: str) -> str:
    match = _CARD.match(text)
    return _comparable(match["bare"] or (match["quoted"] or "").replace('""', '"')) if match else ""


def _continues(opening: str, before: str, line: str) -> bool:
    if pasted.key_of(opening) in PILES:
        return not re.match("[a-z_ -]+:", fold(line)) and not _FIRST_MOVE.fullmatch(fold(line))
    return pasted.continues_position(opening, before, line, _EVENTS)


def _joint(every_name: str, opening: str, before: str, after: str) -> str:
    """A pile breaks at a space in a name or, where it has none, anywhere."""
    if pasted.key_of(opening) not in PILES:
        return pasted.between_words(opening, before, after)
    tail, head = re.split('[,，、:："]', before)[-1], re.split('[,，、:："]', after)[0]
    at_mark = not tail.strip() or not head
    around = f"{before[-1]} {head or after[0]}" if at_mark else f"{tail} {head}"
    return " " if fold(around) in every_name else ""


def _uncommented(text: str, names: Collection[str]) -> str:
    """A `#` starts a comment, unless it is part of a player's or a card's name."""
    key = pasted.key_of(text)
    card = _CARD.match(text) if key == "card" else None
    ends = [mark.start() for mark in pasted.HASH.finditer(text, card.end() if card else 0)]
    if key == "name" or not ends:
        return text
    for end in [len(text), *reversed(ends[-_MAX_HASHES:])]:
        named = _names_in(text[:end], key)
        if named and all(_comparable(name) in names for name in named):
            return text[:end].strip()
    return text[: ends[0]].strip()


def _names_in(text: str, key: str | None) -> list[str]:
    if key in PILES:
        with suppress(csv.Error):
            separator = next((mark for mark in ",，、" if mark in text), ",")
            cells = csv.reader([pasted.value_of(text)], delimiter=separator, skipinitialspace=True)
            return next(cells)
    word, _, name = text.partition(" ")
    return [name] if fold(word) in NAMING else []
