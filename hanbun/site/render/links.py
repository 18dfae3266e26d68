"""The files that a page refers to, and those of them that an author's folder may give out."""

import posixpath
import re
from collections.abc import Iterable, Iterator
from os.path import isfile, realpath
from pathlib import Path
from urllib.parse import unquote

from pygments.lexers import PythonLexer
from pygments.token import String

from hanbun.site.notebooks import Notebook, is_removed

PICTURE = r"\.(?i:png|jpe?g|gif|svg|webp)"
_QUOTED_PICTURE = re.compile(rf"""["'(]([^"'()\n]+{PICTURE})["')\\]""")


def pictures_in(notebook: Notebook) -> Iterator[str]:
    """The pictures that its published code names in a string, and so may come to show."""
    for cell in notebook.code:
        if not is_removed(cell, "input") and _QUOTED_PICTURE.search(cell.source):
            tokens = PythonLexer().get_tokens(cell.source)
            strings = (text for kind, text in tokens if kind in String and kind not in String.Doc)
            yield from _QUOTED_PICTURE.findall("".join(strings))


def path_of(address: str, page: str) -> str | None:
    """Where in the site an address on a page leads, if to another of its files."""
    path = unquote(address.partition("#")[0].partition("?")[0])
    if not path or path.startswith(("/", "\\")) or ":" in path.partition("/")[0]:
        return None
    return posixpath.normpath(posixpath.join(posixpath.dirname(page), path))


def used(folder: Path, notebook: Notebook, addresses: Iterable[str]) -> dict[str, Path]:
    """The files of the author's folder that the addresses lead to, by their paths in the site."""
    # A loose notebook's files go with it into its language's folder.
    loose = notebook.file.parent == folder
    page, prefix = (notebook.file.name, f"{notebook.language}/") if loose else (notebook.page, "")
    paths = filter(None, (path_of(address, page) for address in addresses))
    return {prefix + path: folder / path for path in paths if _may_leave(folder, folder / path)}


def _may_leave(folder: Path, file: Path) -> bool:
    """Not a notebook's source, a hidden file, or what a link or `..` brings in from outside."""
    # `Path.is_file` raises for a name that is too long.
    if not isfile(file):  # noqa: PTH113
        return False
    return all(
        path.is_relative_to(root)
        and path.suffix.lower() != ".ipynb"
        and not any(part.startswith(".") for part in path.relative_to(root).parts)
        for root, path in [(folder, file), (Path(realpath(folder)), Path(realpath(file)))]
    )
