"""The widgets, in JupyterLab, with none of our pages around them."""

import nbformat
import pytest
from playwright.sync_api import expect

from tests.browser.lab import jupyterlab, run_all
from tests.browser.rig import LAPTOP

CELLS = [
    "import hanbun\nhanbun.hanbunko.Game.new(3, seed=7)",
    "from hanbun.widgets import Book\nBook('hanbunko').odds('even')",
    "Book('hanbunko').lesson('split')",
    "Book('hanbunko').lesson('split')",
]


@pytest.fixture
def lab(tmp_path):
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    cells = [nbformat.v4.new_code_cell(source) for source in CELLS]
    notebook = nbformat.v4.new_notebook(cells=cells, metadata={"kernelspec": kernel})
    (tmp_path / "drafts").mkdir()
    nbformat.write(notebook, tmp_path / "drafts" / "mine.ipynb")
    notebook.cells = [nbformat.v4.new_markdown_cell("# The rulebook next door")]
    nbformat.write(notebook, tmp_path / "drafts" / "hanbunko.ipynb")
    with jupyterlab(tmp_path) as url:
        yield url


def test_a_game_and_a_tool_work_in_jupyterlab(browser, lab):
    with browser.new_context(viewport=LAPTOP) as context:
        page = context.new_page()
        run_all(page, lab, "drafts/mine.ipynb")
        expect(page.locator(".hb-felt .hb-card").first).to_have_css("flex-direction", "column")
        page.click('[data-tap="size:5"]', timeout=60_000)
        expect(page.locator(".hb-answer")).to_contain_text("35.2%")
        expect(page.locator(".hb-chart .bars").first).to_be_visible()

        chart = page.locator(".hb-chart svg").first
        page.locator(".hb-panel:has(.hb-chart)").evaluate("(panel) => panel.style.width = '400px'")
        expect(chart).to_have_attribute("width", "374")

        first, second = page.locator("#hanbunko-lesson-split").all()
        for name in ("card:3", "offer"):
            first.locator(f'[data-tap="{name}"]').click()
        expect(first).to_contain_text("Goal reached")
        page.wait_for_function("Object.keys(sessionStorage).some((key) => /split:/.test(key))")
        expect(second).not_to_contain_text("Goal reached")

        page.evaluate("window.sameLab = true")
        first.locator("a.hb-rule").first.click()
        expect(page.get_by_role("heading", name="The rulebook next door")).to_be_visible()
        assert page.evaluate("window.sameLab")
