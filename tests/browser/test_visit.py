"""One Python for a visit, with pages that behave as ordinary ones."""

import shutil

from playwright.sync_api import expect

from hanbun.records import links
from tests.browser.static_host import StaticHost
from tests.browser.test_storage import WATCH_REQUESTS
from tests.fuzzing import RECORDS

FOLLOW = """(href) => {
    document.body.append(Object.assign(document.createElement("a"), { href }));
    document.body.lastChild.click();
}"""
# Safari offsets taps after scrolling for an intercepted navigation, so it must never be asked to.
WATCH_INTERCEPTS = """window.scrolledBy = [];
const { intercept } = NavigateEvent.prototype;
NavigateEvent.prototype.intercept = function (options) {
    scrolledBy.push(options.scroll);
    intercept.call(this, options);
};"""
DOCUMENT = "performance.timeOrigin"


def follow(visitor, href):
    visitor.page.evaluate(FOLLOW, href)
    visitor.page.wait_for_url(f"**/{href.partition('#')[0]}*")
    return visitor.ready()


def test_pages_share_one_python_and_back_finds_each_as_it_was(visit, published):
    visitor = visit(published.url)
    visitor.context.add_init_script(WATCH_REQUESTS)
    visitor.context.add_init_script(WATCH_INTERCEPTS)
    page, workers = visitor.page, []
    page.on("worker", lambda worker: workers.append(worker))
    visitor.open("en/hanbunko.html")
    first, title = page.evaluate(DOCUMENT), page.title()
    page.locator(".hb-cases summary").first.click()
    lesson = visitor.tap("hanbunko-lesson-halving", "choice:2")
    answered, top = lesson.inner_text(), lesson.bounding_box()["y"]

    follow(visitor, "hanbunko-table.html")
    assert page.title() != title
    assert page.evaluate("[scrollY, document.activeElement.tagName]") == [0, "BODY"]
    expect(visitor.tap("hanbunko-table", "5", "3")).to_contain_text("holding 3")

    page.go_back()
    expect(lesson).to_have_text(answered, use_inner_text=True)
    page.wait_for_function("!navigation.transition")
    assert abs(lesson.bounding_box()["y"] - top) < 2
    assert page.title() == title
    assert [x for x in page.evaluate("asked") if x != "persist"] == ["awake", "asleep"]

    page.go_forward()
    expect(page.locator(".hb-advice")).to_contain_text("holding 3")
    page.click(".hb-language")
    expect(page.locator("html")).to_have_attribute("lang", "ja")
    expect(page.locator("link[rel=alternate]")).to_have_attribute("hreflang", "en")
    follow(visitor, "kemono-table.html")
    visitor.tap("kemono-table", "3")
    assert (page.evaluate(DOCUMENT), len(workers)) == (first, 1)
    assert set(page.evaluate("scrolledBy")) == {"manual"}

    page.reload()
    visitor.ready().go_back()
    expect(page.locator("#hanbunko-table[data-ready] .hb-advice")).to_be_visible()


def test_anchors_and_records_arrive_with_the_next_page(visit, published):
    visitor = visit(published.url)
    page = visitor.open("en/index.html")
    first, folded = page.evaluate(DOCUMENT), page.locator("#hanbunko-lesson-deck-out")
    follow(visitor, "hanbunko.html#hanbunko-lesson-deck-out")
    expect(folded).to_be_in_viewport()
    follow(visitor, f"records.html#{links.pack(RECORDS[0])}")
    expect(page.locator("[data-tap=forward]")).to_be_visible()
    assert page.url.endswith("records.html")
    page.go_back()
    expect(folded).to_be_in_viewport()
    assert page.evaluate(DOCUMENT) == first


def test_a_game_that_was_left_stands_still(visit, published):
    visitor = visit(published.url)
    visitor.context.clock.install()
    page = visitor.open("en/hanbunko-play.html")
    visitor.tap("hanbunko-play", "deal", "card:0")
    page.clock.pause_at(page.evaluate("Date.now() / 1000 + 2"))
    expect(visitor.tap("hanbunko-play", "offer")).to_have_attribute("data-working", "")
    follow(visitor, "hanbunko-odds.html")
    stored = page.evaluate("JSON.stringify([localStorage, sessionStorage])")
    page.clock.run_for(10_000)
    visitor.ready().wait_for_timeout(300)
    assert page.evaluate("JSON.stringify([localStorage, sessionStorage])") == stored


def test_another_edition_or_a_missing_page_loads_in_full(visit, published_folder, tmp_path):
    site = shutil.copytree(published_folder, tmp_path / "site")
    newer = site / "en/kemono-teach.html"
    text = newer.read_text(encoding="utf-8").replace('"settings": "{', '"settings": " {')
    newer.write_text(text, encoding="utf-8")
    with StaticHost(site) as host:
        visitor = visit(host.url)
        page = visitor.open("en/hanbunko-teach.html")
        first = page.evaluate(DOCUMENT)
        assert follow(visitor, "kemono-teach.html").evaluate(DOCUMENT) != first
        page.evaluate(FOLLOW, "typo.html")
        expect(page.get_by_text("There is no such page.")).to_be_visible()
        # The page is still looking for the site's root, so the host must stay up.
        expect(page.locator("a[href^=http]").first).to_be_attached()
