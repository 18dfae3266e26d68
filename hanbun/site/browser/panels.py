"""Runs a page that only shows panels by name, with none of Jupyter's libraries.

`worker.js` calls `open_page` and `receive`, here or in `shell.py`.
"""

import ast
import json
from typing import Any

from hanbun.site.browser.packages import HOLDING, fetch_tables_by
from hanbun.widgets.book import Panels
from hanbun.widgets.runtime.host import apology
from hanbun.widgets.runtime.hosted import HostedPanel

# By their places on the page.
shown: dict[str, HostedPanel] = {}


class Book(Panels[HostedPanel]):
    """Gives each panel as it is, with no widget to carry it."""

    def _carry(self, panel: HostedPanel) -> HostedPanel:
        return panel


def run_cell(source: str, names: dict[str, Any]) -> HostedPanel | None:
    """The cell is routine: it imports `Book`, makes one, or asks one for a panel."""
    value = None
    for statement in ast.parse(source).body:
        value = None
        if isinstance(statement, ast.ImportFrom):
            names["Book"] = Book
        elif isinstance(statement, ast.Expr):
            value = eval(compile(ast.Expression(statement.value), "<cell>", "eval"), names)
        else:
            exec(compile(ast.Module([statement], []), "<cell>", "exec"), names)
    return value if isinstance(value, HostedPanel) else None


def open_page(cells: str, worker: object) -> None:
    fetch_tables_by(worker)
    shown.clear()
    names: dict[str, Any] = {}
    for cell in json.loads(cells):
        if panel := run_cell(cell["source"], names):
            shown[f"{cell['index']}-0"] = panel


def receive(place: str, text: str) -> str:
    message = json.loads(text)
    try:
        return json.dumps(shown[place].answer(message))
    except Exception as error:
        panel = shown[place].host.panel
        frame = apology(panel, message)
        if isinstance(error, ModuleNotFoundError) and (needs := HOLDING.get(str(error.name))):
            # The worker downloads them and asks again. This is the answer if it can't.
            words = "site.no-decoder" if needs == ["decoder"] else "site.no-download"
            frame |= {"needs": needs, "refusal": panel.words(words)}
        else:
            frame["fault"] = repr(error)
        return json.dumps(frame)
