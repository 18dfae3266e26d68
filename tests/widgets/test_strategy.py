from pathlib import Path

import pytest

import hanbun
from hanbun.games import GAMES
from hanbun.kemono.ai import bargains
from hanbun.widgets import Book
from hanbun.wording import LANGUAGES
from tests.widgets.panels import STRATEGY
from tests.widgets.reader import Reader

CARDS = (Path(__file__).parents[1] / "data/formats/cards-1.csv").read_text()


def panel(game, name, language="en", **opening):
    return Reader(STRATEGY[game][name](language), **opening)


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize(("game", "name"), [(g, name) for g in STRATEGY for name in STRATEGY[g]])
def test_every_answer_follows_the_number_of_players(game, name, language):
    reader, sizes = panel(game, name, language), GAMES[game].players
    assert len({reader.tap(f"players:{size}").text for size in sizes}) == len(sizes)


@pytest.mark.parametrize("name", ["bluffing", "carrying", "seats"])
def test_plotly_accepts_the_charts(name):
    assert Book("hanbunko").strategy(name).figures[0].data


@pytest.mark.slow
def test_a_rerun_can_be_stopped_and_ends_as_a_simulation_does(monkeypatch):
    monkeypatch.setattr("hanbun.widgets.panels.strategy.running.SLICE_SECONDS", 0)
    reader = panel("kemono", "rerun").tap("bot:0", value="random").tap("ties:1", "run")
    assert reader.wait(100).tap("run").frame["later"] is None
    assert 0 < reader.host.state.done < 30
    reloaded = panel("kemono", "rerun", state=reader.frame["state"]).tap("run").wait()
    rules = hanbun.kemono.Rules(ties="nobody")
    expected = hanbun.simulate("kemono", ["random", "greedy", "honest"], 30, rules=rules)
    result = reloaded.host.state.result
    assert (result.bots, result.seats, result.turns) == (
        expected.bots,
        expected.seats,
        expected.turns,
    )
    assert "30 of 30 games" in reloaded.text


def test_a_result_stays_on_show_until_a_changed_plan_has_its_own():
    reader = panel("hanbunko", "rerun").tap("bot:0", value="random").tap("run").wait()
    result = reader.text[reader.text.index("Bot ", reader.text.index("30 of 30")) :]
    assert "30 of 30" in reader.tap("players:3").text
    reader.tap("players:4", "players:5")
    reloaded = panel("hanbunko", "rerun", state=reader.frame["state"])
    assert reloaded.text.endswith(f"30 games with 3 players. {result}")
    assert "last run" not in reloaded.tap("run").wait().text


def test_the_blue_cards_are_studied_afresh_for_an_owners_set(monkeypatch):
    monkeypatch.setattr(bargains, "GAMES", 3)
    reader = panel("kemono", "blue-cards", stored={"cards:1": CARDS})
    assert "made up" not in reader.text
    assert "3 of 3 games" in reader.tap("run").wait().text
    assert "hb-answer" in reader.frame["html"]
