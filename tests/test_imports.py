"""What is loaded, and what is declared. The import linter holds the layers."""

import ast
import re
import subprocess
import sys
import tomllib
from graphlib import TopologicalSorter
from importlib.metadata import packages_distributions
from pathlib import Path

import grimp
import pytest

import hanbun
from hanbun.games import GAMES

PACKAGE = Path(hanbun.__file__).parent
ENGINE = """
import hanbun
for name, spec in hanbun.games.GAMES.items():
    game = hanbun.loads(hanbun.dumps(spec.deal(3, 1)))
    game.play(spec.bot("expert", 1)(game.view(0)))
    hanbun.simulate(name, ["random"] * 3, 1)
hanbun.hanbunko.doubt_odds([3, 4], known=[3]), hanbun.kemono.bid_odds(["2"], [["1"]], 1)
"""
EVERY_PANEL = """
from hanbun.site.browser.panels import Book
from hanbun.teaching.lessons import lessons
from hanbun.widgets.game_ui import ui_of
from hanbun.widgets.panels.strategy.every import strategy_panels
book, ui = Book("{game}"), ui_of("{game}")
panels = [*map(book.lesson, lessons(ui.spec)), *map(book.odds, ui.tools())]
panels += [*map(book.strategy, strategy_panels(ui)), book.switch(ui.spec.switches[0].name)]
panels += [book.contents(), book.quiz(), book.first_game(), book.play(), book.companion()]
[panel.page() for panel in (*panels, book.records(), book.backup())]
"""


def loaded_by(script):
    whole = f"import sys\nbefore = set(sys.modules)\n{script}\nprint(*set(sys.modules) - before)"
    return subprocess.check_output([sys.executable, "-c", whole], text=True).split()


def test_rules_odds_advice_and_records_run_on_the_standard_library_without_threads():
    loaded = loaded_by(ENGINE)
    assert {name.split(".")[0] for name in loaded} - sys.stdlib_module_names == {"hanbun"}
    assert not [name for name in loaded if re.search(r"hanbun\.(widgets|site)|\.ui\b", name)]
    assert not {"multiprocessing", "concurrent.futures"} & set(loaded)


@pytest.mark.parametrize("game", GAMES)
def test_a_games_panels_load_nothing_of_another_game(game):
    packages = {
        name.split(".")[1] for name in loaded_by(EVERY_PANEL.format(game=game)) if "." in name
    }
    assert packages & set(GAMES) == {game}


def test_there_is_no_import_circle_even_inside_functions():
    graph = grimp.build_graph("hanbun", cache_dir=None)
    imports = {name: graph.find_modules_directly_imported_by(name) for name in graph.modules}
    assert len(list(TopologicalSorter(imports).static_order())) > 100


def test_shared_code_names_no_game():
    shared = (path.relative_to(PACKAGE) for path in PACKAGE.rglob("*.py"))
    naming = {
        path.as_posix()
        for path in shared
        if path.parts[0] not in GAMES
        and re.search("|".join(GAMES), (PACKAGE / path).read_text(encoding="utf-8"), re.IGNORECASE)
    }
    assert naming == {"games.py", "__init__.py", "cli.py"}


def test_every_library_that_is_imported_is_declared():
    project = tomllib.loads((PACKAGE.parent / "pyproject.toml").read_text())["project"]
    extras = project["optional-dependencies"]
    wanted = project["dependencies"] + extras["pandas"] + extras["solver"]
    declared = {re.match(r"[\w-]+", line)[0].replace("-", "_") for line in wanted}
    nodes = (n for path in PACKAGE.rglob("*.py") for n in ast.walk(ast.parse(path.read_bytes())))
    imported = set()
    for node in nodes:
        if isinstance(node, ast.Import | ast.ImportFrom):
            imported.add(getattr(node, "module", node.names[0].name).split(".")[0])
    libraries, owners = imported - sys.stdlib_module_names - {"hanbun"}, packages_distributions()
    assert {owners[name][0].replace("-", "_") for name in libraries} - declared == set()
