"""The notebooks to publish."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from nbformat import NotebookNode

from hanbun.site.errors import SiteError
from hanbun.site.render import reading
from hanbun.site.render.outputs import Models


@dataclass(frozen=True)
class Source:
    """`path` is `LANGUAGE/NAME.ipynb`, wherever `file` is. The rest is known once it has run."""

    path: Path
    file: Path
    cells: list[NotebookNode]
    models: Models = field(default_factory=dict)
    # Whether it needs `stock_bridge`.
    stock: bool = False
    # Why it can't run in a browser, if it can't.
    frozen: str = ""

    @property
    def code(self) -> list[NotebookNode]:
        return [cell for cell in self.cells if cell.cell_type == "code"]

    @property
    def page(self) -> str:
        return self.path.with_suffix(".html").as_posix()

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
    try:
        return Source(path, file, reading.cells_of(file))
    except reading.UnreadableError as error:
        raise SiteError(str(error)) from error
