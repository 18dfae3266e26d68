import sys
from itertools import product

from hanbun.core.processes import run_command, uninterrupted
from hanbun.hanbunko.ai import balanced
from hanbun.hanbunko.rules import PLAYERS, Rules
from hanbun.hanbunko.solver import store
from hanbun.hanbunko.solver.model import Model
from hanbun.hanbunko.solver.solve import solve

ROUNDS = 800


def solve_every_table() -> None:
    for players, one_more in product(PLAYERS, (False, True)):
        rules = Rules(one_more=one_more)
        model, path = Model(players, rules), balanced.path(players, rules)
        table = store.table(model, solve(model, ROUNDS))
        with uninterrupted():
            path.write_bytes(table)
        figures = balanced.strategy(players, rules).figures
        print(f"{path.name}: {path.stat().st_size // 1000} kB, {figures}", flush=True)


if __name__ == "__main__":
    sys.exit(run_command(solve_every_table))
