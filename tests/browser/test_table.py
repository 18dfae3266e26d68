"""The table's size, colours and moments. It is drawn here, so Python needn't start."""

import pytest

from hanbun import kemono
from hanbun.site.assets.npm import files_of
from hanbun.widgets.parts.names import by_animal
from hanbun.widgets.runtime.html import tag
from hanbun.wording import LANGUAGES, Words
from tests.browser.rig import assert_fits_a_phone
from tests.browser.still import load_script, show
from tests.browser.test_pages import AXE
from tests.widgets.panels import UIS
from tests.widgets.tables import auction, doubt, ending, fullest

SIZES = """[...document.querySelectorAll(".hb-felt")].map((felt) => ({
    width: felt.offsetWidth,
    height: felt.offsetHeight,
    card: felt.querySelector(".hb-zone .hb-card").offsetWidth,
    type: parseFloat(getComputedStyle(felt.querySelector(".hb-label")).fontSize),
}))"""
FAINT = """async () => (await axe.run({ runOnly: ["color-contrast"] })).violations
    .flatMap(({ nodes }) => nodes.map((node) => `${node.html} ${node.failureSummary}`))"""
# Returns the animations that a repaint started, and then waits for them if it is asked to.
PAINT = """async ([html, wait]) => {
    const root = document.querySelector(".hb-panel");
    const before = document.getAnimations();
    withMotion(root, () => patch(root, html));
    const beats = document.getAnimations().filter((beat) => beat.animationName);
    const started = beats.filter((beat) => !before.includes(beat)).map((b) => b.animationName);
    if (wait) for (const beat of beats) beat.finish();
    await new Promise(requestAnimationFrame);
    return { started, running: beats.length };
}"""


def staged(view, language="en"):
    felt = UIS[view.game_name].felt(view, by_animal(Words(language), view), None)
    return tag("div.stage", tag("div", felt), tag("div"))


def every_table():
    views = list(fullest())
    panels = (tag("div.panel", staged(v, lang), lang=lang) for lang in LANGUAGES for v in views)
    return "".join(panel.text for panel in panels)


def test_a_table_grows_with_the_screen_and_fits_it(visit):
    page = visit("about:").page
    show(page, every_table())
    assert_fits_a_phone(page)
    smaller = page.evaluate(SIZES)
    for width, height in ((1280, 720), (1920, 970)):
        page.set_viewport_size({"width": width, "height": height})
        sizes = page.evaluate(SIZES)
        for table, before in zip(sizes, smaller, strict=True):
            assert table["width"] > 0.45 * width
            assert table["height"] < height - 120  # the masthead, and a row of buttons
            assert table["card"] > 1.2 * before["card"]
            assert table["type"] > 1.2 * before["type"]
        smaller = sizes


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_all_that_lies_on_a_table_can_be_read(visit, scheme):
    page = visit("about:", color_scheme=scheme).page
    show(page, every_table())
    page.evaluate(files_of(AXE, print)["axe.min.js"].decode())
    assert page.evaluate(FAINT) == []


@pytest.mark.parametrize("motion", ["no-preference", "reduce"])
def test_a_moment_plays_once_and_only_as_news(visit, motion):
    page = visit("about:", reduced_motion=motion).page
    show(page, tag("div.panel").text)
    load_script(page, "patch.js", "motion.js")

    def paint(view, wait=False):
        return page.evaluate(PAINT, [staged(view).text if view else "", wait])

    bids = auction("bid 3", "bid 5", "bid 5")
    scenes = [(*doubt("keep 4 5"), "hb-stamp"), (*bids, "hb-shudder")]
    for before, after, beat in [*scenes, (bids[0], ending(kemono, 3), "hb-scatter")]:
        paint(before)
        played = paint(after)
        assert (beat in played["started"]) == bool(played["started"]) == (motion != "reduce")
        assert paint(after, wait=True) == {"started": [], "running": played["running"]}
        assert paint(after)["running"] == 0
        assert page.locator(".hb-moment").first.is_visible()
        paint(None)  # a form takes the table's place
        assert paint(after)["running"] == 0
