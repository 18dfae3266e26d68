"""What the manual has shown keeps working. Its examples run as tests too."""

import inspect
import subprocess
import sys
from pkgutil import resolve_name

import pytest

from hanbun.site import notebooks
from hanbun.widgets import Book

# Those before the star may be given by position.
PARAMETERS = {
    "dumps": "position names *",
    "loads": "text encoding *",
    "review": "position seat *",
    "simulate": "game bots games * seed rules cards executor progress per_game",
    "hanbunko.Game.new": "players seed * deck rules",
    "hanbunko.Rules": "one_more signal last_hand *",
    "hanbunko.advise": "view * adapt",
    "hanbunko.bot": "name seed *",
    "hanbunko.doubt_odds": "offer known gone one_more elder size *",
    "hanbunko.even_split_chance": "size known gone *",
    "hanbunko.sum_distribution": "size known gone *",
    "kemono.Game.new": "players seed * cards reds blues coins rules",
    "kemono.Rules": "ties rounds *",
    "kemono.advise": "view * adapt",
    "kemono.bid_odds": "hand rivals minimum ties *",
    "kemono.bot": "name seed *",
}
LESSONS = {
    "hanbunko": """setup fresh-hand split accept hand-not-points carried-hand right-doubt
        wrong-doubt safe-split skip skip-twice halving single-card one-more nine under-nine signal
        last-seat-draws last-answer deck-out winner""",
    "kemono": """cards setup lot turn-order bid under-minimum clean-up pass void slip-through buy
        pay-by-count plus plus-minimum last-round""",
}
GAME_PAGES = ("", "-game", "-odds", "-play", "-reference", "-strategy", "-summary", "-table")


@pytest.mark.parametrize("name", PARAMETERS)
def test_a_function_still_takes_its_arguments(name):
    in_order, by_name = (part.split() for part in PARAMETERS[name].split("*"))
    signature = inspect.signature(resolve_name(f"hanbun:{name}"))
    given = signature.bind_partial(*in_order, **{each: each for each in by_name})
    assert given.arguments == {each: each for each in in_order + by_name}


@pytest.mark.parametrize("game", LESSONS)
def test_every_lesson_is_still_there(game):
    for name in LESSONS[game].split():
        assert repr(Book(game).lesson(name)) == f"<hanbun panel {game}-lesson-{name}>"


def test_every_page_is_still_there():
    names = ["index", "records", "kemono-cards", *(g + p for g in LESSONS for p in GAME_PAGES)]
    pages = {page.with_suffix("").as_posix() for page in notebooks.pages(notebooks.shipped())}
    assert {f"{language}/{name}" for language in ("en", "ja") for name in names} <= pages


def test_a_game_is_an_attribute_of_the_package_without_its_own_import():
    script = "import hanbun; print(hanbun.kemono.Rules().ties, hanbun.hanbunko.Game.__name__)"
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "next Game\n"


@pytest.mark.parametrize("module", ["hanbun", "hanbun.studies"])
def test_a_module_runs_as_a_command(module):
    printed = subprocess.check_output([sys.executable, "-m", module, "--help"], text=True)
    assert printed.startswith("usage: ")
