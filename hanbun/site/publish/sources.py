"""The notebooks to publish."""

import base64
from collections.abc import Callable, Collection
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import nbformat

from hanbun.games import GAMES
from hanbun.site.pages import notebooks
from hanbun.site.publish.errors import PublishError

PICTURES = (".png", ".jpg", ".jpeg", ".gif", ".svg", ".webp")


@dataclass(frozen=True)
class Source:
    """`path` is `LANGUAGE/NAME.ipynb`. Each cell has its `number` in the notebook, from 1."""

    path: Path
    cells: list[dict[str, Any]]

    @property
    def code(self) -> list[dict[str, Any]]:
        return [cell for cell in self.cells if cell["cell_type"] == "code"]


def read(
    folder: Path, games: Collection[str], languages: Collection[str], say: Callable[[str], None]
) -> list[Source]:
    left_out = GAMES.keys() - set(games)
    for language in languages:
        if not (folder / language / "index.ipynb").is_file():
            raise PublishError(f"{folder} has no {language}/index.ipynb. `hanbun lab` makes one.")
    for stray in sorted(folder.glob("*.ipynb")):
        say(f"Leaving out {stray.name}: a page belongs in a language's folder, such as en/")
    return [
        # The home page's cell for a game has that game's name as its id.
        Source(
            path,
            [
                cell
                for cell in _cells(folder, path)
                if path.stem != "index" or cell["id"] not in left_out
            ],
        )
        for path in notebooks.pages(folder)
        if path.parts[0] in languages and path.stem.partition("-")[0] not in left_out
    ]


def _cells(folder: Path, path: Path) -> list[dict[str, Any]]:
    try:
        text = (folder / path).read_text(encoding="utf-8-sig")
        cells = nbformat.reads(text, 4).cells  # type: ignore[no-untyped-call]
        return [
            {
                "number": number,
                "id": cell.get("id", str(number)),
                "cell_type": cell["cell_type"],
                "source": _with_attachments(cell),
            }
            for number, cell in enumerate(cells, 1)
            if cell["cell_type"] != "raw"
        ]
    # nbformat has no one error for a file that is JSON but no notebook.
    except Exception as error:
        raise PublishError(
            f"{path.as_posix()} isn't a notebook that can be read: {error}"
        ) from error


def _with_attachments(cell: Any) -> str:
    source: str = cell["source"]
    for name, formats in cell.get("attachments", {}).items():
        for kind, content in formats.items():
            data = base64.b64encode(base64.b64decode(content)).decode()
            source = source.replace(f"(attachment:{name})", f"(data:{kind};base64,{data})")
    return source


def pictures(folder: Path, sources: list[Source]) -> dict[str, bytes]:
    """The pictures beside the notebooks that their prose mentions."""
    return {
        f"{source.path.parts[0]}/{name}": file.read_bytes()
        for source in sources
        for file in (folder / source.path.parent).rglob("*")
        for name in [file.relative_to(folder / source.path.parent).as_posix()]
        if file.suffix.lower() in PICTURES and any(name in cell["source"] for cell in source.cells)
    }
