"""What running a notebook gives. Cells are known by their index among its code cells."""

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

from nbformat import NotebookNode

from hanbun.site.notebooks import Notebook

# Called while a cell runs. It raises if the run is no longer wanted.
Check = Callable[[], None]


def parsed(text: str | bytes) -> Any:
    return json.loads(text, object_hook=NotebookNode)


@dataclass
class Run:
    # Each cell's, less what its tags remove. A widget's model is named for its place on the page.
    outputs: list[list[NotebookNode]]
    # Each widget's state, by its model's id.
    models: dict[str, NotebookNode] = field(default_factory=dict)
    # The cell that failed, and how.
    error: tuple[int, str] | None = None
    # The cells that keep Jupyter's outputs, and why.
    frozen: list[tuple[int, str]] = field(default_factory=list)
    # The module of `browser` that runs the page for a reader, if anything on it is live.
    host: str = ""
    # What that module is given for each cell: `index`, `source`, and what is `drawn` in its places.
    cells: list[dict[str, Any]] = field(default_factory=list)
    # The packages that it starts with, and whether it starts with Jupyter's widget manager.
    needs: list[str] = field(default_factory=list)
    stock: bool = False
    # The panels' stored answers to first taps, by their places.
    frames: dict[str, object] = field(default_factory=dict)
    # The files that the run used, each with a mark of its state afterwards.
    files: dict[str, str] = field(default_factory=dict)


Ran = Sequence[tuple[Notebook, Run]]


def about_cell(notebook: Notebook, index: int, words: str) -> str:
    return f"{notebook.path.as_posix()}, cell {notebook.code[index].number}: {words}"
