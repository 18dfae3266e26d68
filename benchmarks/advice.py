"""How long advice takes, and whether a simulation's memory grows."""

import subprocess
import sys

from benchmarks import advice_times
from benchmarks.report import p95, report

LOAD = """
import time
from hanbun.hanbunko.balanced import strategy
start = time.perf_counter()
strategy(5, True)
print(1000 * (time.perf_counter() - start))
"""
SIMULATE = """
import sys, psutil, hanbun
sizes = set()
def progress(done):
    sizes.add(round(psutil.Process().memory_info().rss / 1e6, 1))
hanbun.simulate("hanbunko", ["honest", "greedy", "random"], int(sys.argv[1]), progress=progress)
print(max(sizes))
"""


def _printed(script: str, *arguments: str) -> float:
    return float(subprocess.check_output([sys.executable, "-c", script, *arguments]))


def run() -> None:
    loading = _printed(LOAD)
    report("the largest table, loaded in a fresh process", loading, "ms", 200)
    for game, limit in advice_times.LIMITS.items():
        taken = advice_times.milliseconds(game)
        report(f"{game} advice, p95 of {len(taken)} positions", p95(taken), "ms", limit)
        report("  the slowest", max(taken), "ms")
    short, long = (_printed(SIMULATE, games) for games in ("1000", "10000"))
    report("a simulation's peak memory (RSS), 1,000 games", short, "MB")
    report("a simulation's peak memory (RSS), 10,000 games", long, "MB", short + 1)
