"""What each game reads its lines of a record with. `docs/formats.md` describes the format."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

from hanbun.core import checks
from hanbun.core.switches import Switch
from hanbun.core.text import fold
from hanbun.errors import HanbunError, RecordError, SetupError

# A position's fields by name, each a list of words.
Fields = Mapping[str, Sequence[str]]


@dataclass(frozen=True)
class Line:
    number: int
    text: str

    @contextmanager
    def blamed(self) -> Iterator[None]:
        """Report a refusal as this line's."""
        try:
            yield
        except HanbunError as error:
            raise RecordError("line", error.rule, line=self.number, cause=error.phrase) from error


@dataclass(frozen=True)
class Header:
    """The `key: value` lines, by key."""

    lines: Mapping[str, Sequence[Line]]

    def optional(self, key: str) -> Line | None:
        lines = self.lines.get(key, ())
        if len(lines) > 1:
            with lines[1].blamed():
                raise RecordError("key-twice", key=key)
        return lines[0] if lines else None

    def one(self, key: str) -> Line:
        if line := self.optional(key):
            return line
        raise RecordError("key-missing", key=key)

    def number(self, key: str, allowed: range, rule: str | None = None) -> int:
        line = self.one(key)
        with line.blamed():
            return number_in(line.text, allowed, key, rule)

    def switches(self, every: Iterable[Switch]) -> dict[str, object]:
        lines = ((switch, self.optional(switch.name)) for switch in every)
        return {switch.name: _setting(switch, line) for switch, line in lines if line}


def _setting(switch: Switch, line: Line) -> object:
    with line.blamed():
        return switch.read(line.text)


def words_of(text: str) -> list[str]:
    """Words parted by spaces or commas. A lone `-` stands for none."""
    return [word for word in re.split("[ ,、]+", fold(text)) if word not in ("", "-")]


def spelled(items: Iterable[object]) -> str:
    return " ".join(map(str, items)) or "-"


def number_in(text: str, allowed: range, what: str, rule: str | None = None) -> int:
    digits = fold(text)
    number = int(digits) if re.fullmatch("[0-9]{1,6}", digits) else text
    return checks.number_in(number, allowed, what, rule)


def read_fields(text: str, names: Iterable[str]) -> dict[str, list[str]]:
    """`deck 40; carried 3 4`. A field that is left out is empty."""
    fields: dict[str, list[str]] = {name: [] for name in names}
    for name, *words in filter(None, map(words_of, fold(text).split(";"))):
        if fields[checks.one_of(name, fields, "position")]:
            raise SetupError("key-twice", key=name)
        fields[name] = list(checks.items_of(words, name))
    return fields


def write_fields(fields: Fields) -> str:
    return "; ".join(f"{name} {' '.join(words)}" for name, words in fields.items() if words)
