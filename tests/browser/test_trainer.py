from playwright.sync_api import expect

from tests.browser.rig import assert_fits_a_phone

PANEL = "hanbunko-train"


def test_a_drill_is_answered_survives_a_reload_and_opens_from_its_link(visit, app):
    visitor = visit(app.url)
    page = visitor.open("en/hanbunko-train.html")
    table = page.locator(".hb-felt").inner_text()
    link = page.locator("[data-key=link]").input_value()
    trainer = visitor.tap(PANEL, "doubt")
    expect(trainer).to_contain_text("Rating:")
    expect(trainer.locator(".hb-verdict")).to_be_in_viewport(ratio=1)
    verdict, ratings = (
        trainer.locator(part).inner_text() for part in (".hb-verdict", ".hb-ratings")
    )
    assert_fits_a_phone(page)

    page.reload()
    visitor.ready()
    expect(trainer.locator(".hb-verdict")).to_have_text(verdict)
    expect(trainer.locator(".hb-ratings")).to_have_text(ratings, use_inner_text=True)
    expect(visitor.tap(PANEL, "next").locator(".hb-kicker")).to_contain_text("Drill 2")
    expect(trainer.locator(".hb-felt")).to_be_in_viewport()

    page.goto(link)
    expect(trainer.locator(".hb-kicker")).to_contain_text("A set position")
    expect(trainer.locator(".hb-felt")).to_have_text(table, use_inner_text=True)
    expect(visitor.tap(PANEL, "doubt").locator(".hb-verdict")).to_have_text(verdict)
    expect(trainer.locator(".hb-ratings")).to_have_text(ratings, use_inner_text=True)
