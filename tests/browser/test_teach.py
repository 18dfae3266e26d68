import re

import pytest
from playwright.sync_api import expect

from hanbun.games import GAMES
from hanbun.site import notebooks
from hanbun.site.render.page import Page, section
from hanbun.widgets.panels.stepping import Place
from hanbun.widgets.panels.teach import TeachPanel
from hanbun.widgets.runtime.html import tag
from hanbun.wording import LANGUAGES
from tests.browser.rig import assert_fits_a_phone
from tests.site.authors import site_of
from tests.widgets.panels import UIS

# A small Android phone, and an iPhone SE under Safari's bars.
SHORT_PHONES = {"width": 360, "height": 640}, {"width": 375, "height": 553}
# The screens on which a part reaches into the one below it, or off the screen.
CRAMPED = """(screens) => Object.keys(screens).filter((name) => {
    document.querySelector("#cell-teach").innerHTML = screens[name];
    const parts = ".hb-teach-words, .hb-felt, .hb-teach-ways, .hb-teach-print, .hb-teach-bar";
    const boxes = [...document.querySelectorAll(parts)].map((e) => e.getBoundingClientRect());
    const overlap = ({ bottom }, index) => bottom > (boxes[index + 1]?.top ?? innerHeight) + 1;
    return boxes.some(overlap) || document.documentElement.scrollWidth > innerWidth;
})"""
SMALLEST_TYPE = """(screens) => Math.min(...Object.values(screens).flatMap((screen) => {
    document.querySelector("#cell-teach").innerHTML = screen;
    return [...document.querySelectorAll(".hb-felt :is(.hb-label, .hb-seat, .hb-role, small)")]
        .filter((label) => !label.closest(".hb-card"))
        .map((label) => parseFloat(getComputedStyle(label).fontSize));
}))"""


def test_keys_back_and_a_reload_keep_the_place(visitor):
    page = visitor.open("en/hanbunko-teach.html")
    teach = page.locator("#hanbunko-teach")

    def press(*keys):
        for key in keys:
            page.keyboard.press(key)
            visitor.ready()

    press(*["ArrowRight"] * 4)
    expect(teach.locator('[data-tap="choice:1"]')).to_be_focused()
    expect(teach).to_contain_text("Split evenly.")
    press("Enter")
    expect(teach).to_contain_text("7 each!")
    press("ArrowLeft", "Shift+ArrowLeft")
    expect(teach).to_contain_text("Split evenly.")
    visitor.tap("hanbunko-teach", "choice:1", "next", "choice:0", "back")
    expect(teach).to_contain_text("Trust this offer.")
    press("ArrowRight", "Enter")
    page.reload()
    expect(visitor.ready().locator("#hanbunko-teach")).to_contain_text("hand, not points")
    visitor.page = visitor.context.new_page()
    expect(visitor.open("ja/hanbunko-teach.html").locator("h2")).to_have_text("受け取る")


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("game", GAMES)
def test_every_step_fits_one_phone_screen(visit, game, language):
    page, panel = visit("about:").page, TeachPanel(UIS[game], language)
    ours = notebooks.pages(notebooks.shipped())
    site = site_of(*(notebooks.Notebook(path, path, []) for path in ours))
    bundle = site.bundle
    top = Page(site, language, f"{game}-teach", []).top()
    page.set_content(re.sub("<link[^>]*>", "", top) + section("teach", ""))
    page.add_style_tag(content=bundle.files[bundle.names["page.css"]].decode())
    screens = {
        f"{step.name} {choice}": tag(
            "div.panel", panel.draw(Place(number, choice)), lang=language
        ).text
        for number, step in enumerate(panel.steps)
        for choice in (None, *range(len(step.options)))
    }
    for size in SHORT_PHONES:
        page.set_viewport_size(size)
        assert page.evaluate(CRAMPED, screens) == []
        assert page.evaluate(SMALLEST_TYPE, screens) >= 11
        assert_fits_a_phone(page)
