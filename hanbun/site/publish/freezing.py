"""Why a notebook can't run in a browser, where that shows without running it, and what would."""

import ast
import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress

from hanbun.site.publish import libraries
from hanbun.site.publish.sources import Source
from hanbun.site.render.links import PICTURE

# Code may name a picture or a notebook only to show it or link to it.
_DATA_FILE = re.compile(rf"[^\n<]*(?!{PICTURE}|\.ipynb)\.\w+")
# The bridges stand in for the last three.
_IN_A_BROWSER = {*sys.stdlib_module_names, *libraries.STOCK, "IPython", "anywidget", "nbformat"}
_INSTEAD = {
    "numpy": "lists, and math, random and statistics",
    "pandas": "lists and dicts",
    "matplotlib": "plotly.graph_objects",
    "plotly.express": "plotly.graph_objects",
}
_OTHERWISE = "only the standard library, hanbun, ipywidgets and plotly.graph_objects"


def imports(nodes: Iterable[ast.AST]) -> Iterator[str]:
    for node in nodes:
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield node.module or ""


def plain_to_see(source: Source) -> str:
    for cell in source.code:
        if cause := next(_causes(cell.source, source), ""):
            return f"cell {cell.number} {cause}"
    return ""


def _causes(code: str, source: Source) -> Iterator[str]:
    try:
        tree = ast.parse(code)
    except (SyntaxError, ValueError):
        yield "isn't plain Python. To stay live, do without magics"
        return
    # Looking for a file that isn't there may raise no error.
    for text in (node.value for node in ast.walk(tree) if isinstance(node, ast.Constant)):
        if isinstance(text, str) and _DATA_FILE.fullmatch(text):
            with suppress(OSError, ValueError, NotImplementedError):  # it is no path
                if any(source.file.parent.glob(text)):
                    yield f"uses the file {text}. To stay live, put its data in a cell"
    # An import inside a block may be optional.
    for module in imports(tree.body):
        name = module if module in _INSTEAD else module.partition(".")[0]
        if name in _INSTEAD or name not in _IN_A_BROWSER:
            yield f"imports {name}. To stay live, use {_INSTEAD.get(name, _OTHERWISE)}"


def notice(source: Source) -> str:
    return f"Frozen: {source.path.as_posix()} keeps this build's outputs: {source.frozen}"
