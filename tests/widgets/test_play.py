import json
import re
from pathlib import Path

import pytest

import hanbun
from hanbun import hanbunko, kemono
from hanbun.games import GAMES
from hanbun.kemono.card_set import from_text
from hanbun.records import links
from hanbun.teaching import story
from hanbun.widgets.panels.companion.panel import CompanionPanel
from hanbun.widgets.panels.play.first_game import FirstGamePanel
from hanbun.widgets.panels.play.free_play import PlayPanel
from hanbun.widgets.panels.records import RecordsPanel
from hanbun.widgets.panels.trainer.panel import TrainerPanel
from hanbun.widgets.runtime import site_settings
from hanbun.wording import Words
from tests.playouts import finished
from tests.widgets.panels import UIS
from tests.widgets.reader import Reader

FORMATS = Path(__file__).parents[1] / "data/formats"


@pytest.fixture(autouse=True)
def _seeded(monkeypatch):
    monkeypatch.setattr("secrets.randbits", lambda bits: 7)


def table(game, *seats, language="en", **opening):
    reader = Reader(PlayPanel(UIS[game], language), **opening)
    for seat, style in enumerate(seats):
        reader.tap(f"seat:{seat}", value=style)
    return reader


def played_badly(reader):
    while not reader.wait().host.state.finished:
        if "offer" in reader.taps:
            reader.tap("card:0", "offer")
        else:
            reader.tap(next(t for t in reader.taps if t in ("doubt", "pass", "show")))
    return reader


@pytest.mark.parametrize(("game", "language"), [("hanbunko", "en"), ("kemono", "ja")])
def test_a_game_is_reviewed_and_a_decision_tried_again_or_drilled(game, language, monkeypatch):
    monkeypatch.setenv(site_settings.VARIABLE, "{}")
    reader = played_badly(table(game, "", "honest", "greedy", language=language).tap("deal"))
    end = reader.host.state.dealt
    curves = reader.host.drawing.figures[0]["data"]
    assert tuple(curve["y"][-1] for curve in curves) == end.game.scores
    assert re.search('data-tap="new"[^>]*hb-primary', reader.frame["html"])
    page, link = reader.visit("practise")
    assert page == f"{game}-train"
    drill = Reader(TrainerPanel(UIS[game], language), link=link).host
    again = reader.tap("retry:0").host.state
    assert drill.panel.value(drill.state) == again.dealt.game.view(0)
    assert again.deciding
    assert again.dealt.game in end.positions
    assert reader.tap("before").host.state.dealt == end


def test_the_story_tells_points_from_cards_and_a_full_hand_from_a_draw():
    game = GAMES["hanbunko"].deal(3, 1).play("one more")
    offered = game.play(f"keep {game.view(0).hand[0]}")
    told = " ".join(map(Words().say, story.told(game.view(1), offered.play("accept").view(1))))
    assert "an offer worth" in told
    assert "already held 4, so drew nothing" in told


def test_bots_move_by_themselves_unless_the_pace_is_by_taps():
    reader = table("hanbunko", "honest", "greedy", "").tap("deal")
    steady = reader.frame["later"]
    assert 0 < reader.tap("pace:quick").frame["later"] < steady
    assert reader.tap("pace:step").frame["later"] is None
    assert len(reader.tap("next").host.state.dealt.moves) == 1
    assert reader.tap("skip").host.state.deciding


def test_a_hint_comes_on_request_and_undo_takes_a_move_back():
    reader = table("hanbunko").tap("deal")
    advice = str(hanbunko.advise(reader.host.state.dealt.game.view(0)))
    assert advice not in reader.text
    assert advice in reader.tap("hint").wait().text
    assert reader.tap("card:0", "offer").wait().tap("undo").host.state.dealt.moves == ()


def test_a_shared_phone_shows_no_hand_between_turns():
    reader = table("hanbunko", "", "", "").tap("deal")
    assert reader.frame["html"].count('"A face-down card"') == 3
    assert "Pass the phone to Player 1" in reader.text
    assert '"A face-down card"' not in reader.tap("show").frame["html"]
    assert "show" in table("hanbunko", state=reader.frame["state"]).taps
    reader.tap("card:0", "offer")
    assert '"A face-down card"' in reader.frame["html"]
    assert "Undo the move of Player 1" in reader.text
    assert "Pass the phone to Player 2" in reader.tap("accept").wait().text
    assert reader.frame["html"].count('"A face-down card"') == 3
    assert "put a card face down" in table("kemono", "", "").tap("deal", "show", "bid 6").text


def test_on_a_shared_phone_nobody_chooses_again_once_cards_have_been_shown():
    reader = table("kemono", "", "").tap("deal", "show", "bid 6")
    assert "undo" in reader.taps
    assert "undo" not in reader.tap("show", "bid 5").wait().taps
    offered = table("hanbunko", "", "", "").tap("deal", "show", "card:0", "offer")
    assert "undo" not in offered.tap("doubt").taps
    assert "undo" not in table("hanbunko", "", "", "").tap("deal", "show", "one more").taps


def test_a_game_is_taken_up_in_a_new_tab_and_a_new_deal_keeps_it():
    first = table("kemono", "", "honest").tap("deal", "bid 3")
    second = table("kemono", stored=first.stored, language="ja")
    assert second.host.state.dealt == first.host.state.dealt
    assert second.tap("new", "deal", "before").host.state.dealt == first.host.state.dealt


def test_an_older_tab_follows_a_newer_game_and_leaves_its_bots_alone():
    first = table("hanbunko", "", "honest", "honest").tap("deal", "card:0", "offer")
    old_state = first.frame["state"]
    second = table("hanbunko", stored=first.stored).tap("next", "new", "deal", "card:0", "offer")
    newest = dict(second.stored)
    assert first.catch_up().host.state.dealt == second.host.state.dealt
    assert first.wait().tap("pace:quick").stored == newest
    reloaded = table("hanbunko", stored=first.stored, state=old_state)
    assert reloaded.host.state.dealt == second.host.state.dealt


def test_a_tab_that_is_setting_up_keeps_another_tabs_game_as_the_one_before():
    first = table("kemono", "", "honest")
    second = table("kemono", "", "greedy", stored=first.stored).tap("deal", "bid 3")
    assert first.catch_up().tap("deal").host.state.games.before == second.host.state.dealt


def test_a_game_that_storage_had_no_room_for_survives_a_reload():
    reader = table("kemono", "", "honest").tap("deal")
    stored = dict(reader.stored)
    state = reader.tap("bid 3").frame["state"]
    assert table("kemono", stored=stored, state=state).host.state.dealt.moves == ("bid 3",)


@pytest.mark.parametrize("game", GAMES)
def test_the_first_game_outlives_the_browser(game):
    first = Reader(FirstGamePanel(UIS[game], "en")).tap("players:4", "deal")
    again = Reader(FirstGamePanel(UIS[game], "en"), first.stored)
    assert again.host.state.dealt == first.host.state.dealt
    assert table(game, stored=first.stored).host.state.setting_up


def test_a_new_game_starts_from_the_table_of_the_last():
    first = table("hanbunko", "greedy", "").tap("players:4", "one_more:1")
    first.tap("name:1", value="Aki").tap("deal")
    again = table("hanbunko", stored=first.stored).tap("new")
    assert again.host.state.seating == first.host.state.seating


@pytest.mark.parametrize("name", ["fox", "フクロウ"])
def test_a_person_cannot_take_a_bots_name(name):
    reader = table("hanbunko").tap("name:0", value=name).tap("deal")
    assert reader.refusal.startswith(f"1st: another player is already called {name}.")


def test_a_version_1_tab_opens():
    games = json.loads((FORMATS / "play-1.json").read_text())["state"]
    seating = {"players": 3, "seats": [""] * 5, "names": [""] * 5, "settings": [0, 0, 0]}
    tab = {"seating": seating, "pace": "quick", "kept": games, "setting_up": False}
    state = table("hanbunko", state=json.dumps({"version": 1, "state": tab})).host.state
    assert (state.pace, state.dealt.moves[0]) == ("quick", "keep 2 4 5")


def test_a_version_1_game_opens():
    stored = {"play:1:hanbunko": (FORMATS / "play-1.json").read_text()}
    reader = table("hanbunko", stored=stored)
    assert reader.host.state.dealt.moves[0] == "keep 2 4 5"
    assert "Aki" in reader.text


def test_a_stored_game_that_cannot_be_read_is_kept():
    reader = table("hanbunko", stored={"play:1:hanbunko": "{oops"})
    assert "can't be read" in reader.text
    assert "{oops" in reader.tap("deal").stored.values()
    assert "can't be read" in reader.tap("new").text
    assert "can't be read" in table("hanbunko", stored={"play:1:hanbunko:unreadable": "{"}).text


def test_a_table_of_five_bots_can_be_drawn():
    reader = table("hanbunko").tap("players:5").tap("seat:0", value="expert")
    assert "needs a person" in reader.tap("deal").refusal


def test_a_table_needs_a_person_and_known_bots():
    reader = table("hanbunko", "expert")
    assert "needs a person" in reader.tap("deal").refusal
    assert "psychic" in reader.tap("seat:1", value="psychic").refusal


def test_a_name_stays_text_in_the_table_and_the_chart():
    reader = table("kemono", "", "honest").tap("name:0", value="<b>Aki</b>").tap("deal")
    assert "<b>Aki" not in played_badly(reader).frame["html"]
    assert reader.host.drawing.figures[0]["data"][0]["name"] == "&lt;b&gt;Aki&lt;/b&gt;"


@pytest.mark.slow
@pytest.mark.parametrize("package", [hanbunko, kemono])
@pytest.mark.parametrize("whole", [True, False])
def test_any_record_is_reviewed_and_leads_to_a_game(package, whole):
    game = finished(package.Game.new(3, seed=2), 2)
    record = links.pack(hanbun.dumps(game if whole else game.view(0)))
    reader = Reader(RecordsPanel("en"), address="http://here/", link=record).wait()
    page, link = reader.visit("retry")
    state = table(page.removesuffix("-play"), link=link).host.state
    view = state.dealt.game.view(0)
    assert state.deciding
    assert view.history == game.view(0).history[: len(view.history)]


def test_the_companion_advises_after_the_tap_unless_told_not_to():
    reader = Reader(CompanionPanel(UIS["hanbunko"], "en")).tap("11", "0", "1")
    assert "holding 0 and 1" in reader.text
    assert "Doubt. " not in reader.text
    assert "Doubt. They are certainly guilty" in reader.wait().text
    assert "Doubt. " not in reader.tap("menu", "counts:True", "back").wait().text


def test_nothing_gives_away_a_hidden_hand_at_the_table():
    reader = Reader(CompanionPanel(UIS["hanbunko"], "en")).tap("menu", "seat:0", "new", *"4558")
    assert "Every move" in reader.wait().text
    assert "Every move" not in reader.tap("hide").wait().text
    assert "fix" not in reader.taps
    assert reader.tap("7").refusal.startswith("That card isn't in the hand.")


@pytest.mark.parametrize("game", GAMES)
def test_bots_come_in_three_levels_and_any_style_can_still_be_seated(game):
    reader = table(game)
    assert "Person Easy Medium Hard 3rd" in reader.text.replace("Owl ", "")
    assert "Fox (Medium) and Owl (Medium)" in table(game).tap("deal").text
    reader.tap("level:1:expert").tap("seat:2", value="greedy").tap("deal")
    assert "Fox (Hard) and Owl (Greedy)" in reader.text
    again = table(game, stored=reader.stored).tap("new")
    assert "Owl Greedy" in again.text
    assert again.tap("deal").host.state.dealt.seats == ("", "expert", "greedy")


def test_a_linked_games_cards_can_be_dealt_again():
    cards = from_text("kind,name,cost,gives,count\ncoin,big,,7,20\nred,R,1,2,5\n")
    reader = table("kemono", link=links.pack(hanbun.dumps(kemono.Game.new(3, 1, cards=cards))))
    assert reader.tap("new", "same-cards").host.value.cards == cards
    assert reader.tap("new", "deal").host.value.cards != cards
    assert "same-cards" not in reader.tap("new").taps
