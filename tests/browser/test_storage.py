"""What the browser keeps: across tabs, sites and releases, and when it has no room."""

import json
from pathlib import Path

from playwright.sync_api import expect

from tests.browser.rig import stored_taps
from tests.browser.static_host import StaticHost

FORMATS = Path(__file__).parents[1] / "data" / "formats"
TABLE, PAGE = "hanbunko-table", "en/hanbunko-table.html"
BLOCK_STORAGE = """for (const name of ["localStorage", "sessionStorage"]) {
    const get = () => { throw new DOMException("blocked", "SecurityError"); };
    Object.defineProperty(window, name, { get });
}"""
FILL_STORAGE = """() => {
    let filler = "";
    for (let size = 2 ** 22; size > 30; size /= 2) {
        try { localStorage.filler = filler + "x".repeat(size); } catch { continue; }
        filler = localStorage.filler;
    }
}"""
WATCH_REQUESTS = """if (navigator.storage) { // a blank page has none
    window.asked = [];
    navigator.storage.persist = async () => asked.push("persist");
    navigator.wakeLock.request = async () => {
        // As WebKit does, until it has granted one.
        if (!asked.includes("awake") && !window.event?.isTrusted) throw new DOMException("no tap");
        asked.push("awake");
        return { release: () => asked.push("asleep") };
    };
}"""


def test_an_older_tab_follows_the_game_and_points_to_a_newer_one(visitor):
    first = visitor.open(PAGE)
    visitor.tap(TABLE, "5", "3")
    visitor.page = visitor.context.new_page()
    visitor.open(PAGE)
    visitor.tap(TABLE, "4")
    expect(first.locator(".hb-advice")).to_contain_text("holding 3 and 4.")
    visitor.tap(TABLE, "menu", "new", "8", "6")
    expect(first.locator(".hb-advice")).to_contain_text("isn't your latest game")
    for page, held in zip(visitor.context.pages, ("3 and 4", "6"), strict=True):
        page.reload()
        expect(page.locator(".hb-advice")).to_contain_text(f"holding {held}.")


def test_two_sites_on_an_origin_share_only_what_an_earlier_release_stored(visit, published):
    origin = published.url.removesuffix("some/where/")
    visitor = visit(origin)
    visitor.context.route(
        f"{origin}other/**",
        lambda route: route.fulfill(
            response=route.fetch(url=route.request.url.replace(f"{origin}other/", published.url))
        ),
    )
    released = json.loads((FORMATS / "table-1.json").read_text(encoding="utf-8"))
    released = {f"hanbun:{key}": text for key, text in released.items()}
    page = visitor.open("some/where/en/index.html")
    page.evaluate("(stored) => Object.assign(localStorage, stored)", released)

    expect(visitor.open(f"some/where/{PAGE}").locator(".hb-shares")).to_contain_text("Aki")
    visitor.tap(TABLE, "menu", "new", "8", "6", "menu").get_by_text("Saved games (2)").click()
    page.get_by_text("Delete…").click()
    page.click("[data-tap^='delete:']")
    page.wait_for_selector("text=Saved games (1)")
    page.reload()
    expect(page.get_by_text("Saved games (1)")).to_be_visible()

    expect(visitor.open(f"other/{PAGE}").locator(".hb-shares")).to_contain_text("Aki")
    expect(visitor.tap(TABLE, "menu").get_by_text("Saved games (1)")).to_be_visible()


def test_where_storage_is_blocked_the_page_works_and_says_so(visit, each_app):
    visitor = visit(each_app.url)
    visitor.context.add_init_script(BLOCK_STORAGE)
    page = visitor.open(PAGE)
    expect(page.locator(".hb-unsaved")).to_be_visible()
    visitor.tap(TABLE, "5", "3")
    page.reload()
    expect(page.locator(".hb-advice")).to_contain_text("holding 3.")


def test_a_full_storage_is_pointed_out_until_there_is_room(visitor):
    page = visitor.open(PAGE)
    page.evaluate(FILL_STORAGE)
    for name in ("5", "3", "hide", "menu", "back"):
        expect(visitor.tap(TABLE, name).locator(".hb-unsaved")).to_be_visible()
    page.reload()
    expect(visitor.ready().locator(".hb-unsaved")).to_be_visible()
    page.evaluate("localStorage.removeItem('filler')")
    expect(visitor.tap(TABLE, "4").locator(".hb-unsaved")).to_be_hidden()
    assert stored_taps(page) == [["5", "3", "4"]]


def test_a_followed_game_asks_to_be_kept_and_holds_the_screen_on(visitor):
    visitor.context.add_init_script(WATCH_REQUESTS)
    page = visitor.open("en/hanbunko-teach.html")
    visitor.tap("hanbunko-teach", "next")
    assert page.evaluate("asked") == []
    visitor.open(PAGE)
    visitor.tap(TABLE, "5")
    assert "persist" in page.evaluate("asked")
    page.reload()
    visitor.ready().locator(".hb-cue").click()
    visitor.tap(TABLE, "menu", "new")
    assert [each for each in page.evaluate("asked") if each != "persist"] == ["awake", "asleep"]


def test_until_python_is_up_a_saved_game_is_loading_and_not_a_new_one(visit, published_folder):
    with StaticHost(published_folder) as host:
        visitor = visit(host.url)
        visitor.open(PAGE)
        visitor.tap(TABLE, "5", "3")
        host.python_may_load.clear()
        page = visitor.context.new_page()
        page.route("**/*", lambda route: route.continue_())  # and so past the browser's cache
        page.goto(host.url + PAGE)
        said = f"getComputedStyle(document.querySelector('#{TABLE}'), '::before').content"
        page.wait_for_function(f"{said}.includes('Loading what you saved')")
        expect(page.locator(".hb-deck-line")).to_be_hidden()
        host.python_may_load.set()
        expect(page.locator(".hb-advice")).to_contain_text("holding 3.")


def test_an_empty_home_screen_app_offers_the_restore(visitor):
    visitor.context.add_init_script("navigator.standalone = true")
    visitor.open("en/index.html").locator(".hb-restore a").click()
    expect(visitor.page.locator("#backup")).to_be_in_viewport()
    visitor.open(PAGE)
    visitor.tap(TABLE, "5")
    expect(visitor.open("en/index.html").locator(".hb-restore")).to_be_hidden()


def test_a_backup_carries_a_game_to_another_browser(visit, app):
    old, new = visit(app.url), visit(app.url)
    old.open(PAGE)
    old.tap(TABLE, "5", "3", "menu").get_by_text("Back up or restore").click()
    with old.page.expect_download() as download:
        old.page.get_by_text("Download a backup").click()
    page = new.open("en/records.html")
    page.set_input_files("#backup [type=file]", download.value.path())
    expect(page.locator("#backup")).to_contain_text("Restored.")
    expect(new.open(PAGE).locator(".hb-advice")).to_contain_text("holding 3.")
