"""Advice serves a variant once it is solved, and never before."""

import math
import subprocess
import sys
from dataclasses import replace
from random import Random

import pytest

import hanbun
from hanbun import hanbunko
from hanbun.hanbunko import Balanced, Cheater, Game, Rules, advise, doubt_odds, situation, solve
from hanbun.hanbunko.ai import balanced
from hanbun.hanbunko.solver import evaluate, store, tables
from hanbun.hanbunko.solver.model import Model
from hanbun.hanbunko.spec import SPEC
from hanbun.wording import LANGUAGES, Words

pytestmark = pytest.mark.usefixtures("empty_cache")

SMALL = Rules(one_more_limit=5, hand_size=3, copies={1: 10, 2: 10, 4: 6, 7: 4})


def offer(rules, players=3):
    return situation(players, known=[2], offer=[1, 4], rules=rules)


@pytest.mark.parametrize("rules", [Rules(one_more_limit=8), Rules(hand_size=5), SMALL])
@pytest.mark.parametrize(
    "ask",
    [
        advise,
        hanbunko.score_estimates,
        hanbunko.bot("balanced"),
        hanbunko.bot("expert"),
        lambda view: advise(view, elder="random"),
        lambda view: doubt_odds(view, elder="balanced"),
        lambda view: doubt_odds([1, 4], known=[2], elder=Balanced(3), rules=view.rules),
        lambda view: hanbun.simulate("hanbunko", ["balanced"] * 3, games=3, rules=view.rules),
    ],
)
def test_what_needs_a_solution_refuses_without_one(rules, ask):
    with pytest.raises(hanbun.UnsolvedError, match="not been solved for 3 players") as refusal:
        ask(offer(rules))
    assert "hanbunko.solve(rules, players=3)" in refusal.value.__notes__[0]


def test_a_limit_that_is_never_reached_needs_no_solution():
    assert advise(offer(Rules(one_more=False, one_more_limit=5))) == advise(
        offer(Rules(one_more=False))
    )


def test_a_solution_serves_its_own_numbers_and_players_alone():
    solve(SMALL, progress=False)
    assert SPEC.is_solved(3, replace(SMALL, signal="drawn", last_hand="scored"))
    assert not SPEC.is_solved(4, SMALL)
    others = {"one_more": False, "one_more_limit": 6, "hand_size": 4, "copies": {1: 10, 2: 10}}
    for name, setting in others.items():
        assert not SPEC.is_solved(3, replace(SMALL, **{name: setting}))


def test_a_solution_has_the_regret_that_it_states():
    solution, model = solve(SMALL, players=4, progress=False), Model(4, SMALL)
    regret = evaluate.mean_regret(model, store.profile_of(model, balanced.strategy(4, SMALL)))
    assert solution.regret == pytest.approx(regret, abs=1e-5)
    assert regret < 0.01
    assert f"regret of {regret:.4f}" in str(solution)


def test_a_solution_is_kept_for_the_next_process(monkeypatch):
    solution = solve(SMALL, progress=False)
    monkeypatch.setattr(tables, "write_table", None)
    assert solve(SMALL) == solution
    view = f"situation(3, known=[2], offer=[1, 4], rules={SMALL})"
    script = f"from hanbun.hanbunko import *; print(advise({view}))"
    printed = subprocess.check_output([sys.executable, "-c", script], text=True)
    assert printed == f"{advise(offer(SMALL))}\n"


def test_a_damaged_solution_is_refused_and_made_again():
    solution = solve(SMALL, progress=False)
    solution.file.write_bytes(solution.file.read_bytes()[:100])
    balanced._strategy.cache_clear()
    with pytest.raises(hanbun.UnsolvedError):
        advise(offer(SMALL))
    assert solve(SMALL, progress=False) == solution


def test_an_interrupted_solve_leaves_nothing(monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(store, "table", interrupt)
    with pytest.raises(KeyboardInterrupt):
        solve(SMALL, progress=False)
    assert not list(balanced.path(3, SMALL).parent.iterdir())


def test_a_terminal_shows_the_progress(monkeypatch, capsys):
    monkeypatch.setenv("FORCE_COLOR", "1")
    monkeypatch.setenv("TERM", "xterm")
    solve(SMALL)
    assert "100%" in capsys.readouterr().err


def test_the_usual_numbers_come_solved():
    assert solve().file.parent == balanced.SHIPPED


def test_a_variant_that_is_too_large_is_refused_at_once():
    with pytest.raises(hanbun.SetupError, match="at most 10 different values, not 11"):
        solve(Rules(hand_size=5, copies=dict.fromkeys(range(11), 6)))


@pytest.mark.parametrize(
    "rules",
    [
        SMALL,
        Rules(hand_size=5, copies={0: 5, 3: 20, 40: 2}, signal="drawn", last_hand="scored"),
        # After One More no share is safe.
        Rules(one_more_limit=1, copies={2: 15, 5: 15}),
        Rules(one_more=False, hand_size=3, copies={6: 20}),
    ],
)
def test_a_solved_variant_is_advised_explained_and_reviewed_to_its_end(rules):
    solve(rules, progress=False)
    for seed in range(3):
        bots = [hanbunko.bot(style, seed) for style in ("expert", "balanced", "random")]
        Random(seed).shuffle(bots)
        game = Game.new(3, seed, rules=rules)
        while not game.over:
            view = game.view(game.to_move)
            advice = advise(view)
            assert {choice.move for choice in advice.choices} == set(view.legal_moves())
            assert all(math.isfinite(choice.worth) for choice in advice.choices)
            assert all(map(Words().say, SPEC.adviser.explain(view, advice)[0].lines))
            assert all(e.low <= e.mean <= e.high for e in hanbunko.score_estimates(view))
            game = game.play(bots[game.to_move](view))
        assert str(hanbun.review(game, 0))


def test_advice_goes_by_the_variants_limit():
    solve(SMALL, progress=False)
    view = situation(3, known=[7], offer=[4, 4, 4], one_more=True, rules=SMALL)
    assert (advise(view).guilty, str(advise(view).choices[0].move)) == (1, "doubt")


@pytest.mark.parametrize("elder", ["random", "balanced", Cheater(0), Cheater(0.3), Balanced(4)])
def test_advice_takes_an_elder_and_names_it(elder):
    view = situation(4, known=[3], offer=[3, 4], one_more=True)
    advice = advise(view, elder=elder)
    assert advice.guilty == pytest.approx(doubt_odds(view, elder=elder).guilty)
    assert "This assumes an elder who" in str(advice)
    assert all(Words(language).say(advice.why) for language in LANGUAGES)


def test_an_offer_that_the_elder_never_makes_is_advised_as_a_slip():
    view = situation(3, known=[11], offer=[0])
    advice = advise(view, elder=Cheater(0))
    assert advice.choices == advise(view, elder="random").choices
    assert "would never make this offer" in str(advice)


def test_the_elder_decides_the_verdict():
    view = situation(3, known=[3], offer=[3, 4])
    verdicts = [str(advise(view, elder=Cheater(rate)).choices[0].move) for rate in (0, 1)]
    assert verdicts == ["accept", "doubt"]


def test_an_elder_is_checked_even_where_it_does_not_count():
    view = situation(3, hand=[1, 2, 3, 4])
    assert advise(view, elder="balanced") == advise(view)
    with pytest.raises(hanbun.SetupError, match="'random', 'balanced'"):
        advise(view, elder="honest")


def test_balanced_by_name_sits_at_the_views_table():
    cards = [3, 4], [3], [], True
    assert doubt_odds(*cards, elder="balanced") == doubt_odds(*cards, elder=Balanced(3))
    view = situation(5, known=[3], offer=[3, 4], rules=Rules(one_more=False))
    assert doubt_odds(view, elder="balanced") == doubt_odds(view, elder=Balanced(5, one_more=False))
