"""What the first release offered keeps working, with the same results."""

import json
import runpy
import subprocess
import sys
from pathlib import Path

import pytest

from hanbun.site import notebooks
from hanbun.widgets import Book
from tests import released

RELEASED = json.loads((Path(__file__).parent / "data/released.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("name", RELEASED["observations"])
def test_results_and_reprs_are_unchanged(name):
    assert repr(released.OBSERVATIONS[name]()) == RELEASED["observations"][name]


def test_parameters_are_only_ever_added_at_the_end():
    today = released.parameters()
    kept = {name: today[name][: len(old)] for name, old in RELEASED["parameters"].items()}
    assert kept == RELEASED["parameters"]


@pytest.mark.parametrize("game", RELEASED["lessons"])
def test_every_lesson_is_still_there(game):
    for name in RELEASED["lessons"][game].split():
        assert repr(Book(game).lesson(name)) == f"<hanbun panel {game}-lesson-{name}>"


def test_every_page_is_still_there():
    pages = {page.with_suffix("").as_posix() for page in notebooks.pages(notebooks.shipped())}
    assert set(RELEASED["pages"]) <= pages


def test_a_game_is_an_attribute_of_the_package_without_its_own_import():
    script = "import hanbun; print(hanbun.kemono.Rules(), hanbun.hanbunko.Game.__name__)"
    printed = subprocess.check_output([sys.executable, "-c", script], text=True)
    assert printed == "Rules(ties='next', rounds=None) Game\n"


@pytest.mark.parametrize("module", ["hanbun", "hanbun.studies", "hanbun.hanbunko.solver"])
def test_a_module_still_runs_as_a_command(module, monkeypatch):
    # Running them takes minutes, so stop where the work would begin.
    monkeypatch.setattr("hanbun.core.processes.run_command", lambda command: 42)
    monkeypatch.setattr("sys.argv", [module, "lab"])
    with pytest.raises(SystemExit, match="42"):
        runpy.run_module(module, run_name="__main__")
