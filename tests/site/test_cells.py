"""How Markdown, code and outputs appear on a page."""

import base64
import json
from pathlib import Path
from urllib.parse import quote
from xml.etree import ElementTree

import pytest
from nbformat import from_dict
from nbformat.v4 import new_output

from hanbun.site import notebooks
from hanbun.site.browser.outputs import WIDGET
from hanbun.site.render import links, outputs
from hanbun.site.render.cells import Sections
from hanbun.site.render.markup import Uses
from hanbun.site.render.page import Page, opening
from hanbun.site.render.prose import parsed
from tests.site.authors import code, markdown, site_of, tagged

BOOK = "from hanbun.widgets import Book\n\nbook = Book('hanbunko', 'ja')"


SITE = site_of()


def drawn(*cells):
    sections = Sections(Page(SITE, "en", "mine", cells))
    return parsed("".join(map(sections.of, cells))), sections.uses


def page(*cells):
    return drawn(*cells)[0]


def printed(text, name="stdout"):
    return new_output("stream", name=name, text=text)


def shown(**forms):
    return new_output("display_data", {kind.replace("_", "/"): x for kind, x in forms.items()})


@pytest.mark.parametrize(
    ("source", "selector", "text"),
    [
        ("|a|b|\n|-|-|\n|1|$P(c|o)$|", "td + td", "$P(c|o)$"),
        ("Steps:\n1. one\n   - inner", "ol ul li", "inner"),
        ("- [x] done", "li:has(input[checked])", " done"),
        (
            "See https://example.org/a, or cards.py",
            "p:has(a:only-of-type) a",
            "https://example.org/a",
        ),
        ("[a](x$1$.html) `@@0@@` @@0@@", "p:has(a[href='x$1$.html'])", "a @@0@@ @@0@@"),
        ("    echo $a $b", "pre", "echo $a $b"),
        ("`$x$` costs \\$5", "p", "$x$ costs $5"),
        ("~~no~~", "s", "no"),
        ("|a|\n|-|\n|1|", ".hb-wide > table td", "1"),
        ("```python\nif x: pass\n```", "pre .k", "if"),
        ("```unheard-of\n<x>\n```", "pre", "<x>"),
        ("[on](<my notes.ipynb#A>)", "a[href='my%20notes.html#A']", "on"),
    ],
)
def test_markdown_appears_as_in_jupyter(source, selector, text):
    assert page(markdown(source)).select_one(selector).get_text() == text


@pytest.mark.parametrize(
    ("source", "formulas"),
    [
        ("$a_1 * b_2 * c$ and $$\\{x\\}\n- y$$", ["$a_1 * b_2 * c$", "$$\\{x\\}\n- y$$"]),
        (r"\begin{gather}x=1\\y=2\end{gather}", [r"\begin{gather}x=1\\y=2\end{gather}"]),
        (r"$\text{<b>&\$}$ \eqref{a_b}", [r"$\text{<b>&\$}$", r"\eqref{a_b}"]),
        ("<center>$x^2$</center>", ["$x^2$"]),
        (r"\\(a*b*c\\) \\[x\\] \(plain\)", [r"\(a*b*c\)", r"\[x\]"]),
        ("`$` *a* $x$\n```\n$\n```\n$y$", ["$x$", "$y$"]),
        ("\\$5 or \\\\$6 or \\$7", []),
        ("$5\n\n$6", []),
    ],
)
def test_a_formula_reaches_mathjax_as_it_was_written(source, formulas):
    found, uses = drawn(markdown(source))
    assert [e.get_text() for e in found.select(".hb-maths")] == formulas
    assert uses.maths == bool(formulas)


def test_an_outputs_maths_and_links_are_treated_like_those_of_prose():
    html = '<a href="notes.ipynb">$x$</a><script>$(a); $(b)</script>'
    made = [shown(text_html=html), shown(text_latex=r"\[ a<b \]"), printed("$y$")]
    found, uses = drawn(code("", outputs=made))
    assert [e.get_text() for e in found.select(".hb-maths")] == ["$x$", r"\[ a<b \]"]
    assert uses.links == {found.a["href"]: False} == {"notes.html": False}


def test_an_svg_with_no_namespace_is_still_a_picture():
    found = page(
        code("", outputs=[shown(**{"image_svg+xml": '<svg><use xlink:href="#a"/></svg>'})])
    )
    picture = ElementTree.fromstring(base64.b64decode(found.img["src"].partition(",")[2]))
    assert picture.tag == "{http://www.w3.org/2000/svg}svg"


def test_a_raw_bundle_whose_text_is_no_string_is_shown_as_json():
    output = from_dict({"output_type": "display_data", "data": {"text/plain": {"gold": 3}}})
    (cell := code("")).outputs = [output]
    assert page(cell).pre.get_text() == '{"gold": 3}'


@pytest.mark.parametrize(
    ("tag", "folded"), [("hide-input", ["x"]), ("hide-output", ["1"]), ("hide-cell", ["x", "1"])]
)
def test_tags_fold_parts_of_a_cell(tag, folded):
    found = page(tagged(code("x", outputs=[printed("1")]), tag))
    assert [e.get_text() for e in found.select("pre")] == ["x", "1"]
    assert [e.get_text() for e in found.select("details:not([open]) pre")] == folded


@pytest.mark.parametrize("tag", ["remove-cell", "remove-input"])
def test_removed_prose_leaves_no_trace(tag):
    cell = tagged(markdown("# Draft ![](a.png) $x$"), tag, "hide-cell")
    found, uses = drawn(cell)
    assert (found.get_text().strip(), uses, opening([cell])) == ("", Uses(), ("", ""))


def test_headings_have_jupyters_ids_and_keep_their_own_anchors():
    cells = [
        "## Two *ways*",
        "## 半分こ & co?",
        "## Two ways",
        "## Is $x$ odd",
        '## <a id="H1"></a>Go',
    ]
    found = page(*map(markdown, cells)).select("h2[id], a[id]")
    assert [e["id"] for e in found] == ["Two-ways", "半分こ-&-co?", "Is-$x$-odd", "Go", "H1"]


def test_a_pasted_picture_is_found_however_it_is_written():
    cell = markdown(
        '![](attachment:a%20b.png) ![](<attachment:a b.png> "t") <img src="attachment:a b.png">'
    )
    cell.attachments = {"a b.png": {"image/png": "AAAA\nBBBB"}}
    assert [e["src"] for e in page(cell).select("img")] == ["data:image/png;base64,AAAABBBB"] * 3


def test_the_title_is_the_first_heading_on_show():
    cells = [tagged(markdown("# Draft"), "remove-cell"), code("1"), markdown("## A *b*\n\nWhy")]
    assert opening(cells) == ("A b", "Why")
    assert opening([markdown("# A\n\nOf $2^4$ ways")]) == ("A", "Of $2^4$ ways")


@pytest.mark.parametrize(
    ("source", "is_shown"),
    [
        (BOOK, False),
        ("book.quiz()", False),
        ("book.odds(name='sums')  # a comment", False),
        ("Book('kemono').lesson('bid')", False),
        ("", False),
        ("book.odds('doubt', offer=[5, 6])", True),
        ("book.play(game)", True),
        ("game.play('accept')", True),
        ("panel = book.quiz()", True),
        (f"{BOOK}\nimport random", True),
        ("%time book.quiz()", True),
    ],
)
def test_code_is_shown_unless_it_only_makes_a_book_or_shows_a_panel(source, is_shown):
    found = [e.get_text() for e in page(code(BOOK), code(source)).select(".hb-source")]
    assert found == [source] * is_shown


@pytest.mark.parametrize(
    ("tags", "left"),
    [
        ([], ["x", "1"]),
        (["remove-input"], ["1"]),
        (["remove-output"], ["x"]),
        (["remove-cell"], []),
    ],
)
def test_tags_hide_parts_of_a_cell(tags, left):
    cell = tagged(code("x", outputs=[printed("1")]), *tags)
    assert [e.get_text() for e in page(cell).select("pre")] == left


def test_outputs_keep_their_order_and_text_stays_text():
    made = [printed("<a"), printed(">\n"), shown(text_markdown="**b**"), printed("1%\r\x1b[31mc")]
    found = page(code("", outputs=[*made, shown(image_png="AAAA", text_plain="d")]))
    assert [e.get_text() for e in found.select(".hb-shown")] == ["<a>", "b", "c", ""]
    assert found.select_one(".ansi-red-fg").get_text() == "c"
    assert found.select_one("img[alt=d]")["src"] == "data:image/png;base64,AAAA"


def test_a_widget_with_no_python_shows_its_settings_but_never_a_password():
    models = from_dict(
        {
            "box": {"children": ["IPY_MODEL_list", "IPY_MODEL_word", "IPY_MODEL_out"]},
            "list": {"description": "Bot", "_options_labels": ["a", "<b>"], "index": 1},
            "word": {"_model_name": "PasswordModel", "value": "secret"},
            "out": {"_model_name": "OutputModel", "outputs": [printed("won")]},
        }
    )
    view = from_dict({"output_type": "display_data", "data": {WIDGET: {"model_id": "box"}}})
    assert outputs.Outputs(models, (), Uses()).drawn(view).plain == "Bot <b> won"


def test_only_files_that_a_page_uses_go_with_it(tmp_path):
    names = ["en/a b.png", "en/b.png", "en/data.csv", "art/c@2x.png", "en/said.png", "../out.png"]
    for name in names:
        (tmp_path / "book" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "book" / name).touch()
    source = "![](a%20b.png) [d](data.csv?v=1) <img srcset='../art/c@2x.png 2x'> said.png"
    _, uses = drawn(markdown(f"{source} ![](../../out.png) ![]({'x' * 300})"))
    used = links.used(tmp_path / "book", notebook_in(tmp_path / "book" / "en"), uses.links)
    assert set(used) == {"en/a b.png", "en/data.csv", "art/c@2x.png"}


def notebook_in(folder, *cells):
    return notebooks.Notebook(Path("en/page.ipynb"), folder / "page.ipynb", list(cells))


def test_nothing_private_or_from_outside_the_folder_goes_with_a_page(tmp_path):
    (book := tmp_path / "book" / ".git").mkdir(parents=True)
    book = book.parent
    for name in ("a.png", "notes.ipynb", "OLD.IPYNB", ".env", ".git/config", "../out.png"):
        (book / name).touch()
    for name, target in {"in.png": "a.png", "o.png": "../out.png", "n.txt": "notes.ipynb"}.items():
        (book / name).symlink_to(target)
    (book / "up").symlink_to(tmp_path)
    addresses = ["in.png", "o.png", "n.txt", "up/out.png", "%2E%2E/out.png", "notes%2Eipynb"]
    addresses += ["OLD.IPYNB", ".env", ".git/config", "a%00.png", quote(str(book / "a.png"), "")]
    assert links.used(book, notebook_in(book), addresses) == {"en/in.png": book / "in.png"}


def test_only_a_string_in_published_code_names_a_picture():
    shown = code('# or "comment.png"\n%time Image("a.png"), Markdown(f"{n} ![](b.svg)")')
    removed = [tagged(code('Image("c.png")'), f"remove-{part}") for part in ("cell", "input")]
    assert list(links.pictures_in(notebook_in(Path(), shown, *removed))) == ["a.png", "b.svg"]


@pytest.mark.parametrize("minor", [4, 5])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_notebook_without_ids_reads_the_same_each_time(tmp_path, minor, encoding):
    cells = [{"cell_type": "markdown", "metadata": {}, "source": ["# 題\r\n", "b"]}]
    text = json.dumps(
        {"nbformat": 4, "nbformat_minor": minor, "metadata": {}, "cells": cells}, ensure_ascii=False
    )
    (path := tmp_path / "a.ipynb").write_text(text, encoding=encoding)
    [cell] = notebooks.read(path, path).cells
    assert (cell.id, cell.source) == ("1", "# 題\nb")
