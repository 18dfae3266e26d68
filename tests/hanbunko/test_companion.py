from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

import hanbun
from hanbun.core.notation import write_fields
from hanbun.hanbunko import Ending, View
from hanbun.hanbunko.cards import DECK
from hanbun.hanbunko.companion import Companion, Wants
from hanbun.hanbunko.view import score_bounds, turn_start
from tests.playouts import hanbunko_games, playout, seeds
from tests.sightings import sightings


def entered(text, seat=1, tracker=None):
    tracker = tracker or Companion(View.new(3, seat))
    for entry in text.split(", "):
        tracker = tracker.enter(entry)
    return tracker


@given(hanbunko_games, seeds, st.integers(0, 2))
def test_the_tracker_follows_the_truth_from_what_one_seat_sees(start, seed, seat):
    games = list(playout(start, seed))
    truths = {len(game.view(seat).history): game for game in games}
    tracker, taps = Companion(start.view(seat).at_start()), Counter()
    for before, after, entries in sightings(games[-1].view(seat)):
        for entry in entries:
            tracker = tracker.enter(entry)
        if before.table.turn.elder != seat and not before.over:
            taps[before.table.turn.number] += len(entries)
        if game := truths.get(len(after.history)):
            view, true = tracker.latest, game.table
            assert (view.table.turn, view.table.deck) == (true.turn, true.deck)
            assert (view.ending, view.to_move) == (game.ending, game.to_move)
            assert Counter(game.deck[len(DECK) - true.deck :]) <= Counter(view.unseen())
            assert game.over or tracker.unseen() == after.unseen()
            for other, score in enumerate(game.scores):
                least, most = score_bounds(view, other)
                assert least <= score <= most
                assert other != seat or least == most
    assert max(taps.values()) <= 8
    assert (tracker.view.scores, tracker.view.winners) == (games[-1].scores, games[-1].winners)


@given(hanbunko_games, seeds, st.integers(0, 60))
def test_setting_the_position_as_it_stands_changes_no_count(start, seed, moves):
    view = list(playout(start, seed))[:-1][moves % 10 :: 10][-1].view(0)
    fixed = Companion(view).enter(f"position {write_fields(Companion(view).position())}").view
    assert fixed.gone == view.gone
    assert [fixed.known_score(s) for s in range(3)] == [view.known_score(s) for s in range(3)]
    assert (fixed.to_move, fixed.table.turn.younger) == (
        view.table.turn.elder,
        view.table.turn.younger,
    )
    assert hanbun.loads(hanbun.dumps(fixed)) == fixed


def test_a_known_card_that_was_not_offered_needs_no_tap():
    tracker = entered("5, 3, 4, doubt")
    assert tracker.wants is Wants.HIDDEN
    assert tracker.enter("6").view.scores == (5, 7, 0)


def test_a_deduced_card_narrows_a_score():
    assert score_bounds(entered("11, 1, 2, 3, accept").view, 0) == (11, 11)
    assert score_bounds(entered("11, 1, 2, accept").view, 0) == (11, 22)


def test_the_crosswise_cards_override_the_count():
    assert entered("5, 3, crosswise").latest.table.deck == 10
    last_seat = entered("position elder 2; younger 0; deck 40, 5, crosswise")
    assert last_seat.view.ending is Ending.LAST_SEAT_DREW


def test_a_game_that_a_wrong_count_ended_can_be_reopened():
    ended = entered("position elder 2; younger 0; deck 12, 5")
    assert ended.view.over
    assert turn_start(ended.view).deck == 12
    assert not entered("position elder 2; younger 0; deck 20, 5", tracker=ended).view.over


@pytest.mark.parametrize(
    ("entries", "cause"),
    [
        ("11, 11, 11, 11, doubt, 11, 11", "all 4 of them have been seen"),
        ("position elder 0; younger 1; deck 9; gone 0 0 0 0, 5, 3, doubt, 0", "all 4 of them"),
        ("5, 1, 2, 3, 4", "offer is complete"),
        ("5, accept", "must split"),
        ("5, 3, accept, 1, 2, 4, 8", "it lacks 8"),
        ("position elder 1; younger 1; deck 9", "can't also be the younger"),
        ("position elder 0; younger 1; deck 76; gone 3", "places 77 cards"),
        ("position elder 0; younger 3; deck 9", "from 0 to 2"),
    ],
)
def test_an_impossible_entry_is_refused_with_its_reason(entries, cause):
    with pytest.raises(hanbun.HanbunError, match=cause):
        entered(entries)
