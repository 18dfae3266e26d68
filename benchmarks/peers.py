"""The engine beside icepool, in the same run."""

import subprocess
import sys
import time
from itertools import combinations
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


def keeps_seven(hand: tuple[int, ...]) -> bool:
    """Both are asked with this one function, so that only their own work differs."""
    shares = (sum(kept) for size in range(1, len(hand)) for kept in combinations(hand, size))
    return any(7 <= kept <= sum(hand) - kept for kept in shares)


def _their_hands() -> icepool.Die:
    return icepool.Deck(dict(COPIES)).deal(4).expand()


FIRST_CALLS = {
    "keep 7": lambda: hanbunko.hands(4).map(keeps_seven)[True],
    "icepool keep 7": lambda: _their_hands().map(keeps_seven, star=False).probability(True),
    "sums": lambda: hanbunko.sum_distribution(5),
    "icepool sums": lambda: icepool.Deck(COPIES).deal(5).sum(),
    "even": lambda: hanbunko.even_split_chance(5),
    "icepool even": lambda: EvenSplit()(icepool.Deck(COPIES).deal(5)).probability(True),
}


def _first_call(name: str) -> float:
    """Milliseconds of CPU in a fresh process, with the imports done."""
    return float(subprocess.check_output([sys.executable, "-m", __name__, name]))


def run() -> None:
    for name in ("even", "keep 7"):
        assert FIRST_CALLS[name]() == FIRST_CALLS[f"icepool {name}"]()
    for name, cards, least in (("sums", 5, 10), ("even", 5, 3), ("keep 7", 4, 1)):
        pairs = [(_first_call(name), _first_call(f"icepool {name}")) for _ in range(RUNS)]
        ours, theirs = map(median, zip(*pairs, strict=True))
        report(f"{name} of {cards} cards, first call", ours, "ms")
        report("  icepool", theirs, "ms")
        report("  times faster", theirs / ours, "", least=least)


if __name__ == "__main__":
    start = time.process_time()
    FIRST_CALLS[sys.argv[1]]()
    print(1000 * (time.process_time() - start))
