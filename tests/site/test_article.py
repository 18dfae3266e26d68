"""Footnotes, call-outs, values inside a sentence, and the article that `hanbun new` writes."""

from pathlib import Path

import nbformat
import pytest
from nbformat.v4 import new_output

from hanbun import cli, hanbunko
from hanbun.site import lab, notebooks
from hanbun.site.assets import posters
from hanbun.site.errors import SiteError
from hanbun.site.render.cells import Sections
from hanbun.site.render.page import Page, opening
from hanbun.site.render.prose import parsed
from tests.site.authors import code, markdown, site_of, tagged

SITE = site_of()


def read(tmp_path, *cells):
    nbformat.write(nbformat.v4.new_notebook(cells=list(cells)), file := tmp_path / "mine.ipynb")
    return notebooks.read(Path("en/mine.ipynb"), file)


def page(*cells, language="en"):
    return parsed("".join(map(Sections(Page(SITE, language, "mine", cells)).of, cells)))


def test_footnotes_are_numbered_through_a_page_wherever_their_notes_are():
    found = page(
        markdown("One[^1] and two[^end], [^none] and `[^1]`.\n\n[^1]: First, $x|y$."),
        markdown("Three[^1] and two[^end].\n\n[^1]: Third."),
        markdown("[^end]: Second."),
        tagged(markdown("[^none]: PRIVATE"), "remove-cell"),
    )
    marks = found.select(".hb-note-mark a")
    assert [mark.text for mark in marks] == ["1", "2", "3", "2"]
    notes = [found.select_one(mark["href"]) for mark in marks]
    assert [note.p.text for note in notes] == ["First, $x|y$.", "Second.", "Third.", "Second."]
    assert [found.select_one(note.a["href"]) for note in notes] == [*marks[:3], marks[1]]
    assert found.p.text.endswith("[^none] and [^1].")


def test_a_call_out_has_its_title_in_the_pages_language():
    found = page(markdown("> [!TIP]\n> **Count** first."), markdown("> Said."), language="ja")
    assert [line.text for line in found.select("[role=note] p")] == ["ヒント", "Count first."]
    assert found.blockquote.text.strip() == "Said."


@pytest.mark.parametrize(
    "before",
    [
        "[![Open in Colab](badge.svg)](other.ipynb)",
        '<a href="other.ipynb"><img src="badge.svg" alt="Open"/></a>',
        "[Open in Colab](other.ipynb) | [Source](other.ipynb)",
        "> [!NOTE]\n> A draft.",
    ],
)
def test_a_description_skips_what_is_no_sentence_of_the_article(before):
    text = "# Dice[^a]\n\nHow often they match.[^a]\n\n[^a]: Two of them."
    for sources in ([f"{before}\n\n{text}"], [before, text]):
        assert opening(list(map(markdown, sources))) == ("Dice", "How often they match.")


def test_a_value_in_a_sentence_is_text_and_only_what_is_on_show_is_run(tmp_path):
    quoted = "`` {eval}`1 / 0` ``\n\n```\n{eval}`1 / 0`\n```"
    notebook = read(
        tmp_path,
        markdown(f"""It is {{eval}}`f"{{1 / 4:.0%}}"`, or *{{eval}}`'<b>$1$'`*.\n\n{quoted}"""),
        tagged(markdown("{eval}`1 / 0`"), "remove-cell"),
    )
    (code,) = notebook.code
    assert code.number == 1

    def display(data, raw, metadata):
        code.outputs = [new_output("display_data", data, metadata=metadata)]

    exec(code.source, {"display": display})
    found = page(*notebook.cells)
    assert found.p.text == "It is 25%, or <b>$1$."
    assert not found.select("b, .hb-maths, .hb-source, .hb-shown")
    assert opening(notebook.cells)[1] == "It is …, or …."


def test_new_overwrites_nothing_and_lab_adds_nothing_to_its_article(tmp_path):
    cli.main(["new", str(tmp_path)])
    assert lab.copy_missing(tmp_path) == []
    (tmp_path / "index.ipynb").unlink()
    (tmp_path / "hanbun.toml").write_text("mine")
    with pytest.raises(SystemExit, match=r"hanbun\.toml is there already"):
        cli.main(["new", str(tmp_path)])
    assert [file.read_text() for file in tmp_path.iterdir()] == ["mine"]


@pytest.mark.slow
@pytest.mark.parametrize("language", ["en", "ja"])
def test_the_new_article_is_published_live_with_no_warning(tmp_path, capsys, language):
    cli.main(["new", str(book := tmp_path / "my book"), f"--language={language}"])
    cli.main(["publish", str(tmp_path / "site"), f"--notebooks={book}"])
    said = capsys.readouterr().out
    assert "Warning" not in said
    assert "Frozen" not in said
    found = parsed((tmp_path / "site" / language / "index.html").read_text("utf-8"))
    guilty = hanbunko.advise(hanbunko.situation(3, known=[5], offer=[3, 4])).guilty
    assert f"{guilty:.0%}" in found.select_one("#cell-harder p").text
    assert found.select_one("#cell-puzzle [data-embed]")


def test_code_that_is_moved_to_the_end_leaves_its_output_in_place():
    moved = tagged(code("print(6 * 7)", outputs=[new_output("stream", text="42")]), "code-at-end")
    cells = moved, tagged(code("PRIVATE"), "code-at-end", "remove-input")
    assert page(*cells).text.strip() == "42"
    (fold,) = parsed(Page(SITE, "en", "mine", cells).bottom()).select("details")
    assert [block.text for block in fold.select("pre")] == ["print(6 * 7)"]


def test_a_picture_for_links_is_off_the_page_and_must_be_pasted_in(tmp_path):
    pasted = {"old.png": {"image/png": "AAAA"}, "my cover.jpg": {"image/jpeg": "Y292ZXI="}}
    cover = tagged(markdown("![](attachment:my%20cover.jpg)", attachments=pasted), "link-preview")
    notebook = read(tmp_path, cover)
    assert not page(*notebook.cells).find()
    assert posters.pasted(notebook) == ("en/link-preview-mine.jpg", b"cover")
    with pytest.raises(SiteError, match="cell 1 is tagged link-preview, but no PNG"):
        posters.pasted(read(tmp_path, tagged(markdown("![](cover.png)"), "link-preview")))


def test_a_rule_is_shown_without_its_code_from_a_book_that_has_names():
    found = page(code('book = Book("hanbunko", names=["A", "B", "C"])'), code('book.rule("H8")'))
    assert [source.text.split()[0] for source in found.select(".hb-source")] == ["book"]


@pytest.mark.slow
def test_the_build_names_a_lost_link_and_a_game_without_credits(tmp_path, capsys):
    rule = code('from hanbun.widgets import Book\nBook("kemono").rule("K8")')
    read(tmp_path, markdown("Try [the teach](hanbunko-teach.ipynb) next."), rule)
    cli.main(["publish", str(tmp_path / "site"), f"--notebooks={tmp_path}", "--game=hanbunko"])
    lost, uncredited = (x for x in capsys.readouterr().out.splitlines() if "Warning" in x)
    assert "mine.html loses its links to hanbunko-teach" in lost
    assert "mine.html shows kemono" in uncredited
