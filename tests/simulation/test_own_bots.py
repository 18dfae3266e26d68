"""Bots that an analyst writes, and the report on them."""

import subprocess
import sys
import threading
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from functools import partial
from random import Random

import pandas
import pytest

import hanbun
from hanbun import hanbunko, kemono


def first_move(view):
    return view.legal_moves()[0]


def insists(position):
    assert isinstance(position, kemono.View)
    return first_move(position)


class Seeded:
    def __init__(self, s):
        self.chance = Random(s)

    def __call__(self, v):
        return first_move(v)


def against_greedy(bot, games=4, **options):
    return hanbun.simulate("kemono", ["greedy", bot], games, **options)


@pytest.mark.parametrize(
    "bot",
    [first_move, insists, lambda v: str(first_move(v)), Seeded, Seeded(1), lambda _: first_move],
)
def test_every_way_to_write_one_bot_gives_one_result(bot):
    assert against_greedy(bot) == against_greedy(lambda seed: first_move)


def test_a_bot_may_ignore_its_view_or_hand_it_on():
    assert against_greedy(lambda _: "pass").bots[1].points == 0
    advised = hanbun.simulate(
        "hanbunko", [lambda v: hanbunko.advise(v).choices[0].move, "random", "random"], 1
    )
    assert advised.bots[0].won == 1


def test_a_function_of_a_view_is_given_only_real_turns():
    seen = []
    against_greedy(lambda view: seen.append(view) or "pass", games=1)
    assert [view.table.round.number for view in seen] == list(range(8))


@pytest.mark.parametrize(
    "bot",
    [
        lambda view: {}["mine"],
        lambda seed: {}["mine"],
        lambda v: v.hand and {}["mine"],
        lambda s: Random(s) and {}["mine"],
        lambda s: lambda v: {}["mine"],
    ],
)
def test_a_bots_own_exception_comes_through(bot):
    with pytest.raises(KeyError, match="mine"):
        against_greedy(bot)


@pytest.mark.parametrize(
    ("bot", "cause"),
    [
        (lambda: "pass", "must take one argument"),
        (lambda view, chance: "pass", "must take one argument"),
        (lambda seed: None, "must return a bot, not None"),
        (lambda view: None, "(?s)None can't be read as a move.*<lambda> chose None in game 0"),
        (lambda view: "bid 9", "(?s)lacks 9.*<lambda> chose 'bid 9'"),
        (7, "'bot' must be one of"),
    ],
)
def test_a_wrong_bot_is_refused_with_its_cause(bot, cause):
    with pytest.raises(hanbun.HanbunError, match=cause):
        against_greedy(bot)


@pytest.mark.slow
def test_functions_with_no_file_behind_them_reach_fresh_processes():
    cell = """
import hanbun, multiprocessing, concurrent.futures as futures
PLACE = 0
def mine(view): return view.legal_moves()[PLACE]
run = lambda **how: hanbun.simulate("kemono", [mine, lambda v: "pass"], 20, per_game=True, **how)
with futures.ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
    print(run(executor=pool) == run())
"""
    assert subprocess.check_output([sys.executable, "-c", cell], text=True) == "True\n"


def test_a_bot_that_cannot_be_copied_needs_threads():
    lock = threading.Lock()

    def locked(view):
        with lock:
            return first_move(view)

    with ProcessPoolExecutor(1) as pool, pytest.raises(hanbun.SetupError, match=r"locked.*lock"):
        against_greedy(locked, executor=pool)
    with ThreadPoolExecutor(2) as pool:
        assert against_greedy(locked, executor=pool) == against_greedy(first_move)


def test_the_rows_add_up_to_the_report():
    bots = ["honest", first_move, "honest"]
    report = hanbun.simulate("kemono", bots, 20, per_game=True)
    rows = pandas.DataFrame(report.per_game)
    assert list(rows.game) == [game for game in range(20) for _ in bots]
    assert report.names == ("honest[0]", "first_move", "honest[2]")
    for key, tallies in (("bot", report.bots), ("seat", report.seats)):
        sums = rows.groupby(key, sort=False)[["points", "won"]].sum()
        assert list(sums.points) == [tally.points for tally in tallies]
        assert list(sums.won) == pytest.approx([tally.won for tally in tallies])
    assert rows.turns.sum() == 3 * report.turns
    assert against_greedy("honest").per_game is None
    with pytest.raises(hanbun.SetupError, match="limit is 200000"):
        against_greedy("honest", games=200_001, per_game=True)


def test_a_report_counts_its_wins_in_games():
    report = against_greedy(lambda view: "pass", games=30)
    assert repr(report) == "<report games=30: greedy 100.0%, <lambda> 0.0%>"
    assert repr(report + report) == "<report games=60: greedy 100.0%, <lambda> 0.0%>"
    assert repr(report.bots[1]) == "<tally games=30 won=0.0 points=0>"
    assert str(report).splitlines()[3].split()[:4] == ["greedy", "30", "100.0%", "89%–100%"]
    assert report.to_frame().loc["greedy", "won"] == 30
    bars = report.plot().data[0]
    assert (bars.x, bars.y) == (("greedy", "&lt;lambda&gt;"), (1, 0))
    assert bars.error_y.array[1] == report.bots[1].interval[1]
    assert against_greedy(partial(kemono.bot, "honest")).names[1] == "bot('honest')"


def test_a_frame_of_tallies_counts_whole_games():
    report = hanbun.simulate("hanbunko", ["honest", "greedy", "random"], 10, seed=1)
    assert pandas.DataFrame(report.bots)["won"].sum() == pytest.approx(10)
