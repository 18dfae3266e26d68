from collections import Counter
from pathlib import Path

import pytest
from playwright.sync_api import expect

import hanbun
from hanbun import hanbunko, kemono
from tests.browser.rig import App
from tests.playouts import finished
from tests.sightings import sightings

FORMATS = Path(__file__).parents[1] / "data" / "formats"
SMALL_PHONE = {"width": 360, "height": 640}
TABLE = "hanbunko-table"
BLOCK_STORAGE = """for (const name of ["localStorage", "sessionStorage"]) {
    const get = () => { throw new DOMException("blocked", "SecurityError"); };
    Object.defineProperty(window, name, { get });
}"""


@pytest.mark.parametrize(("game", "most"), [(hanbunko, 8), (kemono, 12)])
def test_a_whole_game_is_entered_without_scrolling_and_outlives_its_kernel(visit, game, most):
    end = finished(game.Game.new(3, seed=1), 1)
    panel, taps = f"{hanbun.records.game_name(end)}-table", Counter()
    steps = list(sightings(end.view(1), entered=False))
    with App() as app:
        visitor = visit(app.url, viewport=SMALL_PHONE)
        page = visitor.open(f"en/{panel}.html")
        for number, (before, _, entries) in enumerate(steps):
            if number == len(steps) // 2:
                app.kernels()[0].kill()
                expect(page.locator(".hb-status .hb-lost")).to_be_visible()
                expect(page.locator(".hb-advice")).to_have_css("opacity", "0.5")
                page.wait_for_event("load")
                visitor.ready()
            visitor.tap(panel, *entries)
            assert page.evaluate("scrollY") == 0
            turn = before.table.settled
            if game is hanbunko:
                taps[turn] += len(entries) * (before.table.turn.elder != 1)
            elif not end.table.past[turn].purchases and before.table.phase.name != "BLUE":
                taps[turn] += len(entries)
        assert 0 < max(taps.values()) <= most
        expect(page.locator(".hb-score").first).to_contain_text(str(end.scores[1]))
        visitor.tap(panel, "menu").get_by_text("Record and link").click()
        with page.expect_download() as download:
            page.get_by_text("Download the record").click()
        followed = hanbun.loads(Path(download.value.path()).read_bytes())
        assert (followed.ending, followed.scores[1]) == (end.ending, end.scores[1])


def test_a_tap_made_while_the_server_is_down_is_kept(visit):
    with App() as app:
        visitor = visit(app.url)
        page = visitor.open("en/hanbunko-table.html")
        visitor.tap(TABLE, "5", "3")
    page.click("[data-tap='4']")
    expect(page.locator(".hb-status .hb-lost")).to_be_visible()
    with App(port=app.url.split(":")[2].strip("/")):
        expect(page.locator(".hb-advice")).to_contain_text("holding 3 and 4")
        visitor.ready()


def test_two_tabs_keep_their_own_games(visitor):
    first = visitor.open("en/hanbunko-table.html")
    visitor.tap(TABLE, "5", "3")
    visitor.page = visitor.context.new_page()
    expect(visitor.open("en/hanbunko-table.html").locator(".hb-advice")).to_contain_text(
        "holding 3"
    )
    visitor.tap(TABLE, "menu", "new", "8", "6")
    visitor.page = first
    visitor.tap(TABLE, "4")
    for page, held in zip(visitor.context.pages, ("3 and 4", "6"), strict=True):
        page.reload()
        expect(page.locator(".hb-advice")).to_contain_text(f"holding {held}.")


def test_where_storage_is_blocked_the_page_works_and_says_so(visit, each_app):
    visitor = visit(each_app.url)
    visitor.context.add_init_script(BLOCK_STORAGE)
    page = visitor.open("en/hanbunko-table.html")
    expect(page.locator(".hb-unsaved")).to_be_visible()
    visitor.tap(TABLE, "5", "3")
    page.reload()
    expect(page.locator(".hb-advice")).to_contain_text("holding 3.")


def test_a_position_is_set_and_shared_by_link(visit, app):
    visitor, friend = visit(app.url), visit(app.url)
    page = visitor.open("en/hanbunko-table.html")
    visitor.tap(TABLE, "fix", "carried:open", "carried:add:7")
    page.fill("[data-tap=deck]", "30")
    page.fill("[data-tap=points0]", "41")
    visitor.tap(TABLE, "apply", "2")
    expect(page.locator(".hb-toolbar")).to_be_in_viewport(ratio=1)
    visitor.tap(TABLE, "menu").get_by_text("Record and link").click()
    link = page.locator("input[readonly]").input_value()
    expect(friend.open(link.removeprefix(app.url)).locator(".hb-felt")).to_contain_text("41 pts")
    friend.page.get_by_text("Carry on at a table").click()
    expect(friend.page.locator(".hb-deck-line")).to_contain_text("Deck 27")


def test_an_uploaded_card_set_reaches_the_tools_but_not_the_lessons(visitor):
    page = visitor.open("ja/kemono-cards.html")
    page.set_input_files("[type=file]", {"name": "a.xlsx", "mimeType": "x/y", "buffer": b"PK\3\4"})
    expect(page.get_by_role("alert")).to_contain_text("CSV形式で保存")
    page.set_input_files("[type=file]", FORMATS / "cards-1.csv")
    expect(page.locator(".hb-answer")).to_contain_text("実物の数値を使っています")
    expect(visitor.open("en/kemono-odds.html").locator(".hb-notice")).to_have_count(0)
    expect(visitor.open("en/kemono.html").locator("#kemono-lesson-bid .hb-notice")).to_be_visible()
