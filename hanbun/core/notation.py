"""The lines of a record, as both games read them. `docs/formats.md` describes the format."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

from hanbun.core import checks
from hanbun.core.text import fold
from hanbun.errors import HanbunError, RecordError, SetupError

# A position's fields by name, each a list of words.
Fields = Mapping[str, Sequence[str]]

_SETTING_WORDS: dict[object, str] = {True: "yes", False: "no", None: "all"}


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

    def switches(self, every: Mapping[str, tuple[str, Sequence[object]]]) -> dict[str, object]:
        chosen: dict[str, object] = {}
        for name, (rule, settings) in every.items():
            if line := self.optional(name):
                by_word = {setting_word(setting): setting for setting in settings}
                with line.blamed():
                    if None in settings and fold(line.text) not in by_word:
                        chosen[name] = number_in(line.text, range(1, checks.MAX_CARDS), name, rule)
                    else:
                        chosen[name] = by_word[checks.one_of(fold(line.text), by_word, name, rule)]
        return chosen


def setting_word(setting: object) -> str:
    return str(setting) if type(setting) is int else _SETTING_WORDS.get(setting, str(setting))


def read_switches(
    given: Iterable[str], every: Mapping[str, tuple[str, Sequence[object]]]
) -> dict[str, object]:
    """Settings typed as `ties=nobody`."""
    offered = {
        f"{name}={setting_word(setting)}": (name, setting)
        for name, (_, settings) in every.items()
        for setting in settings
    }
    texts = (fold(text).replace(" ", "").replace("-", "_") for text in given)
    texts = (text.replace("=true", "=yes").replace("=false", "=no") for text in texts)
    return dict(offered[checks.one_of(text, offered, "--switch")] for text in texts)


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
