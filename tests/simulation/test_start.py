"""Simulations that play on from a position."""

from concurrent.futures import ProcessPoolExecutor

import pytest

import hanbun
from hanbun import hanbunko, kemono
from hanbun.kemono.card_set import UNENTERED
from hanbun.simulation import Match

OFFER = hanbunko.situation(3, known=[3], offer=[3, 4], scores=[60, 0, 0], deck=12)
LOT = kemono.situation(3, minimum=3, lot=[3, 2], acted=["bid"], purses=[[3, 3, 3], [], []], round=7)


@pytest.mark.parametrize(("view", "leader"), [(OFFER, 0), (LOT, LOT.seat)])
def test_a_position_keeps_its_points_and_the_bots_their_seats(view, leader):
    bots = ["honest", "greedy", "suspicious"]
    report = hanbun.simulate(view.game_name, bots, 20, start=view, per_game=True)
    assert report.seats[leader].share > 0.7
    assert report.bots == report.seats
    assert [row["bot"] for row in report.per_game] == bots * 20


def test_what_is_hidden_is_dealt_afresh_and_what_was_seen_stays():
    game = hanbunko.Game.new(3, seed=7).play("keep 1 5")
    match = Match("hanbunko", ["honest"] * 3, start=game)
    dealt = [next(match.positions(number)) for number in range(20)]
    assert {each.view(1) for each in dealt} == {game.view(1)}
    assert len({each.view(0) for each in dealt}) > 5
    assert len({each.deck for each in dealt}) == 20


def test_a_game_counts_as_the_view_of_the_seat_to_move_with_any_workers():
    game = kemono.Game.new(2, seed=7, rules=kemono.Rules(rounds=3)).play("bid 6")
    with ProcessPoolExecutor(2) as pool:
        shared = hanbun.simulate("kemono", ["random"] * 2, 10, start=game, executor=pool)
    assert shared == hanbun.simulate("kemono", ["random"] * 2, 10, start=game.view(1))
    assert shared.turns == 30


def test_a_position_of_a_box_that_was_never_entered_plays_on_with_the_cards_seen():
    view = kemono.View.new(2, 0, UNENTERED)
    assert hanbun.simulate("kemono", ["random"] * 2, 2, start=view).games == 2


@pytest.mark.parametrize(
    ("bots", "more", "cause"),
    [
        (4, {"start": OFFER}, "3 players, so it needs as many bots, not 4"),
        (3, {"start": LOT}, "start must be a hanbunko.Game or hanbunko.View"),
        (3, {"start": OFFER, "rules": hanbunko.Rules(one_more=False)}, "leave them out"),
        (3, {"start": list(Match("hanbunko", ["random"] * 3).positions(0))[-1]}, "over"),
    ],
)
def test_a_start_that_does_not_fit_is_refused(bots, more, cause):
    with pytest.raises(hanbun.HanbunError, match=cause):
        hanbun.simulate("hanbunko", ["honest"] * bots, 2, **more)
