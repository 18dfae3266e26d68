"""Fits an author's markup to the site, and notes what the page must then be given."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from pathlib import PurePosixPath

from bs4 import BeautifulSoup, Tag

from hanbun.site.render import links, rules
from hanbun.widgets.runtime.html import Html


@dataclass
class Uses:
    """What has been drawn on a page so far, so that nothing need search its HTML."""

    # Each address that the author wrote, and whether a browser loads it unasked.
    links: dict[str, bool] = field(default_factory=dict)
    # The pages that it links to, but that the site leaves out.
    unlinked: set[str] = field(default_factory=set)
    maths: bool = False
    figures: bool = False
    maps: bool = False
    # Panels and stock controls that are drawn as they stand, with no Python behind them.
    still_panels: int = 0
    controls: int = 0
    # The inline expressions of the Markdown cell that comes next, each with its value.
    values: dict[str, str] = field(default_factory=dict)


def fitted(tree: BeautifulSoup, left_out: Collection[str], uses: Uses) -> Html:
    """A link to a notebook leads to its page. One to a page that is left out becomes its words.

    One to a rule or a term opens in place, and so needs no page.
    """
    for link in tree.find_all(["a", "area"], href=True):
        link["href"] = re.sub(r"^(?!//)([^:#?]+)\.ipynb(?=[#?]|$)", r"\1.html", str(link["href"]))
        path = PurePosixPath(links.path_of(str(link["href"]), "") or "")
        anchor = str(link["href"]).partition("#")[2]
        if path.suffix != ".html":
            continue
        if opens := rules.opened_by(path.stem, anchor):
            link["data-opens"] = opens
            link["href"] = f"#{anchor}" if path.stem in left_out else link["href"]
        elif path.stem in left_out:
            uses.unlinked.add(path.stem)
            _unlink(link)
    for element in tree.find_all():
        for address, loaded in _addresses(element):
            uses.links[address] = loaded or uses.links.get(address, False)
    uses.maths |= bool(tree.find(class_="hb-maths"))
    return Html(str(tree).strip())


def _unlink(link: Tag) -> None:
    """From a line of nothing but links, perhaps after a label in bold, it goes altogether."""
    line = link.parent
    if not line or line.name not in ("p", "li") or not all(map(_is_listed, line.children)):
        link.unwrap()
        return
    link.extract()
    if not line.a:
        line.extract()


def _is_listed(part: object) -> bool:
    return part.name in ("a", "strong") if isinstance(part, Tag) else not str(part).strip()


def _addresses(element: Tag) -> Iterator[tuple[str, bool]]:
    for name in ("href", "src", "poster", "data"):
        if element.get(name):
            yield str(element[name]), element.name not in ("a", "area")
    for choice in str(element.get("srcset", "")).split(", "):
        if choice.strip():
            yield choice.split()[0], True
