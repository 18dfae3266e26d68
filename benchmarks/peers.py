"""The engine beside icepool, in the same run."""

import subprocess
import sys
import time
from statistics import median

import icepool

from benchmarks.report import report
from hanbun import hanbunko
from hanbun.hanbunko.cards import COPIES

RUNS = 15


class EvenSplit(icepool.MultisetEvaluator):
    """Its state is every difference that the two shares could have so far."""

    def next_state(self, state, order, outcome, count):
        gaps = state or frozenset([0])
        for _ in range(count):
            gaps = frozenset(abs(gap + sign * outcome) for gap in gaps for sign in (1, -1))
        return gaps

    def final_outcome(self, final_state, order, outcomes, size):
        return 0 in final_state


FIRST_CALLS = {
    "sums": lambda: hanbunko.sum_distribution(5),
    "icepool sums": lambda: icepool.Deck(COPIES).deal(5).sum(),
    "even": lambda: hanbunko.even_split_chance(5),
    "icepool even": lambda: EvenSplit()(icepool.Deck(COPIES).deal(5)).probability(True),
}


def _first_call(name: str) -> float:
    """Milliseconds in a fresh process, with the imports done."""
    return float(subprocess.check_output([sys.executable, "-m", __name__, name]))


def run() -> None:
    assert FIRST_CALLS["even"]() == FIRST_CALLS["icepool even"]()
    for name, least in (("sums", 10), ("even", 3)):
        pairs = [(_first_call(name), _first_call(f"icepool {name}")) for _ in range(RUNS)]
        ours, theirs = map(median, zip(*pairs, strict=True))
        report(f"{name} of 5 cards, first call", ours, "ms")
        report("  icepool", theirs, "ms")
        report("  times faster", theirs / ours, "", least=least)


if __name__ == "__main__":
    start = time.perf_counter()
    FIRST_CALLS[sys.argv[1]]()
    print(1000 * (time.perf_counter() - start))
