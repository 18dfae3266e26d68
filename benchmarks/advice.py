"""How long advice takes, and whether a simulation's memory grows."""

import gc
import subprocess
import sys

from benchmarks import advice_times
from benchmarks.report import p95, report
from hanbun import simulate

LOAD = """
import time
from hanbun.hanbunko.ai.balanced import strategy
from hanbun.hanbunko.rules import USUAL
start = time.perf_counter()
strategy(5, USUAL)
print(1000 * (time.perf_counter() - start))
"""


def _blocks_in_use() -> dict[int, int]:
    """During one simulation. Collecting first empties Python's own free lists, which do fill."""
    blocks = {}

    def progress(done: int) -> None:
        if done in (400, 4000):
            gc.collect()
            blocks[done] = sys.getallocatedblocks()

    simulate("hanbunko", ["honest", "greedy", "random"], 4008, progress=progress)
    return blocks


def run() -> None:
    loading = float(subprocess.check_output([sys.executable, "-c", LOAD]))
    report("the largest table, loaded in a fresh process", loading, "ms", 200)
    for game, limit in advice_times.LIMITS.items():
        taken = advice_times.milliseconds(game)
        report(f"{game} advice, p95 of {len(taken)} positions", p95(taken), "ms", limit)
        report("  the slowest", max(taken), "ms")
    blocks = _blocks_in_use()
    # Keeping anything at all from each game would cost at least one block.
    gained = (blocks[4000] - blocks[400]) / 3600
    report("memory blocks gained a game, from game 400 to 4,000", gained, "", 0.5)
