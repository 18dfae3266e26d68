"""Checks on arguments that every game takes."""

import operator
import reprlib
from collections.abc import Collection, Iterable, Mapping
from fractions import Fraction
from itertools import islice
from numbers import Real
from random import Random
from typing import Any, SupportsIndex, TypeVar

from hanbun.errors import SetupError
from hanbun.wording import Phrase

T = TypeVar("T")

MAX_CARDS = 1000


def quoted(value: object) -> str:
    """A short, safe rendering of refused input."""
    try:
        return reprlib.repr(value)
    except ValueError:  # an integer with too many digits to print
        return "…"


def as_int(value: object) -> int | None:
    """The value of an integer of any type, such as numpy's. `True` is not one."""
    if isinstance(value, bool) or not isinstance(value, SupportsIndex):
        return None
    return operator.index(value)


def number_in(value: object, allowed: range, what: str, rule: str | None = None) -> int:
    number = as_int(value)
    if number is None or number not in allowed:
        name = Phrase(f"what.{what}")
        raise SetupError(
            "range", rule, what=name, low=allowed[0], high=allowed[-1], given=quoted(value)
        )
    return number


def one_of(value: object, allowed: Collection[T], name: str, rule: str | None = None) -> T:
    for option in allowed:
        if isinstance(value, type(option)) and value == option:
            return option
    options = ", ".join(map(repr, allowed))
    raise SetupError("choice", rule, name=name, options=options, given=quoted(value))


def instance_or_default(value: object, kind: type[T], default: T, name: str) -> T:
    return default if value is None else instance(value, kind, name)


def instance(value: object, kind: type[T], name: str) -> T:
    if not isinstance(value, kind):
        wanted = f"{kind.__module__.removeprefix('hanbun.').partition('.')[0]}.{kind.__name__}"
        raise wrong_type(value, wanted, name)
    return value


def wrong_type(value: object, wanted: str, name: str) -> SetupError:
    error = SetupError("type", name=name, wanted=wanted, given=quoted(value))
    if name == "view":
        error.add_note("A game gives the view of the seat to move as game.view(game.to_move).")
    return error


def items_of(value: object, name: str) -> tuple[Any, ...]:
    """The items of a list of cards. Text and mappings would be misread, so they are refused."""
    if isinstance(value, str | bytes | Mapping) or not isinstance(value, Iterable):
        raise SetupError("list", name=name, given=quoted(value))
    items = tuple(islice(value, MAX_CARDS + 1))
    if len(items) > MAX_CARDS:
        raise SetupError("too-many-cards", limit=MAX_CARDS)
    return items


def as_fraction(value: object) -> Fraction | None:
    """A finite number as it was written, so that 0.1 is one tenth."""
    if isinstance(value, bool) or not isinstance(value, Real):
        return None
    try:
        return Fraction(str(value))
    except ValueError:
        return None


def generator(seed: object) -> Random:
    if seed is None or isinstance(seed, str):
        return Random(seed)
    number = as_int(seed)
    if number is None:
        raise SetupError("seed", given=quoted(seed))
    return Random(number)
