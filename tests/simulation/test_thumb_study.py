from random import Random
from statistics import stdev

import pytest

from hanbun.core.advice import Loss
from hanbun.games import GAMES
from hanbun.studies.thumb import PLAYERS, Cost, ThumbStudy, cost_of

STUDIES = [ThumbStudy(game) for game in GAMES]
each_study = pytest.mark.parametrize("study", STUDIES, ids=list(GAMES))


@pytest.mark.slow
@each_study
def test_the_stored_study_starts_as_the_engine_plays_now(study):
    assert study.tallies(PLAYERS) == study.stored_tallies("first")
    assert study.costs(1) == study.stored_costs("first")
    assert {rival: tally.games for rival, tally in study.stored_tallies().items()} == study.rivals


@each_study
def test_five_rules_each_have_a_cost_and_together_hold_their_own(study):
    spec = GAMES[study.game]
    rules = spec.training.rules_of_thumb(spec.deal(PLAYERS, 0).view(0))
    assert len(rules) <= 5
    assert rules.keys() == study.stored_costs().keys()
    for rival, tally in study.stored_tallies().items():
        assert PLAYERS * tally.interval[0] >= (0.9 if rival == study.closest else 1.2)


def test_a_costs_interval_counts_games_and_not_decisions():
    losses = [Random(game).random() for game in range(400)]
    once, thrice = (cost_of([[Loss(lost)] * times for lost in losses]) for times in (1, 3))
    assert once.margin == thrice.margin == pytest.approx(1.96 * stdev(losses) / 20, abs=0.001)
    assert (once.uses, thrice.uses) == (400, 1200)


def test_a_cost_is_in_wins_only_if_the_advice_always_went_by_them():
    by_wins, by_points = Loss(3, chance=0.02), Loss(1)
    assert cost_of([[by_wins], [by_wins]]) == Cost(2, 0.02, 0, in_wins=True)
    assert cost_of([[by_wins, by_points]]) == Cost(2, 2, 0, in_wins=False)
