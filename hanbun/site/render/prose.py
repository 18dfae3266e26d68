"""Markdown as Jupyter shows it."""

import re
from collections.abc import Mapping
from urllib.parse import unquote

from bs4 import BeautifulSoup, Tag
from mistune import HTMLRenderer
from nbconvert.filters.markdown_mistune import IPythonRenderer, MarkdownWithMath

from hanbun.site.render.code import highlighted
from hanbun.site.render.maths import mathml

# The pictures pasted into a cell: for each name, its content in base64 by media type.
Attachments = Mapping[str, Mapping[str, str]]
ATTACHED = "attachment:"
HEADING = re.compile("^h[1-6]$")


class _Renderer(IPythonRenderer):
    def image(self, text: str, url: str, title: str | None = None) -> str:
        """Attachments are left to `prose`, which finds those of an `<img>` too."""
        return HTMLRenderer.image(self, text, url, title)

    def block_code(self, code: str, info: str | None = None) -> str:
        return highlighted(code, (info or "").strip().partition(" ")[0], style="")

    def inline_math(self, body: str) -> str:
        return mathml(body, block=False)

    def block_math(self, body: str) -> str:
        return mathml(body, block=True)

    def latex_environment(self, name: str, body: str) -> str:
        return mathml(rf"\begin{{{name}}}{body}\end{{{name}}}", block=True)


_markdown = MarkdownWithMath(_Renderer(escape=False, exclude_anchor_links=True))


def parsed(html: str) -> BeautifulSoup:
    return BeautifulSoup(f"{html}\n", "html.parser")  # or text like a file name is warned of


def prose(source: str, attachments: Attachments | None = None) -> str:
    """A Markdown cell, whose links to other notebooks now lead to their pages."""
    soup = parsed(_markdown.render(source))
    for link in soup.select("a[href]"):
        link["href"] = re.sub(r"^([^:#]+)\.ipynb(?=#|$)", r"\1.html", str(link["href"]))
    for picture in soup.select(f"img[src^='{ATTACHED}']"):
        name = str(picture["src"]).removeprefix(ATTACHED)
        for known, formats in (attachments or {}).items():
            if known in (name, unquote(name)):
                kind, content = next(iter(formats.items()))
                picture["src"] = f"data:{kind};base64,{''.join(content.split())}"
    # What may be too wide scrolls in its own box, by keyboard too.
    for table in soup.select("table"):
        table.wrap(soup.new_tag("section", attrs={"class": "hb-wide", "tabindex": "0"}))
    return str(soup).strip()


def with_anchors(html: str, taken: set[str]) -> str:
    """Gives headings JupyterLab's ids, and adds them to `taken`. Of two alike, the first has it."""
    soup = parsed(html)
    taken.update(str(element["id"]) for element in soup.select("[id]"))
    for heading in soup.find_all(HEADING):
        anchor = as_written(heading).replace(" ", "-")
        if anchor and anchor not in taken and not heading.has_attr("id"):
            heading["id"] = anchor
            taken.add(anchor)
    return str(soup).strip()


def as_written(element: Tag) -> str:
    """Its text, with each formula as TeX: the bare text of $2^4$ would be 24."""
    copy = parsed(str(element))
    for formula in copy.select("math[alttext]"):
        formula.replace_with(f"${formula['alttext']}$")
    return copy.get_text().strip()


def words_and_maths(element: Tag) -> str:
    """Its content, without the links and pictures that belong to its own page."""
    copy = parsed(str(element))
    for inner in copy.select(":not(math, math *)"):
        inner.unwrap()
    return str(copy).strip()
