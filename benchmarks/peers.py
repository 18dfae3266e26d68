"""The engine beside icepool and OpenSpiel, in the same run."""

import subprocess
import sys
import time
from random import Random
from statistics import median

import icepool

from benchmarks.report import report
from hanbun import hanbunko, kemono
from hanbun.hanbunko.cards import COPIES

RUNS = 15
GAMES = 1000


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


def _kemono(chance: Random) -> None:
    for seed in range(GAMES):
        game = kemono.Game.new(3, seed)
        while not game.over:
            game = game.play(chance.choice(game.legal_moves()))


def _goofspiel(chance: Random) -> None:
    import pyspiel

    game = pyspiel.load_game("goofspiel", {"num_cards": 8, "players": 3})
    for _ in range(GAMES):
        state = game.new_initial_state()
        while not state.is_terminal():
            if state.is_chance_node():
                state.apply_action(chance.choice(state.chance_outcomes())[0])
            else:
                state.apply_actions([chance.choice(state.legal_actions(p)) for p in range(3)])


def _rate(play) -> float:
    start = time.perf_counter()
    play(Random(1))
    return GAMES / (time.perf_counter() - start)


def run() -> None:
    assert FIRST_CALLS["even"]() == FIRST_CALLS["icepool even"]()
    for name, least in (("sums", 10), ("even", 3)):
        pairs = [(_first_call(name), _first_call(f"icepool {name}")) for _ in range(RUNS)]
        ours, theirs = map(median, zip(*pairs, strict=True))
        report(f"{name} of 5 cards, first call", ours, "ms")
        report("  icepool", theirs, "ms")
        report("  times faster", theirs / ours, "", least=least)
    pairs = [(_rate(_kemono), _rate(_goofspiel)) for _ in range(RUNS)]
    # The best run of each, since other work on the machine only ever slows one down.
    ours, theirs = map(max, zip(*pairs, strict=True))
    report("random three-player Kemono Kanjo games", ours, "/s")
    report("  OpenSpiel's Goofspiel", theirs, "/s")
    report("  share of its rate", ours / theirs, "", least=0.1)


if __name__ == "__main__":
    start = time.perf_counter()
    FIRST_CALLS[sys.argv[1]]()
    print(1000 * (time.perf_counter() - start))
