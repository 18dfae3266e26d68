"""Use by keyboard, and without motion."""

import pytest
from playwright.sync_api import expect


def press(visitor, names):
    """Tab to one of these controls, from wherever the focus is, and press it."""
    page = visitor.page
    for _ in range(80):
        if page.evaluate("document.activeElement.dataset.tap") in names:
            page.keyboard.press("Enter")
            visitor.ready()
            return
        page.keyboard.press("Tab")
    pytest.fail(f"the keyboard doesn't reach {names}")


def test_a_lesson_can_be_finished_by_keyboard(visitor):
    page = visitor.open("en/hanbunko.html#hanbunko-lesson-split")
    for name in ("card:0", "card:1", "card:2", "offer"):
        press(visitor, [name])
    expect(page.locator("#hanbunko-lesson-split .hb-right")).to_be_visible()


@pytest.mark.parametrize("game", ["hanbunko", "kemono"])
def test_a_game_can_be_finished_by_keyboard(visitor, game):
    page = visitor.open(f"en/{game}-game.html")
    press(visitor, ["deal"])
    while not page.locator("[data-key=review]").count():
        if page.locator("[data-tap=offer]").count():
            press(visitor, ["card:0"])
        press(visitor, ["offer", "accept", "pass", "next"])
        assert page.evaluate("document.activeElement.closest('.hb-panel') !== null")
    expect(page.locator(f"#{game}-first-game")).to_contain_text("Winner")


@pytest.mark.parametrize(("motion", "moves"), [("no-preference", True), ("reduce", False)])
def test_cards_move_unless_motion_is_reduced(visit, app, motion, moves):
    visitor = visit(app.url, reduced_motion=motion)
    page = visitor.open("en/hanbunko.html")
    page.evaluate("""() => {
        const animate = Element.prototype.animate;
        Element.prototype.animate = function (...how) {
            window.moved = true;
            return animate.apply(this, how);
        };
    }""")
    visitor.tap("hanbunko-lesson-split", "card:0")
    assert page.evaluate("Boolean(window.moved || document.getAnimations().length)") == moves
