import sys
from itertools import product

from hanbun.core.processes import run_command
from hanbun.hanbunko.ai import balanced
from hanbun.hanbunko.rules import PLAYERS, Rules
from hanbun.hanbunko.solver.tables import write_table


def solve_every_table() -> None:
    for players, rules in product(PLAYERS, (Rules(one_more=False), Rules())):
        write_table(players, rules, progress=True)
        path, figures = balanced.path(players, rules), balanced.strategy(players, rules).figures
        print(f"{path.name}: {path.stat().st_size // 1000} kB, {figures}", flush=True)


if __name__ == "__main__":
    sys.exit(run_command(solve_every_table))
