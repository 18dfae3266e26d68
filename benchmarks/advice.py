"""How long advice takes, and whether a simulation's memory grows."""

import subprocess
import sys
import tracemalloc

from benchmarks import advice_times
from benchmarks.report import p95, report
from hanbun import simulate

LOAD = """
import time
from hanbun.hanbunko.balanced import strategy
start = time.perf_counter()
strategy(5, True)
print(1000 * (time.perf_counter() - start))
"""


def _peak_kilobytes(games: int) -> float:
    tracemalloc.start()
    simulate("hanbunko", ["honest", "greedy", "suspicious"], games)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1000


def run() -> None:
    loading = float(subprocess.check_output([sys.executable, "-c", LOAD]))
    report("the largest table, loaded in a fresh process", loading, "ms", 200)
    for game, limit in advice_times.LIMITS.items():
        taken = advice_times.milliseconds(game)
        report(f"{game} advice, p95 of {len(taken)} positions", p95(taken), "ms", limit)
        report("  the slowest", max(taken), "ms")
    _peak_kilobytes(300)  # fills the caches
    short = _peak_kilobytes(100)
    report("a simulation's peak memory, 100 games", short, "kB")
    report("a simulation's peak memory, 1000 games", _peak_kilobytes(1000), "kB", round(2 * short))
