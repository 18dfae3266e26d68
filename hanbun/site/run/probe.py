"""Runs inside a kernel, or under Pyodide: reports what a notebook's widgets hold and depend on."""

import dataclasses
import dis
import gc
import json
import numbers
import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import date
from itertools import groupby
from operator import itemgetter
from pathlib import Path
from types import CodeType, FunctionType, MethodType
from typing import Any

from hanbun.site.browser.outputs import by_place, digest, encoded, gist, is_panel, model_id

_FILE_EVENTS = {"open", "os.listdir", "os.scandir", "sqlite3.connect"}
_OUTWARD_EVENTS = {"subprocess.Popen", "os.system", "os.fork", "os.forkpty", "socket.connect"}
_HOLDERS = (list, tuple, set, dict, MethodType)
_touched: set[str] = set()
_outward: set[str] = set()


def watch() -> None:
    """Notes the files that the notebook opens, and whether it uses a network or other programs."""

    def note(event: str, arguments: tuple[Any, ...]) -> None:
        if event in _OUTWARD_EVENTS:
            _outward.add(event)
        # Every import lists the notebook's folder.
        elif event in _FILE_EVENTS and "importlib" not in sys._getframe(1).f_code.co_filename:
            with suppress(TypeError):  # it is an open file's number
                _touched.add(str(Path(os.fsdecode(arguments[0] or ".")).absolute()))

    sys.addaudithook(note)


def _widgets() -> dict[str, Any]:
    return getattr(sys.modules.get("ipywidgets.widgets.widget"), "_instances", {})


def _globals_of(code: CodeType) -> Iterator[str]:
    yield from (step.argval for step in dis.get_instructions(code) if step.opname == "LOAD_GLOBAL")
    for inner in code.co_consts:
        yield from _globals_of(inner) if isinstance(inner, CodeType) else ()


def _variables(widget: object) -> Iterator[tuple[str, object]]:
    """The notebook's variables that a widget's callbacks can read."""
    seen, left = {}, [widget]
    while left:
        if id(thing := left.pop()) in seen:
            continue
        seen[id(thing)] = thing
        home = (thing if isinstance(thing, type) else type(thing)).__module__
        if isinstance(thing, FunctionType):
            closed = zip(thing.__code__.co_freevars, thing.__closure__ or (), strict=True)
            found = {name: value for name, cell in closed for value in gc.get_referents(cell)}
            if (names := thing.__globals__).get("__name__") == "__main__":
                found |= {
                    name: names[name] for name in _globals_of(thing.__code__) if name in names
                }
                found |= {f"{thing.__name__}'s defaults": thing.__defaults__}
                yield from found.items()
            left += found.values()
        elif isinstance(thing, _HOLDERS) or home in ("__main__", "functools"):
            left += gc.get_referents(thing)
        elif hasattr(type(thing), "model_id") or str(home).startswith(("ipywidgets", "traitlets")):
            left += [] if isinstance(thing, type) else getattr(thing, "__dict__", {}).values()


class _Digests:
    """Of values, such that two Pythons agree. What can't be looked into counts by its type."""

    def __init__(self) -> None:
        self._known: dict[int, tuple[object, int]] = {}

    def of(self, value: object) -> int:
        if id(value) not in self._known:
            self._known[id(value)] = value, 0  # for a value that holds itself
            with suppress(RecursionError, ValueError):  # it is too deep, or too long a number
                self._known[id(value)] = value, digest(self._content(value))
        return self._known[id(value)][1]

    def _content(self, value: Any) -> object:
        if isinstance(value, str) and (widget := _widgets().get(value.removeprefix("IPY_MODEL_"))):
            return self.of(widget)
        if type(value).__module__ == "numpy" and hasattr(value, "tolist"):
            return repr(value.tolist())
        if value is None or isinstance(value, str | bytes | numbers.Number | date):
            return repr(value)
        if isinstance(value, memoryview):
            return repr(bytes(value))
        if isinstance(value, list | tuple):
            return list(map(self.of, value))
        if isinstance(value, set | frozenset | dict):
            return sorted(map(self.of, value.items() if isinstance(value, dict) else value))
        if hasattr(type(value), "model_id"):
            return self._state(value)
        if dataclasses.is_dataclass(type(value)):
            return [
                self.of(getattr(value, field.name, None)) for field in dataclasses.fields(value)
            ]
        own = type(value).__module__ == "__main__"
        return self.of(getattr(value, "__dict__", {})) if own else type(value).__name__

    def _state(self, widget: Any) -> object:
        if hasattr(widget, "hosted"):
            return widget.hosted.page()
        state = widget.get_state()
        outputs = by_place(0, list(state.pop("outputs", ()))).values()
        return self.of([state, [model_id(output) or gist(output) for output in outputs]])


def report(outputs: Iterable[dict[str, Any]]) -> dict[str, Any]:
    """Each widget's state; and for those shown, digests of it and of the variables that it uses."""
    every, digests, shown = _widgets(), _Digests(), {}
    for output in outputs:
        if widget := every.get(model_id(output) or ""):
            found = sorted((name, digests.of(value)) for name, value in _variables(widget))
            uses = {name: digest(list(each)) for name, each in groupby(found, itemgetter(0))}
            shown[widget.model_id] = uses | ({} if is_panel(output) else {"": digests.of(widget)})
    return {
        "models": {name: x.get_state() | {"_esm": ""} for name, x in every.items()},
        "shown": shown,
    }


def save(file: str) -> None:
    """From a kernel. The file holds its widgets' outputs, and then the report."""
    modules = (
        getattr(module, "__dict__", {}).get("__file__") for module in [*sys.modules.values()]
    )
    inputs = {"files": [*_touched, *filter(None, modules)], "outward": bool(_outward)}
    Path(file).write_text(encoded(report(json.loads(Path(file).read_bytes())) | inputs))
