import csv
import json
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from itertools import chain

import pytest
from scipy.stats import binomtest

import hanbun
from hanbun import cli, studies
from hanbun.games import GAMES
from hanbun.kemono.ai import bargains
from hanbun.kemono.card_set import stand_in
from hanbun.simulation import interval

BOTS = ["random", "honest", "greedy"]


@pytest.mark.slow
@pytest.mark.parametrize("game", ["hanbunko", "kemono"])
def test_a_seed_gives_one_result_with_any_workers(game):
    alone = hanbun.simulate(game, BOTS, 30, seed=4)
    for executor in (ThreadPoolExecutor(3), ProcessPoolExecutor(2)):
        with executor:
            assert hanbun.simulate(game, BOTS, 30, seed=4, executor=executor) == alone
    assert hanbun.simulate(game, BOTS, 30, seed=5) != alone
    assert sum(tally.share for tally in alone.bots) == pytest.approx(1)


def test_a_bot_takes_each_seat_in_turn_and_keeps_its_own_tally():
    seats = []

    def passer(seed):
        return lambda view: seats.append(view.seat) or "pass"

    result = hanbun.simulate("kemono", ["greedy", passer, "honest"], 3)
    assert list(dict.fromkeys(seats)) == [1, 2, 0]
    assert [tally.points > 0 for tally in result.bots] == [True, False, True]


def test_the_interval_is_wilsons():
    assert interval(0.3, 50) == pytest.approx(
        binomtest(15, 50).proportion_ci(method="wilson"), 1e-4
    )


def test_the_command_gives_the_same_figures_in_every_format(capsys):
    def printed(form):
        cli.main(["simulate", "hanbunko", "--bots=honest,greedy", "--players=3", "--games=9", form])
        return capsys.readouterr().out

    rows = json.loads(printed("--format=json"))
    expected = hanbun.simulate("hanbunko", ["honest", "greedy", "greedy"], 9, seed="0").bots[0]
    assert rows[0]["share"] == round(expected.share, 4)
    as_text = [{name: str(cell) for name, cell in row.items()} for row in rows]
    assert list(csv.DictReader(printed("--format=csv").splitlines())) == as_text
    assert f"{expected.share:.1%}" in printed("--format=table").splitlines()[1]


@pytest.mark.parametrize(
    ("option", "cause"),
    [
        ("--bots=psychic", "'expert'.*psychic"),
        ("--games=0", "from 1 to 10000000"),
        ("--games=10000000000", "from 1 to 10000000"),
        ("--players=9", "number of players"),
        ("--switch=ties=next", "one_more"),
    ],
)
def test_the_command_names_a_wrong_option(option, cause):
    with pytest.raises(SystemExit, match=cause):
        cli.main(["simulate", "hanbunko", option])


@pytest.mark.parametrize(
    "study",
    [study for game in GAMES for study in studies.studies_of(game)],
    ids=lambda study: study.key,
)
def test_a_stored_study_starts_as_the_engine_plays_now(study):
    assert study.match.play(range(1)) == study.stored("first")
    assert study.stored().games == study.plan.games


@pytest.mark.slow
def test_the_stored_bargains_start_as_the_engine_plays_now():
    moves = chain(*(bargains.trial(3, stand_in(), n) for n in range(bargains.FIRST_TRIALS)))
    found = bargains.merged(chain(*moves))
    assert found == bargains.stored(3, "first") != ()
