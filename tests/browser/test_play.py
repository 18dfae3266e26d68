from playwright.sync_api import expect

from tests.browser.rig import assert_fits_a_phone


def test_a_game_survives_a_reload_and_is_reviewed_and_tried_again(visit, app):
    visitor, panel = visit(app.url), "hanbunko-play"
    page = visitor.open("en/hanbunko-play.html")
    page.click("[data-key=styles] summary")
    page.select_option('[data-tap="seat:2"]', "balanced")
    game = visitor.tap(panel, "deal", "pace:quick", "hint")
    expect(game.locator(".hb-counsel")).to_contain_text("Every move")
    visitor.tap(panel, "card:0", "offer")
    expect(game.locator("[data-tap=offer], [data-tap=doubt]")).to_be_visible()  # the bots moved

    table = visitor.tap(panel, "pace:step").locator(".hb-felt").inner_text()
    page.reload()
    assert visitor.ready().locator(".hb-felt").inner_text() == table

    while not game.locator("[data-key=review]").count():
        names = ["card:0", "offer"] if game.locator("[data-tap=offer]").count() else None
        other = game.locator("[data-tap=skip], [data-tap=doubt]")
        visitor.tap(panel, *names or [other.get_attribute("data-tap")])
    expect(game.locator(".hb-chart .scatterlayer .trace")).to_have_count(3)
    expect(game.locator(".hb-decision").first).to_be_visible()
    assert_fits_a_phone(page)
    visitor.tap(panel, "retry:0")
    expect(game.locator("[data-tap=hint]")).to_be_in_viewport()


def test_each_quiz_question_comes_into_view(visitor):
    page = visitor.open("en/kemono-game.html")
    quiz = visitor.tap("kemono-quiz", "begin", "choice:0")
    page.evaluate("document.querySelector('#kemono-quiz .hb-stage').scrollIntoView()")
    visitor.tap("kemono-quiz", "next")
    expect(quiz.locator(".hb-kicker")).to_be_in_viewport()


def test_a_simulation_shows_its_progress_and_stops(visit, each_app):
    visitor, panel = visit(each_app.url), "kemono-strategy-rerun"
    visitor.open("ja/kemono-strategy.html")
    rerun = visitor.tap(panel, "games:1000", "run")
    expect(rerun.locator(".hb-chart .bars").first).to_be_visible()
    visitor.tap(panel, "run")
    expect(rerun).not_to_have_attribute("data-working", "")
    assert 0 < int(rerun.locator("progress").get_attribute("value")) < 1000
