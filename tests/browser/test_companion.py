from collections import Counter
from pathlib import Path

import psutil
import pytest
from playwright.sync_api import expect

import hanbun
from hanbun import hanbunko, kemono
from tests.browser.rig import PRESS, App, stored_taps
from tests.playouts import finished
from tests.sightings import sightings

SMALL_PHONE = {"width": 360, "height": 640}
TABLE = "hanbunko-table"


@pytest.mark.parametrize(("game", "most"), [(hanbunko, 8), (kemono, 12)])
def test_a_whole_game_is_entered_without_scrolling_and_outlives_its_kernel(visit, game, most):
    end = finished(game.Game.new(3, seed=1), 1)
    panel, taps = f"{end.game_name}-table", Counter()
    steps = list(sightings(end.view(1), entered=False))
    with App() as app:
        visitor = visit(app.url, viewport=SMALL_PHONE)
        page = visitor.open(f"en/{panel}.html")
        for number, (before, _, entries) in enumerate(steps):
            if number == len(steps) // 2:
                with page.expect_event("load"):
                    app.kernels()[0].kill()
                visitor.ready()
            visitor.tap(panel, *entries)
            assert page.evaluate("scrollY") == 0
            turn = before.table.settled
            if game is hanbunko:
                taps[turn] += len(entries) * (before.table.turn.elder != 1 and not before.over)
            elif not end.table.past[turn].purchases and before.table.phase.name != "BLUE":
                taps[turn] += len(entries)
        assert 0 < max(taps.values()) <= most
        expect(page.locator(".hb-score").first).to_contain_text(str(end.scores[1]))
        places = page.locator(".hb-place")
        for seat in end.winners:
            expect(places.nth((seat - 1) % 3)).to_contain_text("Winner")
        if game is hanbunko:
            [name] = [("Right", "You", "Left")[seat] for seat in end.winners]
            result = page.locator(".hb-result")
            expect(result).to_have_text(f"{name} won, with {max(end.scores)} points.")
            expect(result).to_be_in_viewport(ratio=1)
        visitor.tap(panel, "menu").get_by_text("Record and link").click()
        with page.expect_download() as download:
            page.get_by_text("Download the record").click()
        followed = hanbun.loads(Path(download.value.path()).read_bytes())
        assert followed == followed.public()
        assert (followed.ending, followed.scores) == (end.ending, end.scores)
        assert followed.winners == end.winners


def test_taps_around_an_outage_mean_what_their_buttons_said(visit):
    with App() as app:
        visitor = visit(app.url)
        page = visitor.open("en/hanbunko-table.html")
        visitor.tap(TABLE, "5")
        [kernel] = app.kernels()
        kernel.suspend()
        # Ahead of the page, which has yet to notice, and on which Accept is still greyed out.
        page.evaluate(PRESS, ["4", "3", "accept"])
        expect(page.locator(".hb-status .hb-lost")).to_be_visible()
        expect(page.locator(".hb-advice")).to_have_css("opacity", "0.5")
        kernel.kill()
        expect(page.locator(".hb-cue")).to_contain_text("you drew")
        visitor.ready()
    expect(page.locator(".hb-status .hb-lost")).to_be_visible()
    page.evaluate(PRESS, ["8"])
    with App(port=app.url.split(":")[2].strip("/")):
        assert stored_taps(visitor.ready()) == [["5", "4", "3", "accept"]]


def test_a_tap_repeated_while_the_server_hangs_counts_once(visit, voila):
    visitor, server = visit(voila.url), psutil.Process(voila.process.pid)
    page = visitor.open("en/kemono-table.html")
    visitor.tap("kemono-table", *"3141212")
    server.suspend()
    try:
        page.evaluate(PRESS, ["pass"] * 3)
    finally:
        server.resume()
    assert stored_taps(visitor.ready()) == [[*"3141212", "pass"]]


def test_a_link_puts_the_phone_in_the_middle_where_a_turn_is_corrected(visit, app):
    visitor = visit(app.url, viewport=SMALL_PHONE)
    page = visitor.open("en/hanbunko-table.html#middle")
    for taps in (["players:5", "new"], ["5"], ["3", "4"], ["doubt", "8"], ["2", "6", "accept"]):
        visitor.tap(TABLE, *taps)
        expect(page.locator(".hb-next-step")).to_be_in_viewport(ratio=1)
    visitor.tap(TABLE, "fix", "turn:1", "5", "3", "4", "doubt", "11")
    page.reload()
    expect(visitor.ready().locator(".hb-next-step")).to_contain_text("Player 3: the offer is now")
    assert "doubt" in stored_taps(page)[0]
    assert "11" in stored_taps(page)[0]


def test_a_position_is_set_and_shared_by_link(visit, app):
    visitor, friend = visit(app.url), visit(app.url)
    page = visitor.open("en/hanbunko-table.html")
    visitor.tap(TABLE, "fix", "carried:open", "key:7")
    page.fill("[data-tap=deck]", "30")
    page.fill("[data-tap=points0]", "41")
    visitor.tap(TABLE, "apply", "2")
    expect(page.locator(".hb-toolbar")).to_be_in_viewport(ratio=1)
    visitor.tap(TABLE, "menu").get_by_text("Record and link").click()
    link = page.locator("input[readonly]").input_value()
    expect(friend.open(link.removeprefix(app.url)).locator(".hb-felt")).to_contain_text("41 pts")
    friend.page.get_by_text("Carry on at a table").click()
    expect(friend.page.locator(".hb-deck-line")).to_contain_text("Deck 27")
