"""A panel's state as JSON, for the browser's tab to hold. What comes back is not trusted."""

import json
import time
from contextlib import suppress
from dataclasses import asdict, is_dataclass
from functools import cache
from types import UnionType
from typing import Any, TypeVar, get_args, get_origin, get_type_hints

S = TypeVar("S")

VERSION = 1
MAX_ITEMS = 5000
MAX_NUMBER = 2**53


def milliseconds() -> int:
    return time.time_ns() // 10**6


def encode(state: Any) -> str:
    return json.dumps({"version": VERSION, "state": asdict(state)}, ensure_ascii=False)


def decode(text: str, kind: type[S]) -> S:
    """Raises `ValueError` for anything but this version's JSON for `kind`."""
    try:
        saved = json.loads(text)
    except RecursionError as error:
        raise ValueError("nested too deeply") from error
    if not isinstance(saved, dict) or saved.get("version") != VERSION:
        raise ValueError("another version")
    state: S = _typed(saved.get("state"), kind)
    return state


@cache
def _fields(kind: type) -> dict[str, object]:
    return get_type_hints(kind)


def _typed(value: object, kind: Any) -> Any:
    if isinstance(kind, UnionType):
        options = get_args(kind)
        return _typed(value, type(value) if type(value) in options else options[0])
    if get_origin(kind) is tuple and isinstance(value, list) and len(value) <= MAX_ITEMS:
        return tuple(_typed(item, get_args(kind)[0]) for item in value)
    if isinstance(kind, type) and is_dataclass(kind):
        fields = _fields(kind)
        if isinstance(value, dict):
            # Stored JSON may use a field's former name. `None` marks one that is no longer kept.
            renamed = getattr(kind, "FORMER_NAMES", {})
            given = {new: item for name, item in value.items() if (new := renamed.get(name, name))}
            with suppress(KeyError, TypeError):  # a field too many, or too few
                return kind(**{name: _typed(item, fields[name]) for name, item in given.items()})
    elif type(value) is kind and not (isinstance(value, int) and abs(value) > MAX_NUMBER):
        if isinstance(value, str):
            value.encode()  # refuses a lone surrogate, which JSON can spell but a page can't hold
        return value
    raise ValueError(f"not a {kind}")
