from itertools import product

from hanbun.hanbunko import balanced
from hanbun.hanbunko.rules import PLAYERS
from hanbun.hanbunko.solver import store
from hanbun.hanbunko.solver.model import Model
from hanbun.hanbunko.solver.solve import solve

ROUNDS = 800

for players, one_more in product(PLAYERS, (False, True)):
    model, path = Model(players, one_more), balanced.path(players, one_more)
    path.write_bytes(store.table(model, solve(model, ROUNDS)))
    figures = balanced.strategy(players, one_more).figures
    print(f"{path.name}: {path.stat().st_size // 1000} kB, {figures}", flush=True)
