"""Search over a game's rules and rulings: the box on its pages, and the index that it loads."""

import json
from collections.abc import Iterable, Iterator

from bs4 import BeautifulSoup, Tag
from nbformat import NotebookNode

from hanbun.site import notebooks
from hanbun.site.notebooks import Notebook
from hanbun.site.render import navigation, prose
from hanbun.site.render.page import Page
from hanbun.site.render.prose import text_of
from hanbun.widgets.runtime.html import tag
from hanbun.wording import Words

KINDS = ("rulebook", "reference")


def kind_of(name: str) -> str | None:
    """Which of the searched pages it is, if any."""
    game = notebooks.game_of(name)
    return next((k for k in KINDS if game and navigation.notebook_name(game, k) == name), None)


def _index_name(name: str) -> str:
    return f"search-{notebooks.game_of(name)}.json"


def box(page: Page) -> str:
    """Empty, for a page that isn't searched."""
    if not kind_of(page.name):
        return ""
    words = Words(page.language)
    label = words("search.label")
    field = tag("input.text", type="search", placeholder=label, aria_label=label)
    said = tag(
        "p.small", role="status", **{f"data_{k}": words(f"search.{k}") for k in ("none", "failed")}
    )
    return tag(
        "hanbun-search",
        tag("form", field, role="search"),
        said,
        tag("ol"),
        data_index=_index_name(page.name),
        data_script=page.site.bundle.url("search.js"),
        data_found=words("search.found", count="#"),
        data_synonyms=words("search.synonyms"),
    ).text


def name_parts(tree: BeautifulSoup, cell: NotebookNode) -> list[Tag]:
    """Gives an id to each folded ruling and table row, which are found apart from their section."""
    parts = tree.select("details.hb-ruling, tbody > tr")
    for number, part in enumerate(parts, 1):
        part["id"] = part.get("id") or f"cell-{cell.id}-part-{number}"
    return parts


def _entries(notebook: Notebook) -> Iterator[dict[str, str]]:
    words, heading, anchors = Words(notebook.language), "", set[str]()
    page = words(f"site.page.{kind_of(notebook.name)}")

    def entry(title: str, text: str, where: str, anchor: object) -> dict[str, str]:
        link = f"{notebook.name}.html#{anchor}"
        return {"title": title, "text": text, "where": where, "link": link}

    for cell in notebook.cells:
        tree = prose.of_cell(cell)
        prose.name_headings(tree, anchors)
        if tree.h1:
            continue
        if own := tree.find(prose.HEADING):
            heading = text_of(own.extract())
        anchor = (own and (own.select_one("[id]") or own).get("id")) or f"cell-{cell.id}"
        parts = [part.extract() for part in name_parts(tree, cell)]
        for unwanted in tree.select("thead"):
            unwanted.extract()
        if own or text_of(tree):
            yield entry(heading, text_of(tree), page, anchor)
        for part in parts:
            if part.name == "tr":
                cells, where = part.select("td, th"), f"{page} · {heading}"
                yield entry(text_of(*cells[:1]), text_of(*cells[1:]), where, part["id"])
            else:
                # Each has the same label, and ends with the same link.
                for unwanted in part.select("summary, a[href$='#rulings']"):
                    unwanted.extract()
                yield entry(heading, text_of(part), words("search.ruling"), part["id"])


def indexes(pages: Iterable[Notebook]) -> dict[str, bytes]:
    """For each language and game, what can be found."""
    found: dict[str, list[dict[str, str]]] = {}
    for notebook in sorted(pages, key=lambda notebook: notebook.name):
        if kind_of(notebook.name):
            name = f"{notebook.language}/{_index_name(notebook.name)}"
            found.setdefault(name, []).extend(_entries(notebook))
    return {name: json.dumps(each, ensure_ascii=False).encode() for name, each in found.items()}
