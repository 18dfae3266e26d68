"""The published site teaches, follows and plays in Firefox and WebKit too."""

import pytest

from hanbun import hanbunko
from hanbun.games import GAMES
from hanbun.teaching.lessons import lessons
from tests.browser import engines
from tests.playouts import finished
from tests.sightings import sightings
from tests.widgets.reader import solving_taps

PAPERS = {"rgb(250, 245, 234)", "rgb(25, 23, 21)"}


@pytest.fixture(scope="module", params=["firefox", "webkit"])
def traveller(request, published):
    with getattr(engines, request.param)() as driver:
        yield engines.Traveller(driver, published.url)


def test_a_lesson_is_finished(traveller):
    panel, lesson = "hanbunko-lesson-split", lessons(GAMES["hanbunko"])["split"]
    traveller.open("en/hanbunko.html")
    paper = "return getComputedStyle(document.documentElement).backgroundColor"
    assert traveller.driver.execute_script(paper) in PAPERS
    assert not traveller.has(f"#{panel} .hb-right")
    traveller.tap(panel, *solving_taps(lesson))
    assert traveller.text(f"#{panel} .hb-right")


def test_a_whole_game_is_followed_and_outlives_a_reload(traveller):
    end = finished(hanbunko.Game.new(3, seed=1), 1)
    traveller.open("en/hanbunko-table.html")
    for _, _, entries in sightings(end.view(1)):
        traveller.tap("hanbunko-table", *entries)
    traveller.reload()
    assert traveller.text(".hb-score") == str(end.scores[1])
    assert traveller.has("[data-tap=review]")


def test_a_game_is_played_against_bots_and_reviewed(traveller):
    panel = "kemono-first-game"
    traveller.open("ja/kemono-game.html")
    traveller.tap(panel, "deal")
    moves = ':is([data-tap^="bid"], [data-tap=pass], [data-tap=skip], [data-key=review])'
    while name := traveller.find(f"#{panel} {moves}").get_dom_attribute("data-tap"):
        traveller.tap(panel, name)
    traveller.find(".hb-chart .scatterlayer .trace")
