import csv
import json
from concurrent.futures import ProcessPoolExecutor
from itertools import pairwise
from random import Random

import pytest

import hanbun
from hanbun import cli, hanbunko, kemono
from hanbun.kemono.card_file import write
from hanbun.kemono.card_set import stand_in
from hanbun.simulation import Match
from hanbun.simulation.estimates import Ratio

ONE_MORE = {"usual": hanbunko.Rules(), "without": hanbunko.Rules(one_more=False)}
BOTS = ["thumb", "greedy", "random"]
RICH = kemono.CardSet.of(
    card._replace(points=30) if card.name == "gold" else card for card in stand_in().every
)


@pytest.fixture(scope="module")
def compared():
    return hanbun.compare("hanbunko", BOTS, ONE_MORE, 12, seed=4)


def test_a_variant_plays_the_games_that_simulate_plays(compared):
    for name, rules in ONE_MORE.items():
        report = hanbun.simulate("hanbunko", BOTS, 12, seed=4, rules=rules)
        assert compared.value(name, "seat 2").value == pytest.approx(report.seats[2].share)
        assert compared.value(name, "bot greedy").value == pytest.approx(report.bots[1].share)
        assert compared.value(name, "length").value == report.turns / 12


def test_the_measures_are_those_of_a_count_by_hand(compared):
    cheats = offers = doubts = margins = comebacks = 0
    for number in range(12):
        games = list(Match("hanbunko", BOTS, 4, ONE_MORE["without"]).positions(number))
        for before, after in pairwise(games):
            if hand := before.view(before.to_move).hand:
                offers, cheats = offers + 1, cheats + (2 * sum(after.moves[-1].cards) > sum(hand))
        end = games[-1]
        doubts += sum(str(move) == "doubt" for move in end.moves)
        margins += max(end.scores) - sorted(end.scores)[-2]
        half = games[2 * -(-end.table.settled // 2)].scores  # a turn is two moves here
        comebacks += all(half[seat] < max(half) for seat in end.winners)
    found = [
        compared.value("without", m).value for m in ("cheats", "doubts", "margin", "comebacks")
    ]
    assert found == pytest.approx([cheats / offers, doubts / offers, margins / 12, comebacks / 12])
    assert compared.value("without", "one_more").value == 0
    assert compared.difference("without", "one_more").is_clear


def test_the_same_variant_differs_by_nothing_but_few_games_prove_nothing():
    twice = hanbun.compare("kemono", ["random"] * 2, dict.fromkeys("ab", kemono.Rules()), 10)
    for measure in twice.measures:
        difference = twice.difference("b", measure)
        assert difference.low < difference.value == 0 < difference.high


def test_careless_play_costs_a_good_bot_and_not_a_random_one():
    def skill(bot):
        variants = {"usual": kemono.Rules(), "short": kemono.Rules(rounds=1)}
        return hanbun.compare("kemono", [bot, "honest"], variants, 100).value("usual", "skill")

    assert skill("honest").low > 0
    assert not skill("random").is_clear


def test_a_card_set_is_a_variant_alone_or_with_rules():
    variants = {"usual": stand_in(), "rich": RICH, "short": (kemono.Rules(rounds=3), RICH)}
    found = hanbun.compare("kemono", ["greedy"] * 2, variants, 4, skill=False)
    assert found.difference("short", "length").value == -5
    assert found.value("rich", "unwon").value == 1  # copies of a bot without chance void each other
    assert found.value("rich", "voids").value > 0.5
    assert "skill" not in found.measures


def test_what_never_had_a_chance_has_no_figure():
    def trusting(view):
        return view.legal_moves()[0]

    found = hanbun.compare("hanbunko", [trusting] * 3, ONE_MORE, 2, skill=False)
    assert found.value("usual", "caught") is found.difference("without", "caught") is None
    assert "–" in str(found)
    assert found.to_frame().loc["usual", "caught"].isna().all()
    assert found.plot().data
    assert not found.plot(measure="caught").data[0].y


@pytest.mark.parametrize("deals", [20, 200])
def test_intervals_hold_the_truth_95_times_in_100(deals):
    """In made-up games, whose turns go together: each deal has a rate of its own."""
    chance, trials = Random(deals), 400

    def deal():
        turns, rate = chance.randint(2, 8), chance.uniform(0.1, 0.5)
        draws = [chance.random() for _ in range(turns)]
        return [(sum(draw < rate + more for draw in draws), turns) for more in (0, 0.1)]

    values = differences = 0
    for _ in range(trials):
        base, variant = map(Ratio, zip(*(deal() for _ in range(deals)), strict=True))
        value, difference = base.estimate(0, 1), variant.less(base)
        values += value.low <= 0.3 <= value.high
        differences += difference.low <= 0.1 <= difference.high
    assert 0.92 < values / trials < 0.99
    assert 0.92 < differences / trials < 0.99
    assert difference.margin < value.margin  # which is what the same deals are for


def test_it_prints_plots_and_gives_a_frame(compared):
    difference, calls = (compared.difference("without", m) for m in ("length", "one_more"))
    assert f"* −{-calls.value:.1%} ±{100 * calls.margin:.1f}" in str(compared)
    assert "手番の数" in str(compared.in_language("ja"))
    assert compared.to_frame().loc[("without", "length"), "difference_low"] == difference.low
    [trace] = compared.plot().data
    assert trace.x[0] == compared.difference("without", "seat 0").value
    assert compared.plot(measure="length").data[0].y[1] == compared.value("without", "length").value


def test_a_name_stays_text():
    found = hanbun.compare("kemono", ["random"] * 2, dict.fromkeys(["<b>", "<i>"], stand_in()), 2)
    assert "<i>" not in found._repr_html_() + found.plot().data[0].name


def test_workers_change_nothing_and_take_a_lambda():
    bots, done = [lambda view: view.legal_moves()[0], "random"], []
    variants = {"usual": stand_in(), "rich": RICH}
    with ProcessPoolExecutor(2) as pool:
        shared = hanbun.compare("kemono", bots, variants, 10, executor=pool, progress=done.append)
    assert shared.rows == hanbun.compare("kemono", bots, variants, 10).rows
    assert done == [8, 10]


@pytest.mark.parametrize(
    ("variants", "games", "cause"),
    [
        (list(ONE_MORE.values()), 5, "a dict from a name"),
        ({"alone": hanbunko.Rules()}, 5, "2 to 12"),
        ({**ONE_MORE, "other": kemono.Rules()}, 5, "variant 'other' must be this game's Rules"),
        ({**ONE_MORE, "cards": (None, RICH)}, 5, "card"),
        (ONE_MORE, 1, "from 2 to 50000"),
    ],
)
def test_a_wrong_argument_is_named(variants, games, cause):
    with pytest.raises(hanbun.SetupError, match=cause):
        hanbun.compare("hanbunko", BOTS, variants, games)


def test_a_wrong_name_lists_the_right_ones(compared):
    with pytest.raises(hanbun.SetupError, match="'length'"):
        compared.value("usual", "turns")


def test_the_command_compares_switches_and_card_files(tmp_path, capsys):
    def run(form):
        versus = ["--versus", "rounds=3", f"cards={tmp_path / 'rich.csv'}", "--versus", "rounds=4"]
        common = ["--bots=random", "--games=6", "--workers=1", "--switch=ties=nobody"]
        cli.main(["simulate", "kemono", *common, *versus, f"--format={form}"])
        return capsys.readouterr().out

    (tmp_path / "rich.csv").write_text(write(RICH.every), encoding="utf-8")
    rows = json.loads(run("json"))
    variants = {
        "usual": kemono.Rules("nobody"),
        "rich": (kemono.Rules("nobody", 3), RICH),
        "four": kemono.Rules("nobody", 4),
    }
    expected = hanbun.compare("kemono", ["random"] * 3, variants, 6, seed="0").rows
    assert [row["value"] for row in rows] == [round(row["value"], 4) for row in expected]
    assert [float(row["low"]) for row in csv.DictReader(run("csv").splitlines())] == [
        row["low"] for row in rows
    ]
    assert "Difference from ties=nobody" in run("table")
