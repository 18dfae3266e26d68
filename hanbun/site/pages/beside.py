"""The files that a page refers to, and those of them that lie beside its notebook."""

import posixpath
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import unquote

from hanbun.site.pages.prose import parsed

_LOADING = ("src", "poster", "data")


def references(html: str) -> Iterator[tuple[str, bool]]:
    """Each address in a page, and whether the browser loads it unasked."""
    for element in parsed(html).select("[href], [src], [poster], object[data], [srcset]"):
        if element.has_attr("href"):
            yield str(element["href"]), element.name not in ("a", "area")
        yield from ((str(element[name]), True) for name in _LOADING if element.has_attr(name))
        choices = (choice.split() for choice in str(element.get("srcset", "")).split(", "))
        yield from ((choice[0], True) for choice in choices if choice)


def path_of(address: str, page: str) -> str | None:
    """Where in the site an address on a page leads, if to another of its files."""
    path = address.partition("#")[0].partition("?")[0]
    if not path or path.startswith("/") or ":" in path.partition("/")[0]:
        return None
    return posixpath.normpath(posixpath.join(posixpath.dirname(page), unquote(path)))


def used(folder: Path, page: str, html: str) -> dict[str, Path]:
    """The files within the notebooks' folder that a page shows or links to."""
    paths = (path_of(address, page) for address, _ in references(html))
    inside = (path for path in paths if path and not path.startswith("../"))
    return {path: folder / path for path in inside if (folder / path).is_file()}
