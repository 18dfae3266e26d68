from statistics import fmean

import pytest

from hanbun import kemono
from hanbun.kemono.moves import Bid
from tests.kemono import exact


@pytest.mark.parametrize("seed", range(4))
def test_a_game_of_one_round_is_worth_what_exact_induction_finds(seed):
    assert exact.errors(exact.short_game(1, seed)) == pytest.approx((0, 0), abs=0.005)


@pytest.mark.parametrize(("rounds", "games"), [(2, 8), pytest.param(3, 1, marks=pytest.mark.slow)])
def test_short_games_are_worth_nearly_what_exact_induction_finds(rounds, games):
    found = [exact.errors(exact.short_game(rounds, seed)) for seed in range(games)]
    stated, lost = map(fmean, zip(*found, strict=True))
    assert stated < 0.05
    assert 0 <= round(lost, 9) < 0.03


@pytest.mark.parametrize("seed", range(1, 4))
def test_a_lot_that_everyone_has_passed_is_never_overpaid(seed):
    game = kemono.Game.new(3, seed).play_all(["pass", "pass"])
    choices = kemono.advise(game.view(2)).choices
    assert str(choices[0].move) == f"bid {game.table.round.minimum}"
    assert choices[0].mix == 1


def test_a_rival_who_always_bids_their_lowest_is_beaten_by_the_next_card_up():
    game = kemono.Game.new(2, seed=1, reds=["R9", "R3", "R4", "R5", "R6", "R1", "R2", "R7", "R8"])
    view = game.play_all(["pass", "bid 1", "bid 2", "pass", "pass", "bid 3", "bid 4"]).view(0)
    five = Bid(view.hand[4])
    takes = [kemono.advise(view, adapt=adapt).prospects[five].takes for adapt in (False, True)]
    assert takes[1] > max(0.6, takes[0] + 0.2)


def test_balanced_rivals_are_named_in_the_sentence():
    view = kemono.Game.new(2, seed=1).view(0)
    assert "balanced" in str(kemono.advise(view, adapt=False))
    assert "balanced" not in str(kemono.advise(view))
