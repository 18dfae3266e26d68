"""Where the notebooks are, and what is in them."""

import json
import re
import warnings
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from hanbun.games import GAMES
from hanbun.site import inline
from hanbun.site.errors import SiteError
from hanbun.wording import LANGUAGES

# Where `hanbun lab` puts an author's copies unless told, and so where the other commands look.
OWN = Path("hanbun-notebooks")
# Not the hidden copies that JupyterLab makes as it saves, or that macOS leaves on other disks.
_NOTEBOOK = "[!.]*.ipynb"
# The tag of a cell that only holds the picture for a link to its page.
PREVIEW = "link-preview"


def shipped() -> Path:
    """Inside the package once installed, and beside it in a checkout."""
    package = Path(__file__).parents[1]
    inside = package / "notebooks"
    return inside if inside.is_dir() else package.parent / "notebooks"


def pages(folder: Path) -> list[Path]:
    """Each page's notebook, as `LANGUAGE/NAME.ipynb` below the folder."""
    found = (path.relative_to(folder) for path in folder.glob(f"*/{_NOTEBOOK}"))
    return sorted(path for path in found if path.parts[0] in LANGUAGES)


def loose(folder: Path) -> list[Path]:
    """The notebooks that lie in the folder itself, and in no language's."""
    return sorted(folder.glob(_NOTEBOOK))


def game_of(name: str) -> str | None:
    """The game that a page belongs to."""
    game = name.partition("-")[0]
    return game if game in GAMES else None


@dataclass(frozen=True)
class Notebook:
    """`path` is `LANGUAGE/NAME.ipynb`, wherever `file` is."""

    path: Path
    file: Path
    cells: list[NotebookNode]

    @property
    def language(self) -> str:
        return self.path.parts[0]

    @property
    def is_ours(self) -> bool:
        """Whether its file is one of hanbun's, or an untouched copy."""
        ours = shipped() / self.language / self.file.name
        return ours.is_file() and ours.read_bytes() == self.file.read_bytes()

    @property
    def name(self) -> str:
        return self.path.stem

    @property
    def page(self) -> str:
        return self.path.with_suffix(".html").as_posix()

    @property
    def download(self) -> str:
        return f"notebooks/{self.path.as_posix()}"

    @property
    def code(self) -> list[NotebookNode]:
        return [cell for cell in self.cells if cell.cell_type == "code"]


def read(path: Path, file: Path) -> Notebook:
    """Each cell has its `number`, from 1, and an id that is the same on each reading."""
    try:
        content = file.read_bytes()
        text = content.decode(json.detect_encoding(content))
        with warnings.catch_warnings(action="ignore"):  # of missing ids
            cells = nbformat.reads(text, 4).cells
        tidy = (_tidied(cell, number, text) for number, cell in enumerate(cells, 1))
        return Notebook(path, file, list(_with_inline_code(tidy)))
    # nbformat has no one error for a file that is JSON but no notebook.
    except Exception as error:
        raise SiteError(f"{file} isn't a notebook that can be read: {error}") from error


def _with_inline_code(cells: Iterable[NotebookNode]) -> Iterator[NotebookNode]:
    for cell in cells:
        is_prose = cell.cell_type == "markdown" and not is_removed(cell, "input")
        if is_prose and (code := inline.cell_before(cell)):
            yield code
        yield cell


def _tidied(cell: NotebookNode, number: int, text: str) -> NotebookNode:
    # nbformat makes up a random id for a cell that has none.
    written = cell.get("id") and f'"{cell.id}"' in text
    return NotebookNode(
        number=number,
        id=cell.id if written else str(number),
        cell_type=cell.cell_type,
        source=re.sub(r"\r\n?", "\n", cell.source),
        metadata=NotebookNode(tags=list(cell.get("metadata", {}).get("tags", ()))),
        attachments=cell.get("attachments", {}),
    )


def is_removed(cell: NotebookNode, part: str = "cell") -> bool:
    """Whether a tag keeps the `cell`, or its `input` or `output`, off the page."""
    return not {"remove-cell", f"remove-{part}", PREVIEW}.isdisjoint(cell.metadata.get("tags", ()))


def is_at_end(cell: NotebookNode) -> bool:
    """Whether a tag moves its code to the foot of the page."""
    moved = cell.cell_type == "code" and "code-at-end" in cell.metadata.get("tags", ())
    return moved and not is_removed(cell, "input") and not is_editable(cell)


def is_hidden(cell: NotebookNode, part: str = "cell") -> bool:
    """Whether a tag folds the `cell`, or its `input` or `output`."""
    return f"hide-{part}" in cell.metadata.get("tags", ())


def is_editable(cell: NotebookNode) -> bool:
    tagged = "editable" in cell.metadata.get("tags", ())
    return tagged and cell.cell_type == "code" and not is_removed(cell, "input")


def for_readers(notebook: Notebook) -> bytes:
    """The notebook to download: without its outputs, and without what its tags remove."""
    makers: dict[str, Callable[..., NotebookNode]] = {
        "code": nbformat.v4.new_code_cell,
        "markdown": nbformat.v4.new_markdown_cell,
    }
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    made = nbformat.v4.new_notebook(metadata={"kernelspec": kernel})
    for cell in notebook.cells:
        unseen = is_removed(cell, "input") or inline.is_unseen(cell)
        if cell.cell_type in makers and not unseen:
            copy = makers[cell.cell_type](cell.source, metadata={"tags": cell.metadata.tags})
            copy.id = f"cell-{len(made.cells) + 1}"
            copy.update({"attachments": cell.attachments} if cell.attachments else {})
            made.cells.append(copy)
    text: str = nbformat.writes(made)
    return text.encode()
