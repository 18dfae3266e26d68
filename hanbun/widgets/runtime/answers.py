"""A panel's answers as lookup tables, for a page to give before Python has started.

Recorded frames list each state's whole drawing, which suits a few hundred states. These tables
suit tens of thousands: a drawing is made of parts, and each part is listed only for the fields of
the state that it depends on. `answers.js` reads them.
"""

import json
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import product
from typing import Any, Generic

from hanbun.widgets.runtime import state_json
from hanbun.widgets.runtime.html import Html
from hanbun.widgets.runtime.panel import S

_GAP = "\0"


@dataclass(frozen=True)
class Part(Generic[S]):
    """One piece of a drawing. It and its taps depend on `fields` alone."""

    draw: Callable[[S], Html]
    fields: tuple[str, ...]
    # From those fields' values: what tells one drawing from another, or `None` if none is stored.
    gist: Callable[..., Hashable] = lambda *values: values


def tabulated(
    start: S,
    values: Mapping[str, Sequence[Hashable]],
    parts: Sequence[Part[S]],
    assemble: Callable[..., Html],
) -> dict[str, object]:
    """Tables for the states that differ from `start` only by these values of these fields.

    `assemble` makes the whole drawing of the parts' drawings.
    """
    tables = _Tables(start, {name: {v: n for n, v in enumerate(vs)} for name, vs in values.items()})
    return {
        "start": json.loads(state_json.encode(start)),
        "values": values,
        "around": assemble(*[Html(_GAP)] * len(parts)).text.split(_GAP),
        "parts": [tables.of(part) for part in parts],
    }


@dataclass(frozen=True)
class _Tables:
    start: Any
    # For each field: its values, numbered.
    numbers: Mapping[str, Mapping[Hashable, int]]

    def of(self, part: Part[Any]) -> dict[str, object]:
        """`rows` has a drawing's number for each choice of values, the last field's fastest."""
        drawings: list[object] = [None]
        rows, known = [], dict[Hashable, int]({None: 0})
        for given in product(*(self.numbers[field] for field in part.fields)):
            if (gist := part.gist(*given)) not in known:
                state = replace(self.start, **dict(zip(part.fields, given, strict=True)))
                known[gist] = len(drawings)
                drawings.append(self._drawing(state, part.draw(state)))
            rows.append(known[gist])
        return {"fields": part.fields, "rows": rows, "drawings": drawings}

    def _drawing(self, state: object, drawn: Html) -> dict[str, object]:
        """With each tap's changes to the state, if the tables have the values that it sets."""
        taps = {}
        for name, action in drawn.taps.items():
            changed = dict(vars(action("")).items() - vars(state).items())
            if all(value in self.numbers.get(field, ()) for field, value in changed.items()):
                taps[name] = {
                    field: self.numbers[field][changed[field]] for field in sorted(changed)
                }
        return {"html": drawn.text, "taps": taps}
