"""A cell's outputs by their places on the page, and whether two runs gave the same."""

import binascii
import json
import re
import zlib
from collections.abc import Iterable, Iterator
from itertools import count, groupby
from typing import Any

from hanbun.widgets.runtime.protocols import METADATA

# As a notebook file stores it.
Output = dict[str, Any]
WIDGET = "application/vnd.jupyter.widget-view+json"
# What no two runs share: an object's address, and the timings of `%time`.
_PASSING = re.compile(r" at 0x[0-9a-fA-F]+|(CPU times|Wall time|Compiler |Parser +): [^\\]*\\n")
_DECIMAL = re.compile(r"-?(?<!\d)\d+\.\d+(e-\d+)?")


def encoded(value: object) -> str:
    """As JSON, with bytes in base64."""

    def plain(odd: object) -> str:
        if isinstance(odd, bytes | bytearray | memoryview):
            return binascii.b2a_base64(odd, newline=False).decode()
        return str(odd)

    return json.dumps(value, default=plain)


def model_id(output: Output) -> str | None:
    found: str | None = output.get("data", {}).get(WIDGET, {}).get("model_id")
    return found


def is_panel(output: Output) -> bool:
    return METADATA in output.get("metadata", {})


def merged(outputs: Iterable[Output]) -> list[Any]:
    """Text that was printed in pieces, as one."""
    whole: list[Output] = []
    for stream, group in groupby(outputs, lambda output: output.get("name")):
        first, *_ = pieces = list(group)
        text = "".join(piece.get("text", "") for piece in pieces)
        whole += [type(first)(first, text=text)] if stream else pieces
    return whole


def places(cell: int, outputs: Iterable[Output]) -> Iterator[str]:
    """All that a cell prints has one place, since buffers decide where it falls among the rest."""
    numbers = count()
    return (f"{cell}-{output.get('name') or next(numbers)}" for output in outputs)


def by_place(cell: int, outputs: list[Output]) -> dict[str, Output]:
    """Without warnings, which differ between versions of Python."""
    printed = merged(output for output in outputs if output.get("name") == "stdout")
    shown = printed + [output for output in outputs if "name" not in output]
    return dict(zip(places(cell, shown), shown, strict=True))


def gist(output: Output) -> object:
    """What a reader would see of an output that isn't a stock widget."""
    data = output.get("data", {})
    rich = {kind: form for kind, form in data.items() if kind not in ("text/plain", WIDGET)}
    return output.get("ename") or output.get("text") or rich or data.get("text/plain")


def digest(value: object) -> int:
    """The same for values that differ only in a float's last digits, as two Pythons' sums may."""
    text = _PASSING.sub("", json.dumps(value, sort_keys=True))
    rounded = _DECIMAL.sub(lambda number: f"{round(float(number[0]), 12) + 0:.9g}", text)
    return zlib.crc32(rounded.encode())
