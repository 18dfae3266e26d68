"""A record's lines, freed of what mail programs, chats and comments put around them."""

import re
from collections.abc import Callable, Iterable, Iterator

from hanbun.core.notation import Line
from hanbun.core.text import fold, tidy, without_fences

HASH = re.compile("[#＃]")
# Whether a line goes on with a wrapped one. It is given how that one opens, its latest part, and
# the line.
Continues = Callable[[str, str, str], bool]
# What a wrap took out, given how the line opens and the parts on either side.
Joint = Callable[[str, str, str], str]
_OPENING = 20


def unquoted_lines(text: str) -> list[Line]:
    """The lines that hold something, without a reply's `>` marks."""
    raw = without_fences(text).split("\n")
    lines = (Line(number, tidy(line).lstrip(">＞ ")) for number, line in enumerate(raw, 1))
    return [line for line in lines if line.text and not HASH.match(line.text)]


def key_of(text: str) -> str | None:
    """The key of a `key: value` line. A colon in a comment doesn't make one."""
    key, *value = re.split("[:：]", text, maxsplit=1)
    key = re.sub("[ -]", "_", fold(key))
    return key if value and "#" not in key else None


def value_of(text: str) -> str:
    return re.split("[:：]", text, maxsplit=1)[1].strip()


def uncommented(line: Line) -> Line:
    """A `#` starts a comment, unless it is part of a player's name."""
    if key_of(line.text) == "name":
        return line
    return Line(line.number, HASH.split(line.text, maxsplit=1)[0].strip())


def between_words(opening: str, before: str, after: str) -> str:
    return "" if _ends_in_hyphen(before) else " "


def unwrapped(
    lines: Iterable[Line], continues: Continues, joint: Joint = between_words
) -> Iterator[Line]:
    runs: list[list[Line]] = []
    for line in lines:
        follows = runs and line.number == runs[-1][-1].number + 1
        if follows and continues(runs[-1][0].text[:_OPENING], runs[-1][-1].text, line.text):
            runs[-1].append(line)
        else:
            runs.append([line])
    for first, *rest in runs:
        parts = [first.text]
        for line in rest:
            parts += [joint(first.text[:_OPENING], parts[-1], line.text), line.text]
        yield Line(first.number, "".join(parts))


def continues_position(opening: str, before: str, line: str, events: Iterable[str]) -> bool:
    """A `position` line goes on until a line opens with one of the words in `events`."""
    if not fold(opening).startswith("position") or HASH.search(before):
        return False
    word = re.split(r"[^\w-]", fold(line), maxsplit=1)[0]
    return _ends_in_hyphen(before) or word not in ("position", *events)


def _ends_in_hyphen(text: str) -> bool:
    return bool(re.fullmatch("[a-z]-", fold(text[-2:])))
