"""Cells that a reader can change, numpy in a browser, and a page's notebook to download."""

import contextlib
import io

import nbformat
import pytest
from playwright.sync_api import expect

from hanbun import cli
from tests.browser.rig import App, assert_fits_a_phone, stored_taps
from tests.browser.static_host import StaticHost
from tests.site.authors import code, markdown, tagged, write

EDITED = [
    markdown("# Try it"),
    tagged(code("token = 'hunter2'"), "remove-cell"),
    tagged(code("from hanbun.widgets import Book\nbase = 20"), "hide-cell"),
    tagged(code("print('Sum', base + 1)"), "editable"),
    "Book('hanbunko').companion()",
]
ARRAYS = [
    "import numpy as np\nfrom ipywidgets import interact\ncards = np.arange(5)",
    "@interact(n=(1, 3))\ndef scaled(n=1): print('Total', (cards * n).sum())",
]


@pytest.fixture(scope="module")
def book(tmp_path_factory):
    folder = tmp_path_factory.mktemp("book")
    write(folder, "edited", *EDITED)
    write(folder, "arrays", *ARRAYS)
    return folder


@pytest.fixture(scope="module")
def site(book, tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    with contextlib.redirect_stdout(io.StringIO()) as said:
        cli.main(["publish", str(folder), f"--notebooks={book}", "--language=en"])
    assert "Frozen" not in said.getvalue()
    with StaticHost(folder) as host:
        yield host


def run(page, source):
    page.get_by_role("textbox", name="Python code").fill(source)
    page.get_by_role("button", name="Run").click()
    return page.locator("hanbun-editor")


def downloaded_notebook(page):
    with page.expect_download() as download:
        page.get_by_text("Download this page as a notebook").click()
    assert download.value.suggested_filename == "edited.ipynb"
    return [cell.source for cell in nbformat.read(download.value.path(), 4).cells]


def test_a_reader_runs_stops_and_resets_a_cell_and_loses_no_game(visit, site):
    visitor, fetched = visit(site.url), []
    visitor.context.on("request", lambda request: fetched.append(request.url))
    page = visitor.open("en/edited.html")
    visitor.tap("hanbunko-table", "5")
    assert len(page.workers) == 1

    expect(run(page, "print('Sum', base * 2)").get_by_text("Sum 40")).to_be_visible()
    expect(page.get_by_text("Sum 21")).to_be_hidden()
    expect(run(page, "x = 1\nimport pandas")).to_contain_text("No module named 'pandas' (line 2)")
    assert_fits_a_phone(page)
    run(page, "while True: print(base)")
    visitor.tap("hanbunko-table", "3")
    page.get_by_role("button", name="Stop").click()
    expect(page.locator("hanbun-editor")).to_contain_text("Stopped.")
    assert stored_taps(page) == [["5", "3"]]

    page.reload()
    editor = visitor.ready().get_by_role("textbox", name="Python code")
    expect(editor).to_have_value("while True: print(base)")
    assert len(page.workers) == 1
    page.get_by_role("button", name="Reset").click()
    expect(editor).to_have_value(EDITED[3].source)
    expect(page.get_by_text("Sum 21")).to_be_visible()
    assert not [url for url in fetched if "numpy" in url]
    assert downloaded_notebook(page) == ["# Try it", *(x.source for x in EDITED[2:4]), EDITED[4]]


def test_under_voila_the_cell_is_only_read_and_the_notebook_is_offered(visit, book):
    with App(f"--notebooks={book}") as app:
        page = visit(app.url).open("en/edited.html")
        expect(page.get_by_text("Sum 21")).to_be_visible()
        expect(page.get_by_role("button", name="Run")).to_have_count(0)
        assert "hunter2" not in "".join(downloaded_notebook(page))


def test_a_slider_that_uses_numpy_stays_live(visit, site):
    page = visit(site.url).open("en/arrays.html")
    page.get_by_role("slider").press("ArrowRight")
    expect(page.get_by_text("Total 20")).to_be_visible()
