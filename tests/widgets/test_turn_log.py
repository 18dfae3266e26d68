"""Correcting an earlier turn, and catching up after missed ones."""

import json
import re

import pytest

import hanbun
from hanbun import hanbunko
from hanbun.games import GAMES
from tests.playouts import finished
from tests.sightings import sightings
from tests.widgets.test_companion import companion, shared_record

# You are second. Right offers you 3 and 4, you draw 2 and 6 and offer the 6, and Left shows 8.
TURNS = ["5", "3", "4", "accept", "2", "6", "6", "doubt", "8", "1"]


def saved_entries(reader):
    return sorted(json.loads(text)["state"]["entries"] for text in reader.stored.values())


def test_the_log_tells_each_turn_with_the_newest_first():
    assert (
        "2 You offered 6. Left doubted, and found 2, 3 and 4. "
        "1 Right showed 5, and offered 3 and 4. You accepted."
    ) in companion().tap(*TURNS, "fix").text


def test_a_corrected_turn_is_followed_by_the_later_ones_and_by_the_taps_in_hand():
    reader = companion().tap(*TURNS)
    before = saved_entries(reader)
    assert "Enter turn 1 again. It was: Right showed 5" in reader.tap("fix", "turn:1").text
    assert saved_entries(reader.tap("7", "3", "4")) == before
    right = companion().tap("7", *TURNS[1:])
    assert reader.tap("accept").host.value == right.host.value
    assert reader.tap("2").host.value == right.tap("2").host.value
    assert len(reader.stored) == 1


@pytest.mark.parametrize("game", GAMES)
def test_entering_any_turn_again_as_it_was_changes_nothing(game):
    view = finished(GAMES[game].deal(3, 4), 4).view(1)
    steps = list(sightings(view, entered=False))
    reader = companion(game).tap(*(tap for *_, taps in steps for tap in taps))
    end = reader.host.value
    for turn in (1, 4, view.table.settled):
        reader.tap("fix", f"turn:{turn}")
        reader.tap(*(t for old, _, taps in steps if old.table.settled == turn - 1 for t in taps))
        assert (reader.host.state.correcting, reader.host.value) == (None, end)


@pytest.mark.parametrize(
    ("taps", "cause"),
    [
        (["5", "3", "2", "accept"], "turn 2 can't have gone.*hidden share"),
        (["5", "3", "4", "doubt", "0"], "turn 2 can't.*would fall to Right, and not to you"),
    ],
)
def test_a_later_turn_that_no_longer_fits_says_why_and_nothing_is_lost(taps, cause):
    def corrected():
        return companion().tap(*TURNS, "fix", "turn:1", *taps)

    reader, whole = corrected(), companion().tap(*TURNS).host.value
    assert re.search(cause, reader.text)
    assert reader.tap("cancel").host.value == whole
    reader = corrected().tap("keep")
    assert reader.host.value == companion().tap(*taps).host.value
    assert TURNS in saved_entries(reader)


def test_undo_within_a_correction_stops_at_the_start_of_its_turn():
    reader = companion().tap(*TURNS, "fix", "turn:2", "7")
    assert "undo" not in reader.tap("undo").taps
    assert {"fix", "missed", "menu"}.isdisjoint(reader.taps)


def test_after_missed_turns_the_verdict_is_on_the_turn_now_being_played():
    stale = companion().tap("11", "0", "1")
    assert "certainly guilty" in stale.wait().text
    view = stale.tap("missed", "2", "7").host.value
    assert (view.table.turn.known, view.table.turn.offer, view.to_move) == ((2,), (7,), 1)
    assert str(hanbunko.advise(view)) in stale.wait().text
    assert "certainly" not in stale.text
    assert "Deck ≤71" in stale.text


def test_missed_turns_take_another_elder_and_carried_cards():
    reader = companion().tap("5", "missed", "elder:2", "carried", "3", "6", "carried", "6")
    turn = reader.host.value.table.turn
    assert (turn.elder, turn.younger, turn.carried, turn.offer) == (2, 0, (3, 6), (6,))
    assert "younger:1" in companion().tap("missed", "elder:2").taps


def test_a_game_with_missed_turns_takes_any_final_scores_and_is_shared_with_its_gap():
    reader = companion().tap(*TURNS, "missed", "elder:2", "crosswise", "4")
    assert not reader.host.value.winners
    assert "by cards" not in reader.taps
    assert "You won, with 101 points" in reader.tap(*"1018745").text
    shared = hanbun.loads(shared_record(reader.tap("menu")))
    assert (shared.table.missed, shared.scores) == (True, (45, 101, 87))


def test_near_the_end_the_advice_is_less_sure_of_a_lead_after_missed_turns():
    def chance(missed):
        position = f"position elder 0; younger 1; deck 16; points1 40; missed {missed}"
        record = f"hanbun 1\ngame: hanbunko\nplayers: 3\nseat: 1\n{position}\nshow 2\noffer 7"
        return hanbunko.advise(hanbun.loads(record)).choices[0].win

    assert chance("yes") < 0.9 < chance("no")


def test_missed_auctions_ask_only_for_what_lies_on_the_table():
    reader = companion("kemono").tap(*"3141212", "missed")
    assert {"coin-pile", "blue-pile"}.isdisjoint(reader.taps)
    reader.tap("round:3", "hand0:remove:5", "purse0:open", "key:3", "apply")
    table = reader.host.value.table
    assert (table.round.number, len(table.hands[0]), table.scores) == (2, 5, (3, 0, 0))
    assert table.coins_left == 20
