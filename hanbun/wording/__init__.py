"""Turns catalogue keys and facts into sentences in the reader's language.

A template is a `str.format` string with a few specs of its own:

- `{n:card|cards}`: a count with its noun
- `{cards:sum}`: `3 + 4 = 7`
- `{chance:%}`: a percentage that never rounds to a false 0% or 100%
- a float is an estimate, and is rounded more than an exact `Fraction`; `{lead:+}` signs it
- `{who:cap}`: a seat or phrase that opens a sentence
"""

import tomllib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from math import floor
from pathlib import Path
from string import Formatter

LANGUAGES = ("en", "ja")


@dataclass(frozen=True)
class Seat:
    """A fact that is worded as the name of whoever sits there."""

    number: int


@dataclass(frozen=True, init=False)
class Phrase:
    """Something to say, not yet in any language, and the rule behind it if there is one."""

    key: str
    rule: str | None
    facts: Mapping[str, object]

    def __init__(self, key: str, rule: str | None = None, /, **facts: object) -> None:
        object.__setattr__(self, "key", key)
        object.__setattr__(self, "rule", rule)
        object.__setattr__(self, "facts", facts)


_FOLDERS = [Path(__file__).with_name("catalogue")]


def add_catalogue(folder: Path) -> None:
    """A game's package brings its own wording, in a folder for each language."""
    _FOLDERS.append(folder)
    catalogue.cache_clear()


@cache
def catalogue(language: str) -> dict[str, str]:
    """Every template of a language, by dotted key."""
    files = (file for folder in _FOLDERS for file in sorted((folder / language).glob("*.toml")))
    return {key: template for file in files for key, template in _templates(file)}


@cache
def _templates(file: Path) -> list[tuple[str, str]]:
    return list(_flatten(tomllib.loads(file.read_text(encoding="utf-8"))))


def _flatten(tree: dict[str, object], prefix: str = "") -> Iterator[tuple[str, str]]:
    for key, value in tree.items():
        if isinstance(value, dict):
            yield from _flatten(value, f"{prefix}{key}.")
        else:
            yield prefix + key, str(value)


def percent(chance: Fraction) -> str:
    if 0 < chance < Fraction(1, 1000):
        return "<0.1%"
    if Fraction(999, 1000) < chance < 1:
        return ">99.9%"
    return decimal(chance * 100, places=1) + "%"


def decimal(number: Fraction, places: int = 2) -> str:
    """Halves round up, as people expect, and not to even."""
    rounded = floor(number * 10**places + Fraction(1, 2)) / 10**places
    return f"{rounded:.{places + 1}f}".rstrip("0").removesuffix(".")


def _estimate(number: Fraction, format_spec: str) -> str:
    if format_spec == "%":
        return f"{decimal(number * 100, places=0)}%"
    text = decimal(number, places=1).replace("-", "\N{MINUS SIGN}")
    return f"+{text}" if format_spec == "+" and text != "0" and number > 0 else text


@dataclass(frozen=True)
class Words(Formatter):
    """One language's wording, and what it calls each seat."""

    language: str = "en"
    names: tuple[str | Phrase, ...] = ()
    # An author's names for the seats of a whole page, from which a panel makes its `names`.
    cast: tuple[str, ...] = ()

    def __call__(self, key: str, /, **facts: object) -> str:
        return self.vformat(catalogue(self.language)[key], (), facts)

    def say(self, fact: object) -> str:
        """Word a phrase, a seat or any other fact to stand by itself."""
        return self.format_field(fact, "cap")

    def name(self, seat: int) -> str | Phrase:
        return self.names[seat] if self.names else Phrase("seat", number=seat)

    def format_field(self, value: object, format_spec: str) -> str:
        if "|" in format_spec:
            one, many = format_spec.split("|")
            count = self.format_field(value, "")
            return f"{count} {one if count == '1' else many}"
        match value:
            case Seat(number):
                return self.format_field(self.name(number), format_spec)
            case Phrase():
                text = self(value.key, **value.facts)
                return text[:1].upper() + text[1:] if format_spec == "cap" else text
            case bool():
                return self("yes" if value else "no")
            case float():
                return _estimate(Fraction(value), format_spec)
            case Fraction():
                return percent(value) if format_spec == "%" else decimal(value)
            case tuple() if format_spec == "sum":
                terms = " + ".join(map(str, value))
                total = f"{terms} = {sum(value)}" if len(value) > 1 else str(sum(value))
                return total.replace(" ", "\N{NO-BREAK SPACE}")
            case tuple():
                return self._list(value, format_spec)
        return str(value)

    def _list(self, items: tuple[object, ...], format_spec: str) -> str:
        if not items:
            return self.format_field(Phrase("nothing"), format_spec)
        texts = [self.format_field(items[0], format_spec)]
        texts += [self.format_field(item, "") for item in items[1:]]
        if len(texts) == 1:
            return texts[0]
        kind = "clauses" if isinstance(items[0], Phrase) else "list"
        return self(f"{kind}.comma").join(texts[:-1]) + self(f"{kind}.and") + texts[-1]
