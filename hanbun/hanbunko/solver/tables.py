"""Solves one game, and writes its table where the advice will look for it."""

from pathlib import Path
from tempfile import TemporaryDirectory

from rich.console import Console
from rich.progress import Progress

from hanbun.hanbunko.ai import balanced
from hanbun.hanbunko.rules import Rules
from hanbun.hanbunko.solver import store
from hanbun.hanbunko.solver.model import Model
from hanbun.hanbunko.solver.solve import solve

ROUNDS = 800


def write_table(players: int, rules: Rules, progress: bool) -> None:
    path, console = balanced.path(players, rules), Console(stderr=True)
    shown = progress and (console.is_terminal or console.is_jupyter)
    path.parent.mkdir(parents=True, exist_ok=True)
    # Made first, so that a folder that can't be written to costs no wait.
    with (
        TemporaryDirectory(dir=path.parent) as scratch,
        Progress(console=console, transient=True, disable=not shown) as bar,
    ):
        task = bar.add_task(f"Solving for {players} players", total=ROUNDS)
        model = Model(players, balanced.as_solved(rules))
        table = store.table(model, solve(model, ROUNDS, lambda: bar.advance(task)))
        # Another process sees the whole table or none of it.
        Path(scratch, path.name).write_bytes(table)
        Path(scratch, path.name).replace(path)
