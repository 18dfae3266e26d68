"""Ask on a published site: before Python has come, and as the way in to the table."""

from playwright.sync_api import expect

from hanbun.hanbunko import advise, situation
from hanbun.wording import Words
from tests.browser.rig import assert_fits_a_phone
from tests.browser.static_host import StaticHost

ASK = "hanbunko-ask"


def verdict(players, **position):
    return Words("ja").say(advise(situation(players, **position)).why)


def test_a_verdict_comes_before_python_and_other_taps_are_echoed(visit, published_folder):
    with StaticHost(published_folder) as host:
        host.python_may_load.clear()
        visitor = visit(host.url, viewport={"width": 360, "height": 640})
        page = visitor.page
        page.goto(f"{host.url}ja/{ASK}.html")
        ask = visitor.tap(ASK, "key:5", "key:4", "one more", "key:3")
        expect(ask).to_contain_text(verdict(3, known=[5], offer=[3, 4], one_more=True))
        page.reload()
        visitor.tap(ASK, "offer:remove:0")
        expect(ask).to_contain_text(verdict(3, known=[5], offer=[4], one_more=True))
        assert_fits_a_phone(page)
        assert ask.bounding_box()["y"] + ask.bounding_box()["height"] <= 640

        for name in ("known:open", "key:2"):
            ask.locator(f"[data-tap='{name}']").click()
        expect(ask.locator(".hb-cue")).to_have_attribute("data-echo", "見せた・持ち越し · 2")
        host.python_may_load.set()
        visitor.ready()
        expect(ask.locator("[data-key=known] .hb-card")).to_have_text(["2", "5"])
        carried = {"known": [2, 5], "offer": [4], "one_more": True}
        expect(ask).to_contain_text(verdict(3, **carried))

        def tables():
            return len({path for path in host.asked if "/tables" in path})

        assert tables() == 1
        expect(visitor.tap(ASK, "players")).to_contain_text(verdict(4, **carried))
        assert tables() == 2


def test_at_the_table_opens_on_ask_until_a_game_is_being_followed(visitor):
    page = visitor.open("en/hanbunko-table.html")
    tab = page.get_by_role("link", name="At the table")
    expect(tab).to_have_attribute("href", f"{ASK}.html")
    visitor.tap("hanbunko-table", "5")
    visitor.open("en/hanbunko-summary.html")
    tab.click()
    page.wait_for_url("**/hanbunko-table.html")
