import psutil
import pytest
from playwright.sync_api import expect

from tests.browser.rig import App


@pytest.mark.parametrize(("locale", "language"), [("ja-JP", "ja"), ("fr-FR", "en")])
def test_the_root_leads_home_in_the_readers_language(visit, app, locale, language):
    assert visit(app.url, locale=locale).open("").url == f"{app.url}{language}/index.html"


@pytest.mark.parametrize(
    "path", ["en/nothing.html", "en/index.ipynb", "voila/tree", "voila/files/en/index.ipynb"]
)
def test_nothing_but_the_pages_is_served(visitor, app, path):
    response = visitor.context.request.get(app.url + path)
    assert response.status == 404
    assert "There is no such page" in response.text()


def test_closing_a_tab_frees_its_kernel(visit):
    with App() as app:
        page = visit(app.url).open("en/kemono-odds.html")
        (kernel,) = app.kernels()
        page.close(run_before_unload=True)
        page.context.new_page().wait_for_timeout(100)
        assert psutil.wait_procs([kernel], timeout=60)[1] == []


def test_a_page_outlives_its_kernel(visit):
    with App() as app:
        visitor = visit(app.url)
        page = visitor.open("en/hanbunko-odds.html")
        tool = visitor.tap("hanbunko-odds-even", "reveal")
        app.kernels()[0].kill()
        page.click("#hanbunko-odds-even [data-tap='size:5']")
        expect(page.locator(".hb-status .hb-lost")).to_be_visible()
        expect(tool).to_contain_text("5 cards split evenly 35.2%")
