import re

import pytest

from hanbun import hanbunko, kemono
from hanbun.core.advice import Advice, Choice
from hanbun.games import GAMES
from hanbun.hanbunko.moves import Call
from hanbun.kemono.ai import bid_grid
from hanbun.kemono.card_set import from_text
from hanbun.studies.thumb import ThumbStudy
from hanbun.widgets.panels.thumb import ThumbPanel
from hanbun.widgets.parts.thumb import thumb_note
from hanbun.widgets.runtime.html import Html
from hanbun.wording import LANGUAGES, Phrase, Words
from tests.widgets.panels import UIS
from tests.widgets.reader import Reader

DEAR = "kind,name,cost,gives,count\ncoin,a,,20,9\nred,r,1,1,9"


def cell(reader, name):
    return Html(
        re.search(f'data-tap="cell:{name}".*?>(.*?)</button>', reader.frame["html"])[1]
    ).plain


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("game", GAMES)
def test_each_rule_is_shown_with_its_stored_cost(game, language):
    text = Reader(ThumbPanel(GAMES[game], language)).text.replace(" ± ", "±")
    for cost in ThumbStudy(game).stored_costs().values():
        in_wins = f"{100 * cost.mean:.1f}±{100 * cost.margin:.1f}"
        assert (in_wins if cost.in_wins else f"{cost.mean:.2f}±{cost.margin:.2f}") in text


@pytest.mark.slow
def test_the_page_owns_up_to_losing_one_against_one():
    assert "lose to a Shrewd bot more often" in Reader(ThumbPanel(GAMES["kemono"], "en")).text
    assert ThumbStudy("kemono").match("shrewd", 2).play(range(600)).bots[0].interval[1] < 0.5


def test_the_rules_follow_the_readers_cards_and_say_that_the_costs_dont():
    text = Reader(ThumbPanel(GAMES["kemono"], "en"), {"cards:1": DEAR}).text
    assert "under 13 points" in text
    assert "measured with the made-up set" in text


@pytest.mark.parametrize(
    ("worth", "said"),
    [(2.9, "too little to count"), (0.5, "and costs about 2.5 points")],
)
def test_a_rule_that_differs_from_the_advice_is_told_as_it_stands(worth, said):
    view = hanbunko.situation(3, offer=[1], known=[8])  # the rules of thumb doubt
    choices = Choice(Call.ACCEPT, 3), Choice(Call.DOUBT, worth)
    assert said in thumb_note(Words(), view, Advice(choices, Phrase("yes"), Phrase("yes"))).plain


def test_a_cell_is_the_advice_on_its_offer_and_shown_card():
    reader = Reader(UIS["hanbunko"].grid("en")).tap("called:1", "players:4", "cell:5:3").wait()
    advice = hanbunko.advise(
        hanbunko.situation(4, offer=[3, 4], known=[3], one_more=True), adapt=True
    )
    assert str(advice) in reader.text
    assert f"{str(advice.choices[0].move)[0].upper()} {advice.guilty:.0%}" in cell(reader, "5:3")
    assert cell(reader, "0:9") == "D 100%"  # an 11 was kept
    assert "…" not in reader.text


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_size_of_offer_fills_its_grid(language):
    reader = Reader(UIS["hanbunko"].grid(language))
    for size in ("size:0", "size:2"):
        assert "hb-blank" not in reader.tap(size).wait().frame["html"]


def test_the_usual_bids_are_there_at_once_and_a_tap_gives_the_reason():
    reader = Reader(UIS["kemono"].grid("en")).tap("place:1")
    assert ("hb-blank" in reader.frame["html"], reader.frame["later"]) == (False, None)
    stored = cell(reader, "6:4")
    hands = {"hand": [3, 4, 5, 6], "rivals": [[1, 3, 4, 6]] * 2}
    view = kemono.situation(3, minimum=4, lot=[1, 2, 3], acted=["bid", "bid"], **hands)
    assert str(kemono.advise(view, adapt=True)) in reader.tap("cell:6:4").wait().text
    assert cell(reader, "6:4").startswith(stored)


@pytest.mark.slow
@pytest.mark.parametrize("players", GAMES["kemono"].players)
def test_the_stored_bids_are_what_the_engine_advises_now(players):
    for number, grid in enumerate(bid_grid.usual(players)):
        place = number, (number + players) % len(bid_grid.HANDS)
        assert grid.stored()[place] == grid.advised(*place)


def test_with_the_readers_cards_the_tapped_cell_is_worked_out_first():
    reader = Reader(UIS["kemono"].grid("en"), {"cards:1": DEAR}).tap("cell:0:4")
    while cell(reader, "0:4") == "…":
        reader.wait(1)
    assert "A lot of 20 points" in reader.text
    assert cell(reader, "0:3") == "…"


def test_a_set_too_small_for_the_grid_says_why():
    reader = Reader(UIS["kemono"].grid("en"), {"cards:1": DEAR.replace("1,1,9", "1,1,2")})
    assert cell(reader.tap("cell:0:0").wait(), "0:0") == "×"
    assert "round 3" in reader.text


def test_a_large_set_gets_a_spread_of_its_lots():
    cards = from_text(DEAR + "".join(f"\nred,r{n},{n},2,1" for n in range(40)))
    lots = bid_grid.typical_lots(cards)
    assert (len(lots), lots[0], lots[-1]) == (bid_grid.MOST_ROWS, ((20,), 1), ((20, 20), 39))
