"""Runs an author's page in IPython's own shell. `worker.js` calls it as it does `panels.py`."""

import ast
import asyncio
import io
import json
import sys
from functools import partial
from importlib.machinery import ModuleSpec, PathFinder
from types import SimpleNamespace
from typing import Any

import ipywidgets
from IPython.core.displayhook import DisplayHook
from IPython.core.displaypub import DisplayPublisher
from IPython.core.interactiveshell import InteractiveShell
from traitlets import List
from traitlets.config import Config

from hanbun.site.browser import areas, comms, discreet, panels
from hanbun.site.browser.comms import line
from hanbun.site.browser.outputs import Output, by_place, digest, encoded, gist, is_panel, model_id
from hanbun.site.browser.packages import HOLDING, fetch_tables_by

# Live widgets, by their models' ids.
widgets = ipywidgets.widgets.widget._instances
_panel_widgets: dict[str, Any] = {}
fetched: list[str] = []


class _Nowhere(areas.Area):
    """For what a callback shows outside any `Output`. A reader hears only of errors."""

    def add(self, output: Output) -> None:
        if "ename" in output:
            line.tell("fault", data=f"{output['ename']}: {output['evalue']}")
        print(output.get("text", ""), end="", file=sys.__stderr__)


class _Stream(io.TextIOBase):
    encoding = "utf-8"

    def __init__(self, name: str) -> None:
        self._name = name

    def write(self, text: str) -> int:
        if text:
            areas.entered[-1].add({"output_type": "stream", "name": self._name, "text": text})
        return len(text)


class _Publisher(DisplayPublisher):
    def publish(self, data: Any, metadata: Any = None, *more: Any, **options: Any) -> None:
        output = {"output_type": "display_data", "data": data, "metadata": metadata or {}}
        output = json.loads(encoded(output)) | {"transient": options.get("transient") or {}}
        (areas.update if options.get("update") else areas.entered[-1].add)(output)

    def clear_output(self, wait: bool = False) -> None:
        areas.entered[-1].clear(wait)


class _LastValue(DisplayHook):
    def write_output_prompt(self) -> None:
        pass

    def write_format_data(self, format_dict: Any, md_dict: Any = None) -> None:
        shell.display_pub.publish(format_dict, md_dict)


class _ImportsApart(ast.NodeTransformer):
    """So that a library that the browser lacks stops only the cells that use it."""

    def visit_Module(self, node: ast.Module) -> ast.Module:
        body, node.body = node.body, []
        for statement in body:
            if isinstance(statement, ast.Import):
                lines = [f"import {ast.unparse(name)}" for name in statement.names]
            elif isinstance(statement, ast.ImportFrom) and statement.module != "__future__":
                lines = [ast.unparse(statement)]
            else:
                node.body.append(statement)
                continue
            tried = "try: {0}\nexcept ImportError: get_ipython().failed_imports.append({0!r})\n"
            node.body += ast.parse("".join(map(tried.format, lines))).body
        return node


class _Shell(InteractiveShell):
    # An `Output` captures only if it can name a request.
    kernel = SimpleNamespace(get_parent=lambda: {"header": {"msg_id": "capturing"}})
    failed_imports = List[str]()

    def _showtraceback(self, etype: type, evalue: object, stb: list[str]) -> None:
        error = {"ename": etype.__name__, "evalue": str(evalue), "traceback": stb}
        areas.entered[-1].add({"output_type": "error", **error})


areas.entered.append(_Nowhere(len))
sys.stdout, sys.stderr = _Stream("stdout"), _Stream("stderr")
shell: Any = _Shell.instance(
    config=Config(HistoryManager={"enabled": False}),
    display_pub_class=_Publisher,
    displayhook_class=_LastValue,
    ast_transformers=[_ImportsApart()],
)
discreet.load_ipython_extension(shell)
comms.install()
sys.excepthook = sys.__excepthook__  # through which Pyodide words its errors
# plotly shows a figure only once it has seen which version of this there is.
sys.modules["nbformat"] = SimpleNamespace(__version__="5")  # type: ignore[assignment]


def connect(worker: Any) -> None:
    def find_spec(name: str, path: Any, target: object = None) -> ModuleSpec | None:
        worker.fetchNow(*(packages := HOLDING.get(name, ())))
        fetched.extend(packages)
        return PathFinder.find_spec(name, path)

    def task_failed(loop: object, context: dict[str, Any]) -> None:
        if error := context.get("exception"):
            shell.showtraceback((type(error), error, error.__traceback__))

    line.post = worker.post
    fetch_tables_by(worker)
    sys.meta_path.append(SimpleNamespace(find_spec=find_spec))
    asyncio.get_event_loop().set_exception_handler(task_failed)


async def run_cell(source: str, area: areas.Area) -> None:
    areas.entered.append(area)
    plain = shell.transform_cell(source)
    await shell.run_cell_async(source, store_history=True, transformed_cell=plain)
    areas.entered.remove(area)
    areas.flush()


def _redraw(index: int, drawn: dict[str, object], outputs: list[Output]) -> None:
    """Has the page show each widget, and each output that is no longer what it has `drawn`."""
    now = by_place(index, outputs)
    for place in drawn:
        output = now.get(place, {})
        model = model_id(output)
        content = digest(gist(output))
        if drawn[place] not in (model, content) or (model and not is_panel(output)):
            shown = model or ipywidgets.Output(outputs=[output] if output else []).model_id
            if drawn[place] != shown:
                line.tell("show", place=place, id=shown)
            drawn[place] = model or content
        elif model:
            _panel_widgets[place], panels.shown[place] = widgets[model], widgets[model].hosted


async def open_page(cells: str, worker: Any) -> None:
    connect(worker)
    ran = []
    for cell in json.loads(cells):
        await run_cell(cell["source"], area := areas.Area(len))
        ran.append((area, partial(_redraw, cell["index"], cell["drawn"])))
    for area, redraw in ran:
        area.send = redraw
        redraw(area.outputs)


def receive(key: str, text: str) -> str:
    """`key` is a panel's place, or a stock widget's id."""
    if key not in _panel_widgets:
        line.receive(key, json.loads(text))
        return "null"
    # After the answer, so that a slow or failing observer can't hold up the tap.
    asyncio.get_event_loop().call_soon(_panel_widgets[key].update_value)
    return panels.receive(key, text)
