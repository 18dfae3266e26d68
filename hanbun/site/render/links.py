"""The files that a page refers to, and those of them that lie beside its notebook."""

import posixpath
import re
from collections.abc import Iterable
from html.parser import HTMLParser
from os.path import isfile
from pathlib import Path
from urllib.parse import unquote

PICTURE = r"\.(?i:png|jpe?g|gif|svg|webp)"
_QUOTED_PICTURE = re.compile(rf"""["'(]([^"'()\n]+{PICTURE})["')\\]""")


class _References(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.found: dict[str, bool] = {}

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        only_named = tag in ("a", "area") or dict(attrs).get("rel") in ("canonical", "alternate")
        for name, value in attrs:
            if name == "srcset":
                choices = (choice.split() for choice in (value or "").split(", "))
                self.found |= {choice[0]: True for choice in choices if choice}
            elif value and name in ("href", "src", "poster", "data"):
                self.found[value] = self.found.get(value) or not only_named


def references(html: str) -> dict[str, bool]:
    """Each address in a page, and whether the browser loads it unasked."""
    parser = _References()
    parser.feed(html)
    return parser.found


def pictures_in(code: str) -> list[str]:
    """The pictures that code names, and so may come to show."""
    return _QUOTED_PICTURE.findall(code)


def path_of(address: str, page: str) -> str | None:
    """Where in the site an address on a page leads, if to another of its files."""
    path = address.partition("#")[0].partition("?")[0]
    if not path or path.startswith("/") or ":" in path.partition("/")[0]:
        return None
    return posixpath.normpath(posixpath.join(posixpath.dirname(page), unquote(path)))


def used(folder: Path, page: str, addresses: Iterable[str]) -> dict[str, Path]:
    """The files within the notebooks' folder that a page shows or links to."""
    paths = (path_of(address, page) for address in addresses)
    inside = (path for path in paths if path and not path.startswith("../"))
    # `Path.is_file` raises for a name that is too long.
    return {path: folder / path for path in inside if isfile(folder / path)}  # noqa: PTH113
