"""The published site before Python has come, and what each page downloads."""

import re

import pytest
from playwright.sync_api import expect

from hanbun.records import links
from hanbun.widgets.panels.teach import TeachPanel
from tests.browser.static_host import StaticHost
from tests.fuzzing import RECORDS
from tests.widgets.panels import UIS

NOTE_CHANGES = """(panel) => {
    window.changes = [];
    const inside = (records) => records.filter(({ target }) => target !== panel);
    new MutationObserver((records) => changes.push(...inside(records).map(({ type }) => type)))
        .observe(panel, { subtree: true, childList: true, characterData: true, attributes: true });
}"""


@pytest.fixture
def host(published_folder):
    with StaticHost(published_folder) as host:
        yield host


def assets(host):
    """The kind of each asset that has been asked for."""
    return [found[1] for path in host.asked if (found := re.search(r"/assets/([a-z]+)", path))]


def test_the_whole_teach_works_before_python_which_takes_over_unseen(visit, host):
    host.python_may_load.clear()
    visitor, name = visit(host.url), "hanbunko-teach"
    page, steps = visitor.page, TeachPanel(UIS["hanbunko"], "en").steps
    page.goto(f"{host.url}en/{name}.html")
    teach, onward = page.locator(f"#{name}"), page.locator("[data-arrow=ArrowRight]")

    def go_on_to(number):
        for _ in range(3 * len(steps)):
            if teach.locator("progress").get_attribute("value") == str(number):
                return
            page.keyboard.press("ArrowRight")
            if teach.locator("[data-tap^=choice]:focus").count():
                page.keyboard.press("Enter")
            page.wait_for_selector(f"#{name}:not([data-busy])")
        pytest.fail(f"step {number} was never reached")

    go_on_to(4)
    shown = teach.inner_text()
    page.reload()
    expect(teach).to_have_text(shown, use_inner_text=True)
    go_on_to(len(steps))
    expect(page.locator(".hb-starting")).to_be_hidden()
    stored = {key.partition(":")[2]: x for key, x in page.evaluate("Object.entries(localStorage)")}
    assert (stored["teach:1:hanbunko"], stored[f"done:1:{name}"]) == (steps[-1].name, "1")
    assert assets(host).index("frames") < assets(host).index("pyodide")

    shown = visitor.tap(name, "back").inner_text()
    visitor.tap(name, onward.get_attribute("data-tap"))
    teach.evaluate(NOTE_CHANGES)
    back = teach.locator("[data-tap=back]")
    back.focus()
    host.python_may_load.set()
    visitor.ready().wait_for_timeout(500)
    assert page.evaluate("changes") == []
    expect(back).to_be_focused()
    assert visitor.tap(name, "back").inner_text() == shown
    assert "tables" not in assets(host)
    assert assets(host).count("game") == 1


def test_the_story_is_read_without_python_which_only_its_sandbox_waits_for(visit, host):
    host.python_may_load.clear()
    page = visit(host.url).page
    page.goto(f"{host.url}en/hanbunko-trust.html")
    onward = page.locator(".hb-teach-bar .hb-primary").last
    while onward.get_attribute("href") is None:
        shown = page.inner_text(".hb-teach")
        onward.press("Enter")
        expect(page.locator(".hb-teach")).not_to_have_text(shown, use_inner_text=True)
    expect(page.locator(".hb-teach")).to_be_in_viewport(ratio=1)
    expect(page.locator(".hb-starting")).to_be_hidden()
    onward.press("Enter")
    expect(page.locator(".hb-starting")).to_be_visible()


def test_a_tap_past_the_frames_waits_with_progress_and_counts_once(visit, host):
    host.python_may_load.clear()
    visitor, name = visit(host.url), "hanbunko-lesson-safe-split"
    page = visitor.page
    page.goto(f"{host.url}en/hanbunko.html#{name}")
    lesson = visitor.tap(name, "hint", "card:1")
    expect(page.locator(".hb-starting")).to_be_hidden()
    lesson.locator("[data-tap=offer]").click()
    expect(page.locator(".hb-starting progress")).to_be_visible()
    page.wait_for_function("document.querySelector('.hb-starting progress').value > 0")
    host.python_may_load.set()
    expect(lesson.locator(".hb-verdict")).to_have_count(1)
    expect(visitor.tap(name, "undo").locator(".hb-hint")).to_be_visible()
    expect(lesson.locator("[data-tap=undo]")).to_be_disabled()


def test_a_failed_start_troubles_only_a_reader_who_needs_python(visit, host):
    host.faults = {"pyodide-": "missing"}
    visitor, name = visit(host.url), "hanbunko-lesson-safe-split"
    page = visitor.page
    with page.expect_console_message(lambda message: "bytes, not" in message.text):
        page.goto(f"{host.url}en/hanbunko.html#{name}")
    lesson = visitor.tap(name, "hint", "card:1")
    expect(page.locator(".hb-failed")).to_be_hidden()
    lesson.locator("[data-tap=offer]").click()
    expect(page.locator(".hb-failed")).to_be_visible()


def test_without_its_frames_a_page_waits_for_python(visit, host):
    host.faults = {"frames.": "cut"}
    visitor = visit(host.url)
    visitor.page.goto(f"{host.url}ja/kemono-teach.html")
    expect(visitor.tap("kemono-teach", "next").locator("progress")).to_have_attribute("value", "2")


def test_a_still_page_loads_no_python_and_a_chart_its_script_only_in_view(visit, host):
    visitor = visit(host.url, viewport={"width": 360, "height": 300})
    expect(visitor.open("en/hanbunko-summary.html").locator(".hb-card").first).to_be_attached()
    assert set(assets(host)) <= {"page", "icon"}
    chart = visitor.open("en/kemono-odds.html").locator(".hb-chart:visible").first
    assert {"plotly", "tables"}.isdisjoint(assets(host))
    chart.scroll_into_view_if_needed()
    expect(chart.locator(".bars").first).to_be_visible()


def test_a_record_of_the_other_game_fetches_that_game(visit, host):
    record = next(text for text in RECORDS if "kemono" in text)
    page = visit(host.url).open(f"en/hanbunko-table.html#{links.pack(record)}")
    assert assets(host).count("game") == 2
    expect(page.get_by_role("alert")).to_contain_text("on the Records page")
