"""Every page: English in light, and Japanese in dark."""

import pytest
from playwright.sync_api import expect

from hanbun.records import links
from hanbun.site.assets.npm import Package, files_of
from tests.browser.rig import PAGES, assert_fits_a_phone, scroll_to_a_figure
from tests.fuzzing import RECORDS

AXE = Package(
    "axe-core",
    "4.14.1",
    "FHfa+lmNjQZfJz1q8wKqIDwC6DExcHt/pkjNQb09a3NPjCKg2rhu5qb2S4r76ASyFNNtuFooJpZe37OgudVGtQ==",
)
GRAVE_FINDINGS = """async () => (await axe.run({ resultTypes: ["violations"] })).violations
    .filter(({ impact }) => ["serious", "critical"].includes(impact))
    .map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`)"""
# The languages share their code, and a kernel is slow to start, so Voila gets few Japanese pages.
SERVED = ("en/", "ja/index", "ja/hanbunko-table", "ja/kemono-workshop-bids")
VISITS = [("published", path) for path in PAGES]
VISITS += [("voila", path) for path in PAGES if path.startswith(SERVED)]
# Runs of taps that lead to a page's other states. A page without any gets one tap.
TAPS = {
    "hanbunko": ["hanbunko-lesson-safe-split hint card:1 offer"],
    "hanbunko-odds": ["hanbunko-odds-doubt key:3 key:3 key:4"],
    "kemono-ask": ["kemono-ask key:3 key:2 key:3 topic:hands"],
    "hanbunko-ask": ["hanbunko-ask key:5 key:3 key:4 referee key:4"],
    "kemono-odds": ["kemono-odds-bids key:3 hand:open"],
    "hanbunko-game": ["hanbunko-first-game deal", "hanbunko-quiz begin choice:0"],
    "hanbunko-play": ["hanbunko-play deal hint"],
    "kemono-play": ["kemono-play deal hint"],
    "hanbunko-train": ["hanbunko-train doubt"],
    "kemono-train": ["kemono-train pass"],
    "hanbunko-thumb": ["hanbunko-grid cell:3:3"],
    "kemono-thumb": ["kemono-grid cell:3:3"],
    "hanbunko-what-if": ["hanbunko-what-if limit:less run"],
    "kemono-what-if": ["kemono-what-if ties:1 run"],
    "hanbunko-table": [
        f"hanbunko-table {taps}" for taps in ("5 3 4", "accept 6 2", "fix", "back menu")
    ],
    "kemono-table": ["kemono-table 3 5 2 4 2 2 1 3 bid", "kemono-table fix"],
}


@pytest.fixture(scope="module")
def axe():
    return files_of(AXE, print)["axe.min.js"].decode()


def first_tap(page):
    unpressed = page.locator(".hb-panel button:enabled:visible:not([aria-pressed=true])")
    if not unpressed.count():
        return []
    panel = unpressed.first.locator("xpath=ancestor::div[@class='hb-panel']")
    return [[panel.get_attribute("id"), unpressed.first.get_attribute("data-tap")]]


@pytest.mark.parametrize(("each_app", "path"), VISITS, indirect=["each_app"])
def test_every_page_answers_taps_fits_a_phone_and_passes_axe(visit, each_app, app, axe, path):
    language, _, name = path.removesuffix(".html").partition("/")
    visitor = visit(each_app.url, color_scheme="dark" if language == "ja" else "light")
    page = visitor.open(path + (f"#{links.pack(RECORDS[0])}" if name == "records" else ""))
    expect(page.locator("h1")).to_be_attached()
    assert page.locator(".hb-cell > div:not(.hb-panel, .hb-fan, .hb-troupe, [hidden])").count() == 0

    page.evaluate(axe)

    def check():
        # An answer that is being replaced is dimmed on purpose.
        expect(page.locator("[data-working], [data-busy]")).to_have_count(0)
        assert_fits_a_phone(page)
        if each_app is app:  # both hosts have the same HTML, and axe is slow
            assert page.evaluate(GRAVE_FINDINGS) == []

    if "-workshop-" in name:
        plot = ".widget-interact:has(select) .js-plotly-plot"
        plotted = f"JSON.stringify(document.querySelector('{plot}')?.data)"
        scroll_to_a_figure(page)
        page.wait_for_selector(plot)
        before = page.evaluate(plotted)
        page.locator(".widget-dropdown select").first.select_option(index=2)
        page.wait_for_function(f"(before) => ({plotted} ?? before) !== before", arg=before)

    # One tap alone would leave What if playing its games.
    runs = [run.split() for run in TAPS.get(name, []) if each_app is app or "what-if" in name]
    if runs or not first_tap(page):
        check()
    for panel, *taps in runs or first_tap(page):
        before = page.locator(f"#{panel}").inner_html()
        assert visitor.tap(panel, *taps).inner_html() != before
        check()
