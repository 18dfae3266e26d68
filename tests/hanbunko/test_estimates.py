from statistics import fmean

import pytest

import hanbun
from benchmarks.estimates import guesses
from hanbun import hanbunko
from hanbun.core.counting import mean
from hanbun.hanbunko.spec import SPEC
from hanbun.teaching.review import scores_over_time
from hanbun.widgets.panels.companion.panel import CompanionPanel
from tests.hanbunko.test_companion import entered
from tests.playouts import finished
from tests.widgets.panels import UIS
from tests.widgets.reader import Reader


def estimate(taps, seat=0):
    return hanbunko.score_estimates(entered(taps, seat=2).view)[seat]


def test_a_known_score_is_its_own_range():
    end = finished(hanbunko.Game.new(4, seed=3), 3)
    assert [(g.low, g.mean, g.high) for g in hanbunko.score_estimates(end.view(1))] == [
        (score,) * 3 for score in end.scores
    ]
    deduced = estimate("11, 1, 2, 3, accept")
    assert (deduced.low, deduced.mean, deduced.high) == (11, 11, 11)


def test_cards_that_nobody_followed_get_the_exact_odds_of_a_draw():
    gone = [11, 11, 11, 8, 8, 7, 7, 6, 6, 6, 5, 5]
    position = "position elder 0; younger 1; deck 40; points0 20; unseen0 5; gone "
    guess = estimate(position + " ".join(map(str, gone)))
    exact = hanbunko.sum_distribution(5, gone=gone)
    assert guess.mean == pytest.approx(20 + mean(exact), abs=0.3)
    assert (
        0.8 <= sum(p for total, p in exact.items() if guess.low <= 20 + total <= guess.high) < 0.9
    )


def test_the_same_offer_hides_more_from_an_elder_who_has_been_greedy():
    def hidden(first_turn):
        again = "position elder 0; younger 1; deck 60"
        return estimate(f"{first_turn}, {again}, {first_turn}, {again}, 3, 3, 4, accept").mean

    assert hidden("1, 1, 2, doubt, 5, 6") > hidden("1, 1, 6, doubt, 2, 5") + 2


@pytest.mark.parametrize("style", ["honest", "greedy", "balanced"])
def test_the_range_holds_the_truth_and_is_narrow(style):
    every = [guess for seed in range(8) for guess in guesses([style] * 4, seed, [])]
    assert abs(fmean(guess.error for guess in every)) <= 2
    assert fmean(guess.inside for guess in every) >= 0.7
    assert fmean(guess.width for guess in every if guess.late) <= 20


def test_a_game_is_refused_in_place_of_a_view():
    with pytest.raises(hanbun.HanbunError, match="View"):
        hanbunko.score_estimates(hanbunko.Game.new(3, seed=1))


def test_the_companion_and_the_review_show_the_estimate_and_counts_only_does_not():
    taps = "5, 5, 6, accept"
    view = entered(taps).view
    guess = hanbunko.score_estimates(view)[0]
    reader = Reader(CompanionPanel(UIS["hanbunko"], "en")).tap(*taps.split(", "))
    assert f"Right {guess.low}–{guess.high} ≈{round(guess.mean)}" in reader.text
    assert scores_over_time(SPEC.adviser, [view] * 3)[0] == [0, round(guess.mean)]
    counts = reader.tap("menu", "counts:True", "back").text
    assert "Right 0–22" in counts
    assert "≈" not in counts
