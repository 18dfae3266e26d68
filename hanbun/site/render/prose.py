"""An author's Markdown as a tree of elements, read as JupyterLab reads it."""

import re
from collections.abc import Iterator, Mapping, Sequence
from html import escape
from urllib.parse import unquote

from bs4 import BeautifulSoup, Tag
from bs4.element import NavigableString
from markdown_it import MarkdownIt
from markdown_it.token import Token
from mdit_py_plugins.footnote import footnote_plugin
from nbformat import NotebookNode

from hanbun.site import inline
from hanbun.site.notebooks import is_removed
from hanbun.site.render import maths
from hanbun.site.render.code import highlighted

ATTACHED = "attachment:"
HEADING = re.compile("^h[1-6]$")

_markdown = MarkdownIt("gfm-like2").use(
    footnote_plugin, inline=False, move_to_end=False, always_match_refs=True
)
# Or a file's name, such as `cards.py`, would link to a host.
_markdown.linkify.set({"fuzzy_link": False})  # type: ignore[union-attr]


def _code_block(renderer: object, tokens: Sequence[Token], index: int, *_: object) -> str:
    block = tokens[index]
    return highlighted(block.content, block.info.strip().partition(" ")[0], style="")


def _footnote_part(renderer: object, tokens: Sequence[Token], index: int, *_: object) -> str:
    """As it was written, for `Footnotes` to number."""
    if (token := tokens[index]).type == "footnote_reference_close":
        return "</section>"
    label = escape(token.meta["label"])
    if token.type == "footnote_ref":
        return f'<span data-mark="{label}">[^{label}]</span>'
    return f'<section class="hb-page-note" data-note="{label}"><b>{label}</b>'


for _part in ("footnote_ref", "footnote_reference_open", "footnote_reference_close"):
    _markdown.add_render_rule(_part, _footnote_part)
_markdown.add_render_rule("fence", _code_block)
_markdown.add_render_rule("code_block", _code_block)


def parsed(html: str) -> BeautifulSoup:
    """HTML that an author wrote."""
    return BeautifulSoup(f"{html}\n", "html.parser")  # or text like a file name is warned of


def markdown(source: str) -> BeautifulSoup:
    plain, put_back = maths.set_aside(source)
    tokens = _markdown.parse(plain)
    for block in tokens:
        if block.type in ("fence", "code_block"):
            block.content = put_back(block.content, True)
    tree = parsed(_markdown.renderer.render(tokens, _markdown.options, {}))
    for text in tree.find_all(string=re.compile("@@")):
        if not text.find_parent(class_="hb-code"):
            is_code = bool(text.find_parent(["code", "pre", "script"]))
            text.replace_with(type(text)(put_back(text, is_code)))
    for element in tree.find_all() if plain != source else ():
        for name, value in element.attrs.items():
            if isinstance(value, str):
                element[name] = put_back(value, True)
    for call_out in tree.select("div.markdown-alert"):
        call_out.name, call_out["role"] = "section", "note"
    maths.mark(tree)
    return tree


def of_cell(cell: NotebookNode) -> BeautifulSoup:
    """With the pictures that were pasted into it. Empty, unless it is Markdown that is on show."""
    is_shown = cell.cell_type == "markdown" and not is_removed(cell, "input")
    tree = markdown(cell.source if is_shown else "")
    for picture in tree.find_all("img", src=re.compile(f"^{ATTACHED}")):
        name = str(picture["src"]).removeprefix(ATTACHED)
        for known, formats in cell.get("attachments", {}).items():
            if known in (name, unquote(name)):
                kind, content = next(iter(formats.items()))
                picture["src"] = f"data:{kind};base64,{''.join(content.split())}"
    return tree


def fill_values(tree: BeautifulSoup, values: Mapping[str, str]) -> None:
    """Puts each inline expression's value in its place, or `…` if no cell has run."""
    for code in tree.find_all("code"):
        before = code.previous_sibling
        if isinstance(before, NavigableString) and before.endswith(inline.ROLE):
            before.replace_with(before.removesuffix(inline.ROLE))
            code.replace_with(values.get(code.get_text(), "…"))


def name_headings(tree: BeautifulSoup, taken: set[str]) -> None:
    """Gives headings JupyterLab's ids, and adds them to `taken`. Of two alike, the first has it."""
    taken.update(str(element["id"]) for element in tree.find_all(id=True))
    for heading in tree.find_all(HEADING):
        anchor = heading.get_text().strip().replace(" ", "-")
        if anchor and anchor not in taken and not heading.has_attr("id"):
            heading["id"] = anchor
            taken.add(anchor)


def text_of(*elements: Tag | None) -> str:
    """On one line, with each formula as TeX."""
    return " ".join(" ".join(element.get_text() for element in elements if element).split())


def headings(cell: NotebookNode) -> list[str]:
    return list(map(text_of, _quotable(cell).find_all(HEADING)))


def _quotable(cell: NotebookNode) -> BeautifulSoup:
    """Without what makes sense only on its own page."""
    fill_values(tree := of_cell(cell), {})
    for aside in tree.select("[data-mark], [data-note], .markdown-alert, .alert"):
        aside.extract()
    return tree


def opening(cells: Sequence[NotebookNode]) -> tuple[Tag | None, Tag | None]:
    """A notebook's first heading, and the first paragraph of words up to that heading's cell."""
    paragraph = None
    for tree in map(_quotable, cells):
        paragraph = paragraph or next(_paragraphs(tree), None)
        if heading := tree.find(HEADING):
            return heading, paragraph
    return None, paragraph


def _paragraphs(tree: BeautifulSoup) -> Iterator[Tag]:
    """Not a badge, or a line of nothing but links."""
    for paragraph in tree.find_all("p"):
        if any(not x.find_parent("a") for x in paragraph.find_all(string=re.compile(r"\w"))):
            yield paragraph
