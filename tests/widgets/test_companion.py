import base64
import json
import re
from dataclasses import replace
from itertools import count
from pathlib import Path
from random import Random

import pytest

import hanbun
from hanbun.games import GAMES
from hanbun.records import links
from hanbun.widgets.panels.companion.panel import CompanionPanel
from hanbun.wording import LANGUAGES
from tests.playouts import finished
from tests.widgets.panels import UIS
from tests.widgets.reader import Reader

FORMATS = Path(__file__).parents[1] / "data" / "formats"
OWN_CARDS = {"cards:1": (FORMATS / "cards-1.csv").read_text(encoding="utf-8")}


def companion(game="hanbunko", stored=None, language="en", **opening):
    return Reader(
        CompanionPanel(UIS[game], language), stored, address="http://table/en/", **opening
    )


def shared_record(reader):
    return links.unpack(re.search(r"#(record=[^\"]+)", reader.frame["html"])[1])


def test_a_quick_question_takes_three_taps():
    chance = hanbun.hanbunko.doubt_odds([3, 4], known=[5]).guilty
    assert f"{float(chance):.1%} guilty" in companion().tap("5", "3", "4").wait().text


def test_the_elder_sees_every_split_and_what_one_more_would_do():
    reader = companion().tap("5", "1", "2", "accept", "4", "6")
    assert reader.frame["html"].count('<li class="hb-split') == 14
    assert "One More raises your safe share" in reader.wait().text
    assert "2 4 6 12→6" in reader.text


def test_the_last_seat_is_warned_that_accepting_ends_the_game():
    reader = companion().tap("menu", "seat:2", "new", "fix", "elder:1", "younger:2")
    reader.tap("deck", value="15").tap("apply", "5", "3", "4")
    assert "ends the game, scoring you 0" in reader.text


def test_hiding_leaves_nothing_that_depends_on_the_hand():
    shown = [
        companion().tap("5", "1", "accept", *drawn, "hide").frame["html"]
        for drawn in ("888", "234")
    ]
    assert shown[0] == shown[1]


@pytest.mark.parametrize(("game", "taps"), [("hanbunko", "534"), ("kemono", [*"3141212", "bid"])])
def test_counts_only_gives_no_odds(game, taps):
    reader = companion(game).tap(*taps).wait()
    assert "%" in reader.text
    assert "%" not in reader.tap("menu", "counts:True", "back").wait().text


def test_the_advice_knows_who_has_passed():
    reader = companion("kemono").tap("menu", "players:2", "new", *"3141212", "pass")
    assert "Nobody can bid against you" in reader.wait().text


@pytest.mark.parametrize(
    ("game", "taps", "headline"),
    [
        ("hanbunko", ["5", "2", "3", "doubt", "8"], "Right had to halve"),
        ("kemono", [*"3141212", "pass", "bid 4", "pass"], "You bid 4 and won 2 points"),
    ],
)
def test_a_turns_outcome_is_said_once_and_first(game, taps, headline):
    reader = companion(game).tap(*taps)
    assert reader.text.count(headline) == 1
    assert re.search("<li>([^<]*)", reader.frame["html"])[1].startswith(headline)


def test_fix_drops_the_story_that_it_overrules():
    reader = companion().tap("5", "3", "4", "accept")
    assert "You accepted" in reader.text
    text = reader.tap("fix", "elder:0", "apply").text
    assert ("You accepted" in text, "set by hand" in text) == (False, True)


def test_a_late_joiner_names_the_elder_and_the_younger_follows():
    reader = companion()
    assert "Held by Left Offered to Right" in reader.tap("fix", "elder:2", "apply").text


def test_any_step_can_be_undone_and_redone():
    reader, taps = companion(), ["5", "one more", "3", "doubt", "6", "6", "2", "crosswise"]
    seen = [reader.tap(tap).text for tap in taps]
    reader.tap(*["undo"] * len(taps))
    assert [reader.tap("redo").text for _ in taps] == seen
    assert "redo" not in reader.tap("undo", "4").taps


def test_an_impossible_entry_says_why_and_how_to_fix_it():
    reader = companion().tap("11", "11", "11", "11", "doubt", "11")
    before = reader.frame["state"]
    assert re.search("all 4 of them have been seen.*Undo or Fix", reader.tap("11").refusal)
    assert reader.frame["state"] == before


def test_an_older_tab_follows_the_game_and_so_does_its_reload():
    first = companion().tap("5", "3")
    old_state, second = first.frame["state"], companion(stored=first.stored)
    assert second.text == first.text
    second.tap("4")
    assert first.catch_up().frame["overtaken"]
    assert first.text == second.text == companion(stored=first.stored, state=old_state).text
    assert "overtaken" not in second.catch_up().frame
    assert first.tap("undo").text == second.catch_up().text
    assert len(first.stored) == 1


def test_two_tabs_that_part_ways_in_the_same_moment_keep_both_games():
    first = companion().tap("5", "3")
    second = companion(stored=first.stored).tap("4")
    first.tap("6").catch_up()
    entries = sorted(json.loads(text)["state"]["entries"] for text in second.stored.values())
    assert entries == [["5", "3", "4"], ["5", "3", "6"]]


def test_a_tab_on_an_earlier_game_says_so_and_leads_to_the_latest(monkeypatch):
    monkeypatch.setattr("hanbun.widgets.runtime.state_json.milliseconds", count(0, 1000).__next__)
    first = companion().tap("5", "3")
    second = companion(stored=first.stored).tap("menu", "new", "8")
    assert "isn't your latest game" in first.catch_up().text
    assert first.tap("newest").text == second.text


def test_a_game_that_storage_had_no_room_for_is_not_taken_back():
    reader = companion().tap("5")
    stored = dict(reader.stored)
    reader.tap("3").send({"kind": "stored", "stored": stored})
    assert reader.host.state.game.entries == ("5", "3")


def test_a_tap_reads_no_saved_game(monkeypatch):
    [(key, text)] = companion().tap("5", "3").stored.items()
    reader = companion(stored={f"{key}{number}": text + " " * number for number in range(50)})
    monkeypatch.setattr("hanbun.widgets.panels.companion.saved_game.newest_first", None)
    assert reader.tap("4", "undo").host.state.game.entries == ("5", "3")


def test_the_screen_is_kept_awake_only_during_a_game():
    reader = companion()
    assert "data-awake" not in reader.frame["html"]
    assert "data-awake" in reader.tap("5").frame["html"]


@pytest.mark.parametrize(
    ("name", "refusal"),
    [
        ("left", "Right: another player is already called left."),
        ("あなた", "Right: another player is already called あなた."),
        ("a\u202eb", "Right: A name is plain text"),
    ],
)
def test_a_name_that_cannot_be_used_is_pointed_out(name, refusal):
    reader = companion().tap("menu").tap("name:2", value=name)
    assert 'maxlength="20"' in reader.frame["html"]
    assert reader.tap("new").refusal.startswith(refusal)


def test_a_reload_leaves_one_stored_copy_and_a_new_game_keeps_the_old():
    stored = {}
    state = companion(stored=stored).tap("5").frame["state"]
    reader = companion(stored=stored, state=state).tap("3")
    assert len(stored) == 1
    assert "Saved games (2)" in reader.tap("menu", "new", "8", "menu").text
    reader.tap(next(tap for tap in reader.taps if tap.startswith("open:")))
    assert reader.host.state.game.entries == ("5", "3")


@pytest.mark.parametrize(
    "text", ["{", '{"version": 9}', '{"version": 1, "state": {"header": "x"}}']
)
def test_unreadable_saved_data_is_kept_and_offered(text):
    reader = companion(stored={"table:hanbunko:a:b": text})
    assert "can't be read" in reader.text
    assert base64.b64encode(text.encode()).decode() in reader.tap("5", "menu").frame["html"]
    assert reader.stored["table:hanbunko:a:b"] == text


@pytest.mark.parametrize(("game", "shows"), [("hanbunko", "Kept by Aki"), ("kemono", "Blue 5+")])
def test_a_version_1_saved_game_still_opens(game, shows):
    stored = json.loads((FORMATS / "table-1.json").read_text(encoding="utf-8"))
    assert shows in companion(game, stored).text


def test_a_link_holds_a_hand_only_when_asked_to_and_then_warns():
    reader = companion().tap("5", "1", "accept", "2", "4", "6", "menu")
    assert "draw" not in shared_record(reader)
    assert "reveals hidden cards" not in reader.text
    assert "draw 2 4 6" in shared_record(reader.tap("private:True"))
    assert "reveals hidden cards" in reader.text


@pytest.mark.parametrize("game", GAMES)
def test_a_seats_record_opens_from_a_link(game):
    record = (FORMATS / f"record-1-{game}-seat.txt").read_text(encoding="utf-8")
    reader = companion(game, link=links.pack(record)).tap("menu")
    reader.tap(*{"private:True"} & set(reader.taps))
    assert shared_record(reader) == record


@pytest.mark.parametrize("game", GAMES)
def test_a_finished_game_offers_its_review_and_a_rematch_at_the_same_table(game):
    end = finished(GAMES[game].deal(4, 1), 1).view(2)
    reader = companion(game, link=links.pack(hanbun.dumps(end, ["Aki", "Ben", "", "Dai"])))
    assert "#record" not in reader.frame["html"]
    page, link = reader.visit("review")
    assert (page, hanbun.loads(links.unpack(link))) == ("records", end)
    table = reader.tap("menu").host.state.setup
    assert "data-awake" not in reader.tap("back").frame["html"]
    assert reader.tap("rematch").host.state.game.entries == ()
    assert reader.tap("menu").host.state.setup == replace(table, seat=table.seat - 1)
    scores = "Aki {}, Ben {}, You {}, Dai {}".format(*end.scores)
    assert f"Finished after {end.table.settled} turns: {scores}" in reader.text


def test_a_saved_game_has_its_date(monkeypatch):
    monkeypatch.setattr("hanbun.widgets.runtime.state_json.milliseconds", lambda: 1_700_000_000_000)
    assert 'datetime="2023-11-14T22:13Z"' in companion().tap("5", "menu").frame["html"]


def test_a_link_to_another_game_changes_nothing():
    record = (FORMATS / "record-1-kemono-seat.txt").read_text(encoding="utf-8")
    assert "Records page" in companion(link=links.pack(record)).refusal


def test_a_name_is_text():
    reader = companion().tap("menu").tap("name:2", value='<i>"{x}').tap("new", "5")
    assert "<i>" not in reader.frame["html"]
    assert 'Held by <i>"{x}' in reader.text
    assert 'name: <i>"{x}' in shared_record(reader.tap("menu"))


@pytest.mark.parametrize("taps", [[], ["3"]])
def test_a_smaller_card_set_leaves_a_longer_saved_game_whole(taps):
    reader = companion("kemono").tap("menu", "rounds:4", "new", *taps)
    small = "kind,name,cost,gives,count\ncoin,gold,,1,9\nred,R,1,1,4\n"
    again = companion("kemono", {**reader.stored, "cards:1": small})
    assert again.text == reader.text
    assert "from 1 to 3" in again.tap("menu", "new").refusal


def test_an_owners_cards_take_one_tap_each():
    assert "blue =サーバル" in companion("kemono", dict(OWN_CARDS)).taps


@pytest.mark.slow
@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize(
    ("game", "stored"), [("hanbunko", {}), ("kemono", {}), ("kemono", OWN_CARDS)]
)
def test_any_taps_leave_a_game_that_a_reload_brings_back(game, stored, language):
    chance = Random(f"{game} {language}")
    reader = companion(game, dict(stored), language)
    for _ in range(700):
        leaving = [tap for tap in reader.taps if tap in ("back", "apply", "amend", "keep")]
        rare = chance.random() < 0.15
        likely = leaving or [
            tap for tap in reader.taps if tap not in ("menu", "fix", "undo", "missed")
        ]
        names = reader.taps if rare or (leaving and chance.random() < 0.6) else likely
        reader.tap(chance.choice(names), value=chance.choice(["", "2", "１２", "x; deck 3"]))
    assert (
        companion(game, reader.stored, state=reader.frame["state"]).host.state.game.entries
        == reader.host.state.game.entries
    )
