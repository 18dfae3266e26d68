"""A site's variant is solved once, or the publisher is told why not."""

import sys

import pytest

from hanbun import cli, hanbunko
from hanbun.hanbunko.spec import SPEC
from hanbun.site.settings import read_settings, settings_for
from hanbun.site.settings_file import Choices
from hanbun.site.solving import solve_for

pytestmark = pytest.mark.usefixtures("empty_cache")

SMALL = ["hand_size=3", "copies=1x10,2x10"]


def solved(*switches):
    said = []
    return solve_for(settings_for(["hanbunko", "kemono"], switches, None), said.append), said


def test_the_usual_numbers_need_nothing():
    assert solved("one_more=no", "one_more_limit=7", "ties=nobody") == ({}, [])


def test_a_variant_is_solved_once_for_each_number_of_players():
    files, said = solved(*SMALL)
    assert (len(said), sum(name.endswith(".bin") for name in files)) == (3, 3)
    assert solved(*SMALL) == (files, [])


def test_without_the_solver_the_site_has_no_advice_and_the_publisher_is_told(monkeypatch):
    monkeypatch.setitem(sys.modules, "hanbun.hanbunko.solver.tables", None)
    files, said = solved(*SMALL)
    assert not files
    assert "but no advice. solve() needs the extra hanbun[solver]" in said[-1]


@pytest.mark.parametrize("copies", ["{ 1 = 20, 7 = 8 }", '"1x20 7x8"', '"７×８、1x20"'])
def test_a_settings_file_gives_the_numbers(tmp_path, copies):
    file = tmp_path / "hanbun.toml"
    file.write_text(f"[switches]\none_more_limit = 15\ncopies = {copies}", encoding="utf-8")
    chosen = read_settings(file, Choices(), lambda *_: None).for_panels.switches
    assert hanbunko.Rules(**chosen) == hanbunko.Rules(one_more_limit=15, copies={1: 20, 7: 8})


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("hand_size = 6", "switches.hand_size: The size of a hand must be a whole number from 3"),
        ("copies = { 1 = 5 }", "switches.copies: The size of the deck must be"),
        ("copies = { one = 50 }", "'onex50' can't be read"),
    ],
)
def test_a_settings_file_with_unplayable_numbers_is_refused(tmp_path, line, cause):
    (file := tmp_path / "mine.toml").write_text(f"[switches]\n{line}")
    with pytest.raises(SystemExit, match=cause):
        cli.main(["publish", str(tmp_path / "site"), f"--settings={file}"])


@pytest.mark.parametrize(("bot", "solves"), [("honest", False), ("balanced", True)])
def test_the_simulate_command_solves_only_for_bots_that_need_it(capsys, bot, solves):
    switches = [f"--switch={text}" for text in SMALL]
    cli.main(["simulate", "hanbunko", f"--bots={bot}", "--games=3", "--workers=1", *switches])
    assert bot in capsys.readouterr().out
    assert SPEC.is_solved(3, hanbunko.Rules(hand_size=3, copies={1: 10, 2: 10})) == solves
