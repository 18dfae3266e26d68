"""A record's lines, freed of what mail programs, chats and comments put around them."""

import csv
import re
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress

from hanbun.core.notation import Line
from hanbun.core.text import fold, tidy, without_fences

_HASH = re.compile("[#＃]")
_SEPARATOR = "[,，、]"
# A `card:` line as far as the end of its name.
_CARD = re.compile(rf'.*?{_SEPARATOR} ?(?:"(?P<quoted>(?:[^"]|"")*)"|(?P<bare>[^,，、]*))')
_PILES = ("reds", "blues", "coins")
_NAMING = ("buy", "red", "blue", "coin")
_FIRST_MOVE = re.compile(r"(pass|done|bid ?[0-9][^,]*?|buy .*?) ?(#.*)?")
_EVENT = re.compile(
    r"(show|draw|one|accept|offer|doubt|crosswise|piles|scores|position"
    r"|red|coin|blue|bids?|pass|buy|done)(?![\w-])"
)
# How many `#` a comment may hold, on a line whose names hold some too.
_MAX_HASHES = 10


def unquoted_lines(text: str) -> list[Line]:
    """The lines that hold something, without a reply's `>` marks."""
    raw = without_fences(text).split("\n")
    lines = (Line(number, tidy(line).lstrip(">＞ ")) for number, line in enumerate(raw, 1))
    return [line for line in lines if line.text and not _HASH.match(line.text)]


def mended(lines: Sequence[Line]) -> list[Line]:
    """Wrapped lines joined again, and trailing comments cut off."""
    names = {_card_name(line.text) for line in lines if key_of(line.text) == "card"}
    return [Line(line.number, _uncommented(line.text, names)) for line in _unwrapped(lines, names)]


def key_of(text: str) -> str | None:
    """The key of a `key: value` line."""
    key, *value = re.split("[:：]", text, maxsplit=1)
    key = re.sub("[ -]", "_", fold(key))
    # A card's name or a comment may hold a colon, so a line of play can look like a header line.
    plays = "#" in key or key.startswith(tuple(f"{word}_" for word in _NAMING))
    return key if value and not plays else None


def value_of(text: str) -> str:
    return re.split("[:：]", text, maxsplit=1)[1].strip()


def _comparable(name: str) -> str:
    return fold(name).lstrip("'")


def _card_name(text: str) -> str:
    match = _CARD.match(text)
    return _comparable(match["bare"] or (match["quoted"] or "").replace('""', '"')) if match else ""


def _unwrapped(lines: Sequence[Line], names: Collection[str]) -> Iterator[Line]:
    every_name = "\n".join(names)
    runs: list[list[Line]] = []
    for line in lines:
        if runs and _continues(runs[-1], line):
            runs[-1].append(line)
        else:
            runs.append([line])
    for first, *rest in runs:
        in_pile, parts = key_of(first.text) in _PILES, [first.text]
        for line in rest:
            joint = _joint_in_pile(parts[-1], line.text, every_name) if in_pile else " "
            parts += ["" if _ends_in_hyphen(parts[-1]) and not in_pile else joint, line.text]
        yield Line(first.number, "".join(parts))


def _continues(run: Sequence[Line], line: Line) -> bool:
    """Whether `line` goes on with one of the few lines that are long enough to be wrapped."""
    if line.number != run[-1].number + 1:
        return False
    opening, before = run[0].text[:20], run[-1].text
    key, folded = key_of(opening), fold(line.text)
    if key in _PILES:
        return not re.match("[a-z_ -]+:", folded) and not _FIRST_MOVE.fullmatch(folded)
    if _HASH.search(before):
        return False
    if key == "deck":
        return folded[:1].isdecimal()
    if fold(opening).startswith("piles"):
        return bool(re.match("[0-9/-]", folded))
    if fold(opening).startswith("position"):
        return _ends_in_hyphen(before) or not _EVENT.match(folded)
    return False


def _ends_in_hyphen(text: str) -> bool:
    return bool(re.fullmatch("[a-z]-", fold(text[-2:])))


def _joint_in_pile(before: str, after: str, every_name: str) -> str:
    """A pile breaks at a space in a name or, where it has none, anywhere."""
    tail, head = re.split('[,，、:："]', before)[-1], re.split('[,，、:："]', after)[0]
    at_mark = not tail.strip() or not head
    around = f"{before[-1]} {head or after[0]}" if at_mark else f"{tail} {head}"
    return " " if fold(around) in every_name else ""


def _uncommented(text: str, names: Collection[str]) -> str:
    """A `#` starts a comment, unless it is part of a player's or a card's name."""
    key = key_of(text)
    if key == "name":
        return text
    card = _CARD.match(text) if key == "card" else None
    ends = [mark.start() for mark in _HASH.finditer(text, card.end() if card else 0)]
    if not ends:
        return text
    for end in [len(text), *reversed(ends[-_MAX_HASHES:])]:
        named = _names_in(text[:end], key)
        if named and all(_comparable(name) in names for name in named):
            return text[:end].strip()
    return text[: ends[0]].strip()


def _names_in(text: str, key: str | None) -> list[str]:
    if key in _PILES:
        with suppress(csv.Error):
            separator = next((mark for mark in ",，、" if mark in text), ",")
            return next(csv.reader([value_of(text)], delimiter=separator, skipinitialspace=True))
    word, _, name = text.partition(" ")
    return [name] if fold(word) in _NAMING else []
