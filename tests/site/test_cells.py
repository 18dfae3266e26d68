"""How Markdown, code and outputs appear on a page."""

import json

import pytest
from nbformat import from_dict
from nbformat.v4 import new_output

from hanbun.site.render import links, outputs, reading
from hanbun.site.render.cells import Sections
from hanbun.site.render.page import opening
from hanbun.site.render.prose import parsed
from tests.site.authors import code, markdown, tagged

BOOK = "from hanbun.widgets import Book\n\nbook = Book('hanbunko', 'ja')"


def page(*cells):
    return parsed("".join(map(Sections(cells).of, cells)))


def printed(text, name="stdout"):
    return new_output("stream", name=name, text=text)


def shown(**forms):
    return new_output("display_data", {kind.replace("_", "/"): x for kind, x in forms.items()})


@pytest.mark.parametrize(
    ("source", "selector", "text"),
    [
        ("$a_1 * b_2 * c$", "math[display=inline] msub", "a1"),
        ("$$\\frac{1}{2}$$", "math[display=block] mfrac", "12"),
        ("\\begin{aligned}a&=b\\\\c&=d\\end{aligned}", "mtable mtr", "a=b"),
        ("$\\text{<b>&}$", "mtext", "<b>&"),
        ("$x^$", "code.hb-bad-maths", "x^"),
        ("`$x$` costs \\$5", "p", "$x$ costs $5"),
        ("~~no~~", "del", "no"),
        ("|a|\n|-|\n|1|", ".hb-wide > table td", "1"),
        ("```python\nif x: pass\n```", "pre .k", "if"),
        ("```unheard-of\n<x>\n```", "pre", "<x>"),
        ("[on](<my notes.ipynb#A>)", "a[href='my%20notes.html#A']", "on"),
    ],
)
def test_markdown_appears_as_in_jupyter(source, selector, text):
    assert page(markdown(source)).select_one(selector).get_text() == text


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
    view = from_dict({"output_type": "display_data", "data": {outputs.WIDGET: {"model_id": "box"}}})
    assert outputs.drawn(view, models).plain == "Bot <b> won"


def test_only_files_that_a_page_uses_go_with_it(tmp_path):
    names = ["en/a b.png", "en/b.png", "en/data.csv", "art/c@2x.png", "en/said.png", "../out.png"]
    for name in names:
        (tmp_path / "book" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "book" / name).touch()
    source = "![](a%20b.png) [d](data.csv?v=1) <img srcset='../art/c@2x.png 2x'> said.png"
    html = str(page(markdown(f"{source} ![](../../out.png) ![]({'x' * 300})")))
    used = links.used(tmp_path / "book", "en/page.html", links.references(html))
    assert set(used) == {"en/a b.png", "en/data.csv", "art/c@2x.png"}


@pytest.mark.parametrize("minor", [4, 5])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_notebook_without_ids_reads_the_same_each_time(tmp_path, minor, encoding):
    cells = [{"cell_type": "markdown", "metadata": {}, "source": ["# 題\r\n", "b"]}]
    text = json.dumps(
        {"nbformat": 4, "nbformat_minor": minor, "metadata": {}, "cells": cells}, ensure_ascii=False
    )
    (path := tmp_path / "a.ipynb").write_text(text, encoding=encoding)
    [cell] = reading.cells_of(path)
    assert (cell.id, cell.source) == ("1", "# 題\nb")
