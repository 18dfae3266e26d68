"""The notebooks to publish."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from nbformat import NotebookNode

from hanbun.games import GAMES
from hanbun.site.pages import notebooks, reading
from hanbun.site.pages.outputs import Models
from hanbun.site.publish.errors import PublishError


@dataclass(frozen=True)
class Source:
    """`path` is `LANGUAGE/NAME.ipynb`. The rest is known once it has been run."""

    path: Path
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


def check_home_pages(folder: Path, languages: Collection[str]) -> None:
    for language in languages:
        if not (folder / language / "index.ipynb").is_file():
            raise PublishError(f"{folder} has no {language}/index.ipynb. `hanbun lab` makes one.")


def read(
    folder: Path, games: Collection[str], languages: Collection[str], say: Callable[[str], None]
) -> list[Source]:
    left_out = GAMES.keys() - set(games)
    check_home_pages(folder, languages)
    for stray in sorted(folder.glob("*.ipynb")):
        say(f"Leaving out {stray.name}: a page belongs in a language's folder, such as en/")
    return [
        # The home page's cell for a game has that game's name as its id.
        Source(
            path,
            [
                cell
                for cell in _cells(folder, path)
                if path.stem != "index" or cell.id not in left_out
            ],
        )
        for path in notebooks.pages(folder)
        if path.parts[0] in languages and path.stem.partition("-")[0] not in left_out
    ]


def _cells(folder: Path, path: Path) -> list[NotebookNode]:
    try:
        return reading.cells_of(folder, path)
    except reading.UnreadableError as error:
        raise PublishError(str(error)) from error
