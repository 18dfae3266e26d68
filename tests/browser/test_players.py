"""A page has one Players selector, and its panels follow it."""

from playwright.sync_api import expect

from hanbun.hanbunko.ui.game_ui import UI
from tests.widgets.reader import Reader


def test_every_tip_follows_the_one_selector_and_keeps_it_through_a_reload(visitor):
    page = visitor.open("en/hanbunko-strategy.html")
    expect(page.locator("[data-key=players]:visible")).to_have_count(1)
    answer = page.locator("#hanbunko-strategy-carrying .hb-answer")
    for_three = answer.inner_text()
    for_five = Reader(UI.findings()["carrying"]("en")).tap("players:5").text
    visitor.tap("hanbunko-players", "players:5")
    for _ in range(2):
        expect(page.locator("[data-tap='players:5'][aria-pressed=false]")).to_have_count(0)
        assert answer.inner_text() != for_three
        assert for_five.startswith(answer.inner_text())
        page.reload()
        visitor.ready()
