"""Use by screen reader, by keyboard and without motion."""

import pytest
from playwright.sync_api import expect

from hanbun import links
from hanbun.site.publish.runtime import Package, files_of
from tests.browser.test_rulebook import PAGES
from tests.fuzzing import RECORDS

AXE = Package(
    "axe-core",
    "4.14.1",
    "FHfa+lmNjQZfJz1q8wKqIDwC6DExcHt/pkjNQb09a3NPjCKg2rhu5qb2S4r76ASyFNNtuFooJpZe37OgudVGtQ==",
)
GRAVE_FINDINGS = """async () => (await axe.run({ resultTypes: ["violations"] })).violations
    .filter(({ impact }) => ["serious", "critical"].includes(impact))
    .map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`)"""
# Each page is checked as it opens, and after each of these runs of taps.
TAPS = {
    "hanbunko": ["hanbunko-lesson-safe-split hint card:1 offer"],
    "hanbunko-odds": ["hanbunko-odds-doubt reveal offer:open", "hanbunko-odds-splits reveal"],
    "kemono-odds": ["kemono-odds-bids reveal", "kemono-odds-lot reveal"],
    "hanbunko-game": ["hanbunko-first-game deal", "hanbunko-quiz begin choice:0"],
    "hanbunko-play": ["hanbunko-play deal hint"],
    "kemono-play": ["kemono-play deal hint"],
    "hanbunko-table": [
        f"hanbunko-table {taps}" for taps in ("5 3 4", "accept 6 2", "fix", "back menu")
    ],
    "kemono-table": ["kemono-table 3 5 2 4 2 2 1 3 bid", "kemono-table fix"],
}


@pytest.fixture(scope="module")
def axe():
    return files_of(AXE, print)["axe.min.js"].decode()


@pytest.mark.parametrize("path", PAGES)
def test_axe_has_no_serious_finding(visit, app, axe, path):
    language, _, name = path.removesuffix(".html").partition("/")
    visitor = visit(app.url, color_scheme="dark" if language == "ja" else "light")
    page = visitor.open(path + (f"#{links.pack(RECORDS[0])}" if name == "records" else ""))
    page.evaluate(axe)
    for taps in ["", *TAPS.get(name, [])]:
        if taps:
            visitor.tap(*taps.split())
        expect(page.locator("[data-working]")).to_have_count(0)
        assert page.evaluate(GRAVE_FINDINGS) == []


def press(visitor, names):
    """Tab to one of these controls, from wherever the focus is, and press it."""
    page = visitor.page
    for _ in range(80):
        if page.evaluate("document.activeElement.dataset.tap") in names:
            page.keyboard.press("Enter")
            visitor.ready()
            return
        page.keyboard.press("Tab")
    pytest.fail(f"the keyboard doesn't reach {names}")


def test_a_lesson_can_be_finished_by_keyboard(visitor):
    page = visitor.open("en/hanbunko.html#hanbunko-lesson-split")
    for name in ("card:0", "card:1", "card:2", "offer"):
        press(visitor, [name])
    expect(page.locator("#hanbunko-lesson-split .hb-right")).to_be_visible()


@pytest.mark.parametrize("game", ["hanbunko", "kemono"])
def test_a_game_can_be_finished_by_keyboard(visitor, game):
    page = visitor.open(f"en/{game}-game.html")
    press(visitor, ["deal"])
    while not page.locator("[data-key=review]").count():
        if page.locator("[data-tap=offer]").count():
            press(visitor, ["card:0"])
        press(visitor, ["offer", "accept", "pass", "next"])
        assert page.evaluate("document.activeElement.closest('.hb-panel') !== null")
    expect(page.locator(f"#{game}-first-game")).to_contain_text("Winner")


@pytest.mark.parametrize(("motion", "moves"), [("no-preference", True), ("reduce", False)])
def test_cards_move_unless_motion_is_reduced(visit, app, motion, moves):
    visitor = visit(app.url, reduced_motion=motion)
    page = visitor.open("en/hanbunko.html")
    page.evaluate("""() => {
        const animate = Element.prototype.animate;
        Element.prototype.animate = function (...how) {
            window.moved = true;
            return animate.apply(this, how);
        };
    }""")
    visitor.tap("hanbunko-lesson-split", "card:0")
    assert page.evaluate("Boolean(window.moved || document.getAnimations().length)") == moves
