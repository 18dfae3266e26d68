"""The whole bridge: stands in for Jupyter under Pyodide, both at build time and in the browser.

It runs a notebook's cells, and passes messages between the page and each panel's `Host`. Because
the build runs the cells this same way, a notebook that builds also works for readers.
"""

from __future__ import annotations

import ast
import builtins
import contextlib
import io
import json
import os
import sys
from functools import cached_property
from html import escape
from types import ModuleType
from typing import TYPE_CHECKING

if TYPE_CHECKING:  # the widgets may be imported only after `install`
    from hanbun.widgets.runtime.host import Host
    from hanbun.widgets.runtime.panel import AnyPanel


class PanelWidget:
    """In place of the anywidget, which would bring megabytes of Jupyter with it."""

    def __init__(self, panel: AnyPanel) -> None:
        self.panel = panel

    @cached_property
    def host(self) -> Host[object]:
        from hanbun.widgets.runtime.host import Host

        return Host(self.panel)


class HTML:
    def __init__(self, data: str = "") -> None:
        self.data = data


class Markdown(HTML):
    pass


panels: dict[str, PanelWidget] = {}
_shown: list[object] = []


def display(*things: object) -> None:
    for thing in things:
        if isinstance(thing, PanelWidget):
            if thing.panel.key in panels:
                raise ValueError(f"the panel {thing.panel.key} is on this page twice")
            panels[thing.panel.key] = thing
        _shown.append(thing)


def _module(name: str, **members: object) -> None:
    sys.modules[name] = module = ModuleType(name)
    vars(module).update(members)


def install(settings: str) -> None:
    _module("hanbun.widgets.runtime.widget", PanelWidget=PanelWidget)
    from hanbun.widgets.runtime.site_settings import VARIABLE

    os.environ[VARIABLE] = settings
    _module("IPython.display", display=display, HTML=HTML, Markdown=Markdown)
    _module("IPython", display=sys.modules["IPython.display"])
    vars(builtins)["display"] = display


def _run(source: str, names: dict[str, object]) -> list[object]:
    """What a cell prints and shows, its last expression included."""
    _shown.clear()
    tree = ast.parse(source, "<cell>")
    last = tree.body[-1] if tree.body else None
    if isinstance(last, ast.Expr):
        tree.body.pop()
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        exec(compile(tree, "<cell>", "exec"), names)
        if isinstance(last, ast.Expr):
            value = eval(compile(ast.Expression(last.value), "<cell>", "eval"), names)
            if value is not None and not source.rstrip().endswith(";"):
                display(value)
    text = printed.getvalue()
    return [HTML(f"<pre>{escape(text)}</pre>"), *_shown] if text else list(_shown)


def _output(thing: object) -> dict[str, str]:
    if isinstance(thing, PanelWidget):
        return {"html": thing.host.page(), "panel": thing.panel.key}
    if isinstance(thing, HTML):
        return {"markdown" if isinstance(thing, Markdown) else "html": thing.data}
    if hasattr(thing, "_repr_html_") and not isinstance(thing, type):
        return {"html": thing._repr_html_()}
    return {"html": f"<pre>{escape(repr(thing))}</pre>"}


def new_page() -> dict[str, object]:
    panels.clear()
    return {"__name__": "__main__"}


def render_cell(source: str, names: dict[str, object]) -> str:
    """At build time: a cell's outputs, or its error, as JSON."""
    try:
        return json.dumps({"outputs": [_output(thing) for thing in _run(source, names)]})
    except BaseException as error:
        missing = error.name if isinstance(error, ModuleNotFoundError) else None
        return json.dumps({"error": f"{type(error).__name__}: {error}", "missing": missing})


def open_page(sources: str) -> None:
    """In the browser: run the cells again, for their panels."""
    names = new_page()
    for source in json.loads(sources):
        _run(source, names)


def receive(key: str, text: str) -> str:
    message = json.loads(text)
    try:
        return json.dumps(panels[key].host.receive(message))
    except Exception as error:
        from hanbun.widgets.runtime.host import apology

        panel = panels[key].panel
        frame = apology(panel, message)
        if isinstance(error, ModuleNotFoundError) and error.name == "charset_normalizer":
            # The worker downloads it and asks again. This is the answer if it can't.
            frame |= {"needs_decoder": True, "refusal": panel.words("site.no-decoder")}
        else:
            frame["fault"] = repr(error)
        return json.dumps(frame)
