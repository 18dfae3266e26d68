"""An author's own puzzles, predictions and steps, and one set of names for a page."""

import re
from dataclasses import replace
from fractions import Fraction

import pytest

import hanbun
from hanbun import hanbunko, kemono
from hanbun.simulation import Tally
from hanbun.widgets.book import Panels
from tests.widgets.reader import Reader

OFFER = hanbunko.situation(3, known=[5], offer=[3, 4])
ASKED = {"ask": "Do you believe her?", "answers": {"accept": "Sound.", "doubt": "Bold."}}
NAMES = ["Aki", "Ben", "Cho"]


class Readers(Panels):
    def _carry(self, panel):
        return Reader(panel.host.panel)


book = Readers("hanbunko")


def test_the_table_plays_each_answer_out_and_the_author_says_which_is_right():
    reader = book.puzzle(OFFER, **ASKED, right="accept", hidden=[5, 6], names=NAMES)
    assert re.search("Do you believe her.*Kept by Aki.*Accept Doubt", reader.text)
    assert "Sound" not in reader.text
    assert re.search("Right.* Sound. You accepted. Aki scored", reader.tap("choice:0").text)
    doubted = reader.tap("choice:1").text
    assert re.search(r"the answer is Accept. Bold. .*5 \+ 6 = 11.*Aki had to halve", doubted)
    assert "one way" not in doubted
    assert reader.frame["later"] is None
    assert reader.host.value.scores == (5, 7, 0)
    assert not reader.stored


def test_with_no_right_answer_none_is_marked_and_a_random_deal_is_owned_up_to():
    reader = book.puzzle(OFFER, **ASKED)
    assert not re.search("Right|Not quite|one way", reader.tap("choice:0").text)
    assert "one way" in reader.tap("choice:1").text
    assert book.puzzle(OFFER, **ASKED).tap("choice:1").text == reader.text


@pytest.mark.parametrize(("right", "finding"), [("accept", "Innocent"), ("doubt", "Guilty")])
def test_cards_that_are_left_open_bear_the_right_answer_out(right, finding):
    assert finding in book.puzzle(OFFER, **ASKED, right=right).tap("choice:1").text


def test_an_answer_may_go_on_with_the_rivals_replies():
    hand = hanbunko.situation(3, hand=[2, 4, 5, 8])
    reader = book.puzzle(hand, ask="?", answers={"keep 8 5, doubt": "Caught.", "keep 8": "Safe."})
    assert re.search("Keep 5 and 8 Keep 8", reader.text)
    assert reader.tap("choice:0").host.value.scores == (5, 6, 0)
    assert reader.tap("choice:1").host.value.to_move == 1


def test_an_auction_takes_the_bids_that_lie_face_down():
    view = kemono.situation(3, minimum=3, lot=[1, 2, 3], acted=["bid", "bid"])
    answers = {"bid 3": "The sixes cancel.", "pass": "Nothing."}
    reader = Readers("kemono", "ja").puzzle(view, ask="?", answers=answers, hidden=[6, 6])
    assert reader.tap("choice:0").host.value.scores[view.seat] == 6
    assert sum(reader.tap("choice:1").host.value.scores) == 0


def test_a_whole_game_has_its_own_hidden_cards():
    game = hanbunko.Game.new(3, seed=1)
    offered = game.play(game.legal_moves()[1])
    shown = book.puzzle(offered, **ASKED).tap("choice:1")
    assert shown.host.value.scores == offered.play("doubt").scores


@pytest.mark.parametrize("position", [OFFER, None])
def test_a_prediction_is_answered_only_after_the_guess(position):
    plays = {"plays": "doubt", "hidden": [5, 1]} if position else {}
    guesses = {"Guilty": "", 6: "Count again."}
    reader = book.prediction(position, ask="?", guesses=guesses, right=6, then="Six.", **plays)
    assert "Six." not in reader.text
    assert re.search("it's “6”. Six.", reader.tap("choice:0").text)
    assert ("Innocent" in reader.text) == bool(position)


def test_steps_go_on_once_a_move_is_right_and_after_any_guess():
    reader = book.steps(
        [
            {"say": "Once upon a time.", "title": "A start"},
            {"position": OFFER, **ASKED, "right": "accept", "then": "And so."},
            {"ask": "How often?", "guesses": {"Often": "", "Seldom": ""}, "right": "Often"},
            {"say": "The end.", "position": OFFER},
        ]
    )
    assert "A start Once upon a time." in reader.text
    assert "next" not in reader.tap("next", "choice:1").taps
    assert "And so." not in reader.text
    assert "Sound. And so." in reader.tap("choice:0").text
    assert "The end." in reader.tap("next", "choice:1", "next").text
    assert "next" not in reader.taps


def test_an_authors_words_stay_text():
    reader = book.puzzle(OFFER, ask="<b>{x}", answers={"accept": "<i>{y}"}, names=["<u>{z}"])
    assert not re.search("<[iu]>|<b>{", reader.tap("choice:0").frame["html"])
    assert all(text in reader.text for text in ("<b>{x}", "<i>{y}", "<u>{z}"))


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"answers": {"keep 5": ""}}, "must accept or doubt"),
        ({"answers": {"dance": ""}}, "'dance' can't be read"),
        ({"answers": {"": ""}}, "must be a move"),
        ({"answers": {}}, "from 1 to 12"),
        ({"answers": ["accept"]}, "must be a dict"),
        ({"answers": {"accept": 3}}, "must be a str"),
        ({"answers": {"accept": "", "Accept!": ""}}, "the same choice"),
        ({"right": "pass"}, "'right' must be one of"),
        ({"hidden": [1, 2]}, "must hold 5"),
        ({"hidden": [5]}, "2 cards"),
        ({"position": OFFER.after(hanbunko.events.Doubted((5, 6)))}, "no move to choose"),
        ({"position": hanbunko.Game.new(3, 1), "hidden": [1]}, "its own hidden cards"),
        ({"position": kemono.Game.new(3, 1)}, "hanbunko.Game or hanbunko.View"),
        ({"names": ["a"] * 6}, "names"),
    ],
)
def test_a_puzzle_that_cannot_be_is_refused_with_the_cause(change, cause):
    with pytest.raises(hanbun.HanbunError, match=cause):
        book.puzzle(**{"position": OFFER, **ASKED, **change})


@pytest.mark.parametrize(
    ("step", "cause"),
    [({"text": "x"}, "Step 2: 'key' must be one of"), ({"guesses": {"a": ""}}, "Step 2.*'ask'")],
)
def test_a_wrong_step_is_named(step, cause):
    with pytest.raises(hanbun.HanbunError, match=cause):
        book.steps([{"say": "Hello."}, step])


def test_one_set_of_names_serves_every_panel_and_picture():
    named = Readers("hanbunko", names=NAMES)
    panels = named.puzzle(OFFER, **ASKED), named.trainer(OFFER), named.play(OFFER)
    for text in (*(reader.text for reader in panels), named.picture(OFFER)):
        assert "Kept by Aki" in text
        assert not re.search("Fox|Owl|Ben", text)
    assert "Ben" in named.lesson("split").text


def test_play_goes_on_from_any_situation():
    assert book.play(OFFER).tap("accept").wait().host.value.table.turn.carried == (3, 4)
    auction = kemono.situation(2, minimum=3, lot=[1, 2, 3], round=8, acted=["pass"])
    reader = Readers("kemono").play(auction).tap("bid 3").wait()
    assert reader.host.value.winners == (auction.seat,)


LINEUP = [("Fox", "Cheats."), ("Aki", "Doesn't."), ("You", "Watch.")]
REPORT = hanbun.simulate("hanbunko", ["greedy", "honest", "honest"], games=12)
BET = {"ask": "Who wins?", "guesses": {"Fox": "", "Aki": ""}}


def faces(reader):
    return re.findall(r"hb-avatar hb-(\w+)", reader.frame["html"])


def test_a_bet_on_characters_holds_no_result_until_it_is_made():
    reader = book.prediction(**BET, lineup=LINEUP, report=REPORT, bars={"Even": Fraction(1, 4)})
    assert faces(reader) == ["fox", "frog", "you"]
    assert not re.search("--hb-share|crown|25%|pts", reader.frame["html"])
    shown, (low, high) = reader.tap("choice:0").text, (aki := REPORT.bots[1]).interval
    assert f"{aki.mean_points:.0f} pts a game {aki.share:.0%} {low:.0%}–{high:.0%}" in shown
    assert "Even 25%" in shown


@pytest.mark.parametrize(("wins", "crowns"), [((12, 0, 0), 1), ((5, 4, 3), 0)])
def test_only_a_clear_winner_is_crowned(wins, crowns):
    report = replace(REPORT, bots=tuple(Tally(12, won, 600) for won in wins))
    assert book.lineup(LINEUP, report).frame["html"].count("hb-crown") == crowns


def test_bars_take_the_tables_place_once_the_bet_is_made():
    reader = book.prediction(OFFER, **BET, bars={"Guilty": 0.45})
    assert "Kept by" in reader.text
    assert "Guilty 45%" in reader.tap("choice:0").text
    assert "Kept by" not in reader.text


@pytest.mark.parametrize(("language", "name"), [("en", "Bear"), ("ja", "クマ")])
def test_each_step_has_its_own_names_and_an_animal_has_its_face(language, name):
    step = {"say": "Look.", "position": OFFER}
    reader = Readers("hanbunko", language, names=NAMES).steps([step | {"names": [name]}, step])
    assert "bear" in faces(reader)
    assert "Aki" in reader.tap("next").text
    assert "bear" not in faces(reader)


def test_the_last_step_may_lead_on_to_a_heading():
    reader = book.steps([{"say": "One."}, {"say": "Two."}], onward="Read on")
    assert "href" not in reader.frame["html"]
    assert re.search('href="#Read-on"[^>]*>Read on<', reader.tap("next").frame["html"])


@pytest.mark.parametrize(
    ("shown", "cause"),
    [
        ({"lineup": ["Fox"]}, "a name and a few words"),
        ({"lineup": LINEUP * 2}, "from 1 to 5"),
        ({"lineup": LINEUP[:2], "report": REPORT}, "has 3 bots"),
        ({"lineup": LINEUP, "report": [1, 0, 0]}, "Report"),
        ({"bars": {"Often": 45}}, "'Often' must be a number from 0 to 1"),
        ({"bars": {"Often": float("nan")}}, "from 0 to 1"),
        ({"bars": [0.5]}, "must be a dict"),
        ({"bars": {"Often": 1}, "position": OFFER, "plays": "doubt"}, "would cover the table"),
    ],
)
def test_what_cannot_be_shown_is_refused_with_the_cause(shown, cause):
    with pytest.raises(hanbun.HanbunError, match=cause):
        book.prediction(**BET, **shown)
