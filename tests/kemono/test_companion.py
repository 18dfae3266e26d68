from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

import hanbun
from hanbun.core.notation import write_fields
from hanbun.kemono import View
from hanbun.kemono.card_set import UNENTERED, stand_in
from hanbun.kemono.cards import Coin
from hanbun.kemono.companion import Companion
from hanbun.kemono.faces import face_of
from tests.playouts import finished, kemono_games, playout, seeds
from tests.sightings import sightings


def summary(view):
    table = view.table
    market = list(map(face_of, table.market))
    return table.hands, table.scores, market, table.phase, table.to_move, table.ending


@given(kemono_games, seeds, st.integers(0, 1), st.booleans())
def test_the_tracker_follows_the_truth_from_what_one_seat_sees(start, seed, seat, entered):
    end, taps = finished(start, seed), Counter()
    cards = start.cards if entered else UNENTERED
    tracker = Companion(View.new(start.players, seat, cards, start.rules))
    for before, after, entries in sightings(end.view(seat), entered):
        for entry in entries:
            tracker = tracker.enter(entry)
        if before.table.phase.name != "BLUE":
            taps[before.table.round.number] += len(entries)
        if len(tracker.view.history) == len(after.history):
            assert summary(tracker.view) == summary(after)
            assert not entered or tracker.view == after
    assert summary(tracker.view) == summary(end)
    assert hanbun.loads(hanbun.dumps(tracker.view)) == tracker.view
    plain = [taps[round_.number] for round_ in end.table.past if not round_.purchases]
    assert start.players != 3 or max(plain, default=0) <= 12


@given(kemono_games, seeds)
def test_setting_the_position_as_it_stands_goes_back_to_the_start_of_the_round(start, seed):
    view = list(playout(start, seed))[-2].view(0)
    fixed = Companion(view).enter(f"position {write_fields(Companion(view).position())}").view
    assert fixed.table.round.dealer == view.table.round.dealer
    assert fixed.table.reds_left == view.table.reds_left + 1
    assert Counter(fixed.unseen(Coin)) == Counter(view.unseen(Coin) + view.table.round.lot)
    assert hanbun.loads(hanbun.dumps(fixed)) == fixed


@pytest.mark.parametrize(
    ("entries", "cause"),
    [
        ("blue B1, blue B1", "No card named B1 is left"),
        ("blue B1, blue B2, red R1, coin gold, bid 1, bid, shows 3+", r"lacks 3\+"),
        ("blue B1, blue B2, red R1, coin gold, buy B1", "costs 1 coin"),
        ("position round 9; coin-pile 0; blue-pile 0", "from 1 to 8"),
        ("position round 2; hand0 1 1; coin-pile 0; blue-pile 0", "one 1 too many"),
        ("position round 2; purse0 3; coin-pile 21; blue-pile 0", "from 0 to 20"),
    ],
)
def test_an_impossible_entry_is_refused_with_its_reason(entries, cause):
    *fine, wrong = entries.split(", ")
    tracker = Companion(View.new(2, 0, stand_in()))
    for entry in fine:
        tracker = tracker.enter(entry)
    with pytest.raises(hanbun.HanbunError, match=cause):
        tracker.enter(wrong)
