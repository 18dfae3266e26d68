"""Fingers as they are: quick, doubled, and in a browser that gives them no focus."""

from playwright.sync_api import expect

from tests.browser.rig import PRESS, stored_taps
from tests.browser.static_host import StaticHost

LIKE_SAFARI = "* { overflow-anchor: none !important; }"


def double_tap(visitor, panel, name, gap_ms=60):
    button = visitor.page.locator(f'#{panel} [data-tap="{name}"]')
    button.click(trial=True)
    box = button.bounding_box()
    # The page's timers stand still, so that a busy machine can't stretch the gap.
    visitor.page.clock.pause_at(visitor.page.evaluate("Date.now() / 1000 + 2"))
    for _ in range(2):
        visitor.page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        expect(visitor.page.locator(f"#{panel}")).not_to_have_attribute("data-busy", "")
        visitor.page.clock.run_for(gap_ms)
    visitor.page.clock.resume()


def touching(visit, published):
    visitor = visit(published.url, has_touch=True)
    visitor.context.clock.install()
    return visitor


def test_a_double_tap_counts_once_except_on_a_card(visit, published):
    visitor, panel = touching(visit, published), "kemono-table"
    page = visitor.open("en/kemono-table.html")
    visitor.tap(panel, *"314121")
    visitor.tap(panel, "3")
    [before] = stored_taps(page)
    double_tap(visitor, panel, "bid")
    assert stored_taps(page) == [[*before, "bid"]]

    visitor.open("en/hanbunko-table.html")
    visitor.tap("hanbunko-table", "5")
    double_tap(visitor, "hanbunko-table", "3")
    assert ["5", "3", "3"] in stored_taps(page)


def test_a_double_tap_does_not_land_on_the_button_that_comes_next(visit, published):
    visitor, panel = touching(visit, published), "hanbunko-play"
    page = visitor.open("en/hanbunko-play.html")
    visitor.tap(panel, "deal", "pace:step", "card:0")
    double_tap(visitor, panel, "offer")
    [stored] = page.evaluate("Object.values(localStorage).filter((text) => text.includes('moves'))")
    assert stored.count("keep") == 1
    assert "accept" not in stored
    assert "doubt" not in stored


def test_taps_that_ran_ahead_of_the_page_stop_where_one_no_longer_fits(visit, published_folder):
    with StaticHost(published_folder) as host:
        host.python_may_load.clear()
        visitor = visit(host.url)
        page = visitor.page
        page.goto(f"{host.url}en/hanbunko-table.html")
        page.evaluate(PRESS, ["5", "accept", "1", "2"])
        host.python_may_load.set()
        expect(page.get_by_role("alert")).to_contain_text("your last taps weren't counted")
        assert stored_taps(page) == [["5"]]


def test_a_keypad_stays_under_a_finger_that_gave_it_no_focus(visitor):
    page = visitor.open("en/hanbunko-odds.html")
    page.add_style_tag(content=LIKE_SAFARI)
    panel = visitor.tap("hanbunko-odds-splits", "key:2", "key:3", "key:4", "key:7")
    heights = set()
    for _ in range(2):
        card = panel.locator(".hb-inputs .hb-entered").first
        card.evaluate("(card) => { document.activeElement.blur(); card.scrollIntoView(); }")
        inputs = panel.locator(".hb-inputs")
        top = inputs.bounding_box()["y"]
        card.evaluate("(card) => card.click()")
        expect(panel).not_to_have_attribute("data-busy", "")
        heights.add(panel.bounding_box()["height"])
        assert abs(inputs.bounding_box()["y"] - top) < 2
    assert len(heights) > 1
