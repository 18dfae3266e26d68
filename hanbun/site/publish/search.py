"""Search over a game's rules and rulings: the box on its pages, and what that loads."""

import json
from collections.abc import Callable, Iterator, Sequence

from bs4 import Tag

from hanbun.site import notebooks
from hanbun.site.publish import runtime, shell
from hanbun.site.publish.sources import Source
from hanbun.site.render import navigation
from hanbun.site.render.bundle import Bundle
from hanbun.site.render.cells import Sections
from hanbun.site.render.prose import HEADING, parsed
from hanbun.widgets.runtime.html import tag
from hanbun.wording import Words

BOX = shell.STATIC / "search-box.js"
KINDS = ("rulebook", "reference")
# These are found apart from their section, and a link leads to each.
_PARTS = "details.hb-ruling, tbody > tr"


def kind_of(source: Source) -> str | None:
    """Which of the searched pages it is, if any."""
    name = source.path.stem
    game = notebooks.game_of(name)
    return next((k for k in KINDS if game and navigation.notebook_name(game, k) == name), None)


def add_scripts(bundle: Bundle, say: Callable[[str], None]) -> None:
    bundle.add("minisearch.js", runtime.files_of(runtime.MINISEARCH, say)["dist/es/index.js"])
    bundle.add("search.js", (shell.STATIC / "search.js").read_bytes())


def notice(say: Callable[[str], None]) -> str:
    licence = runtime.files_of(runtime.MINISEARCH, say)["LICENSE.txt"].decode()
    return f"{runtime.MINISEARCH}, under this licence:\n\n{licence}"


def _index_name(source: Source) -> str:
    return f"search-{notebooks.game_of(source.path.stem)}.json"


def with_box(body: str, source: Source, bundle: Bundle) -> str:
    """Under the page's title, where a phone's keyboard leaves room for the results."""
    top, end, rest = body.partition("</h1>")
    return top + end + _box(source, bundle) + rest if end else _box(source, bundle) + body


def _box(source: Source, bundle: Bundle) -> str:
    words = Words(source.path.parts[0])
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
        data_index=_index_name(source),
        data_script=bundle.url("search.js"),
        data_library=bundle.url("minisearch.js"),
        data_found=words("search.found", count="#"),
        data_synonyms=words("search.synonyms"),
    ).text


def with_targets(section: str) -> str:
    """Gives an id to each folded ruling and table row of a section of prose."""
    soup = parsed(section)
    for number, part in enumerate(soup.select(_PARTS), 1):
        assert soup.section
        part["id"] = part.get("id") or f"{soup.section['id']}-part-{number}"
    return str(soup).strip()


def _text(*elements: Tag) -> str:
    return " ".join(" ".join(element.get_text() for element in elements).split())


def _entries(source: Source) -> Iterator[dict[str, str]]:
    words, heading = Words(source.path.parts[0]), ""
    page, sections = words(f"site.page.{kind_of(source)}"), Sections(source.cells)

    def entry(title: str, text: str, where: str, anchor: object) -> dict[str, str]:
        link = f"{source.path.stem}.html#{anchor}"
        return {"title": title, "text": text, "where": where, "link": link}

    for cell in source.cells:
        html = sections.of(cell) if cell.cell_type == "markdown" else ""
        section = parsed(with_targets(html)).section
        if not section or section.h1:
            continue
        if own := section.find(HEADING):
            heading = _text(own.extract())
        anchor = (own and (own.select_one("[id]") or own).get("id")) or section["id"]
        parts = [part.extract() for part in section.select(_PARTS)]
        for unwanted in section.select("thead"):
            unwanted.extract()
        if own or _text(section):
            yield entry(heading, _text(section), page, anchor)
        for part in parts:
            if part.name == "tr":
                first, *rest = part.select("td, th")
                yield entry(_text(first), _text(*rest), f"{page} · {heading}", part["id"])
            else:
                # Each has the same label, and ends with the same link.
                for unwanted in part.select("summary, a[href$='#rulings']"):
                    unwanted.extract()
                yield entry(heading, _text(part), words("search.ruling"), part["id"])


def indexes(sources: Sequence[Source]) -> dict[str, bytes]:
    """For each language and game, what can be found."""
    found: dict[str, list[dict[str, str]]] = {}
    for source in sorted(filter(kind_of, sources), key=lambda source: source.path.stem):
        name = f"{source.path.parts[0]}/{_index_name(source)}"
        found.setdefault(name, []).extend(_entries(source))
    return {name: json.dumps(each, ensure_ascii=False).encode() for name, each in found.items()}
