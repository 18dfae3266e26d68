"""The notebooks to publish."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from nbformat import NotebookNode

from hanbun.site import notebooks
from hanbun.site.render.outputs import Models


@dataclass(frozen=True)
class Source(notebooks.Notebook):
    """With what is known once it has run."""

    models: Models = field(default_factory=dict)
    # Whether it needs `stock_bridge`.
    stock: bool = False
    # Why it can't run in a browser, if it can't.
    frozen: str = ""

    def mentions(self, *words: str) -> bool:
        return any(word in cell.source for cell in self.code for word in words)

    def with_results(self, outputs: Sequence[Sequence[NotebookNode]], models: Models) -> "Source":
        results = iter(outputs)
        cells = [
            NotebookNode(cell, outputs=next(results)) if cell.cell_type == "code" else cell
            for cell in self.cells
        ]
        return replace(self, cells=cells, models=models)


def read(path: Path, file: Path) -> Source:
    return Source(**vars(notebooks.read(path, file)))
