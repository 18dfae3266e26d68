import re

import pytest
from playwright.sync_api import expect

from hanbun.games import GAMES
from hanbun.teaching.lessons import lessons
from tests.browser.rig import LAPTOP, PAGES, assert_fits_a_phone
from tests.widgets.panels import TOOLS
from tests.widgets.reader import solving_taps


@pytest.mark.parametrize(
    ("each_app", "game", "language"),
    [("published", "hanbunko", "en"), ("voila", "kemono", "ja")],
    indirect=["each_app"],
)
def test_every_lesson_is_finished_by_taps_and_remembered(visit, each_app, game, language):
    visitor = visit(each_app.url)
    page, every = visitor.open(f"{language}/{game}.html"), lessons(GAMES[game])
    for fold in page.locator(".hb-cases summary").all():
        fold.click()
    for name, lesson in every.items():
        panel = visitor.tap(f"{game}-lesson-{name}", *solving_taps(lesson))
        expect(panel.locator(".hb-right")).to_be_visible()
    assert_fits_a_phone(page)
    visitor.page = visitor.context.new_page()
    ticks = visitor.open(f"en/{game}.html").locator(f"#{game}-contents .hb-done")
    expect(ticks).to_have_count(sum(not lesson.part_of for lesson in every.values()))


@pytest.mark.parametrize(
    ("each_app", "game"), [("voila", "hanbunko"), ("published", "kemono")], indirect=["each_app"]
)
def test_every_tool_draws_its_chart(visit, each_app, game):
    visitor = visit(each_app.url)
    page = visitor.open(f"ja/{game}-odds.html")
    for name in {"doubt", "splits", "one-more", "bids"} & {*TOOLS[game]}:
        visitor.tap(f"{game}-odds-{name}", "key:3", "key:3", "key:2", "key:1")
    for name in TOOLS[game]:
        (tool := page.locator(f"#{game}-odds-{name}")).scroll_into_view_if_needed()
        expect(tool.locator(".hb-chart .trace").first).to_be_attached()
    assert_fits_a_phone(page)


def test_a_chart_follows_taps_and_a_refusal_changes_nothing(visitor):
    visitor.open("en/hanbunko-odds.html")
    tool = visitor.tap("hanbunko-odds-sums", "size:1")
    expect(tool.locator(".bars .point")).to_have_count(10)
    tool.locator("[data-tap=target]").fill("8")
    expect(tool).to_contain_text("at least 8 with a chance of 10.5%")
    visitor.tap("hanbunko-odds-sums", "gone:open", *["key:11"] * 5)
    expect(tool.get_by_role("alert")).to_contain_text("all 4 of them have been seen")
    expect(tool.locator(".bars .point")).to_have_count(9)
    expect(tool).to_contain_text("at least 8 with a chance of 5.6%")


def test_switching_language_keeps_the_place_and_the_position(visitor):
    page = visitor.open("en/hanbunko.html")
    visitor.tap("hanbunko-lesson-halving", "choice:2")
    page.evaluate("document.getElementById('cell-lesson-halving').scrollIntoView()")
    page.click(".hb-language")
    page.wait_for_url("**/ja/hanbunko.html*")
    lesson = visitor.ready().locator("#hanbunko-lesson-halving")
    expect(lesson).to_contain_text("正解は「2」")
    expect(lesson.locator(".hb-kicker")).to_be_in_viewport()


def test_a_rule_has_a_link_of_its_own(visitor):
    expect(visitor.open("ja/kemono.html#K9").locator("#K9")).to_be_in_viewport()


def test_a_link_to_a_folded_lesson_shows_it_alone(visitor):
    page = visitor.open("en/hanbunko.html#hanbunko-lesson-deck-out")
    expect(page.locator("#hanbunko-lesson-deck-out")).to_be_in_viewport()
    expect(page.locator("#hanbunko-lesson-winner")).to_be_hidden()


def test_a_first_game_is_played_to_its_end_with_cards_moving(visit, app):
    visitor, panel = visit(app.url, reduced_motion="no-preference"), "kemono-first-game"
    visitor.open("en/kemono-game.html")
    game = visitor.tap(panel, "deal")
    while "Winner" not in game.inner_text():
        choices = game.locator('[data-tap^="bid"], [data-tap=pass], [data-tap=skip]')
        visitor.tap(panel, choices.first.get_attribute("data-tap"))
    expect(game).to_contain_text("the last of 8 rounds")


@pytest.mark.parametrize("path", [path for path in PAGES if "summary" in path])
def test_a_summary_fits_one_screen_and_prints_on_one_page(visit, app, path):
    page = visit(app.url, viewport=LAPTOP).open(path)
    assert page.evaluate("document.querySelector('main').getBoundingClientRect().bottom") <= 800
    for paper in ("A4", "Letter"):
        margin = dict.fromkeys(("top", "bottom", "left", "right"), "1cm")
        assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper, margin=margin))) == 1
