"""The fullest tables fit the narrowest phone. Panels are drawn here, so Python needn't start."""

import pytest

from hanbun import hanbunko
from hanbun.hanbunko.ui.felt import felt
from hanbun.widgets.panels.companion.panel import CompanionPanel
from hanbun.widgets.runtime.html import tag
from hanbun.wording import LANGUAGES, Words
from tests.browser.rig import assert_fits_a_phone
from tests.browser.still import show
from tests.widgets.panels import UIS
from tests.widgets.reader import Reader

NARROW = {"width": 320, "height": 640}
# Boxes whose contents stick out, and words that break across lines.
SPILLS = """[...document.querySelectorAll(".hb-panel, .hb-panel *")].filter((e) => {
    const style = getComputedStyle(e);
    if (e.matches(".hb-role, .hb-toolbar > *, .hb-score, .hb-place small")) {
        const range = document.createRange();
        range.selectNodeContents(e.firstChild ?? e);
        if (range.getClientRects().length > 1 && !/\\s/.test(e.firstChild.textContent)) return true;
    }
    return style.overflowX === "visible" && e.clientWidth && e.scrollWidth > e.clientWidth + 1;
}).map((e) => `${e.className}: ${e.textContent.slice(0, 30)}`)"""
FIX = (
    {"deck": "40"} | {f"points{s}": "100" for s in range(5)} | {f"unseen{s}": "5" for s in range(5)}
)


def screens(language):
    reader = Reader(CompanionPanel(UIS["hanbunko"], language)).tap("menu", "players:5")
    yield "menu", reader.host.page()
    reader.tap("name:1", value="Maximiliana").tap("new", "fix")
    for field, value in FIX.items():
        reader.tap(field, value=value)
    yield "fix", reader.host.page()
    turns = {
        "offer": ("apply", "11", "one more", "1", "2", "3", "8"),
        "verdict": ("doubt",),
        "hand": ("5", "4", "6", "11", "one more", "7"),
    }
    for name, taps in turns.items():
        for tap in taps:
            assert not reader.tap(tap).refusal
        yield name, reader.wait().host.page()
    reader.tap("fix", "elder:4", "younger:0").tap("deck", value="12")
    ending = {
        "total": ("apply", "5", "1"),
        "cards": ("by cards", "2"),
        "final scores": ("fix",),
    }
    for name, taps in ending.items():
        for tap in taps:
            assert not reader.tap(tap).refusal
        yield name, reader.host.page()
    for seat in range(5):
        reader.tap(f"score{seat}", value="60" if seat else "9")
    assert "rematch" in reader.tap("apply").taps
    yield "tie", reader.host.page()
    yield "evening", reader.tap("rematch").host.page()
    yield "missed", reader.tap("missed").host.page()
    reader.tap("menu", "seated:False", "new", "5", "3", "accept", "1", "2", "accept")
    yield "middle", reader.host.page()
    yield "log", reader.tap("fix").host.page()
    game = hanbunko.Game.new(5, seed=1).play("one more")
    words = Words(language, ("Fox", "Owl", "Bear", "Hare", "Maximiliana"))
    yield "felt", tag("div.panel", felt(game.view(0), words), lang=language).text


@pytest.mark.parametrize("language", LANGUAGES)
def test_five_players_fit_320_px(visit, language):
    page = visit("about:", viewport=NARROW).page
    for name, panel in screens(language):
        show(page, panel, "hanbunko-table")
        assert page.evaluate(SPILLS) == [], name
        assert_fits_a_phone(page)


def test_the_reasons_get_room_on_a_short_screen_and_the_keys_stay_put(visit):
    page = visit("about:", viewport=NARROW).page
    reader = Reader(CompanionPanel(UIS["hanbunko"], "en")).tap("5", "3", "4").wait()
    show(page, reader.host.page(), "hanbunko-table")
    page.evaluate("document.querySelector('.hb-companion').style.height = '530px'")
    keys = page.locator(".hb-keys").bounding_box()
    page.get_by_text("Why?").click()
    second = page.locator(".hb-counsel li").nth(1).bounding_box()
    assert second["y"] + second["height"] < keys["y"]
    assert page.locator(".hb-keys").bounding_box() == keys
