"""What `solve` costs, each in a new process with an empty cache."""

import os
import subprocess
import sys
from tempfile import TemporaryDirectory

from benchmarks.report import report

SOLVE = """
import resource, time
from hanbun.hanbunko import Rules, solve
solution = solve(Rules({changes}), {players})
peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
print(time.process_time(), peak / 1000, solution.file.stat().st_size / 1e6, solution.regret)
"""
# The last is the largest that `solve` takes.
VARIANTS = {"hand_size=3": 3, "one_more_limit=8": 3, "hand_size=5": 5}


def run() -> None:
    for changes, players in VARIANTS.items():
        with TemporaryDirectory() as cache:
            command = [sys.executable, "-c", SOLVE.format(changes=changes, players=players)]
            environment = os.environ | {"XDG_CACHE_HOME": cache, "OMP_NUM_THREADS": "1"}
            seconds, memory, size, regret = subprocess.check_output(
                command, env=environment
            ).split()
        name, most = f"{changes}, {players} players", 60 if "limit" in changes else None
        report(f"{name}: CPU time", float(seconds), "s", most)
        report(f"{name}: peak memory", float(memory), "MB")
        report(f"{name}: file", float(size), "MB")
        report(f"{name}: regret", float(regret), "", most=0.01)
