"""Kemono Kanjo's advice beside exact backward induction, on short games with made-up boxes."""

from statistics import fmean

from benchmarks.report import report
from tests.kemono import exact

GAMES = {2: 60, 3: 12}


def run() -> None:
    for rounds, games in GAMES.items():
        found = [exact.errors(exact.short_game(rounds, seed)) for seed in range(games)]
        for what, errors in zip(
            ("stated chance is off", "mix loses"), zip(*found, strict=True), strict=True
        ):
            report(f"{games} games of {rounds} rounds: the {what} by", 100 * fmean(errors), "%")
            report("  at worst", 100 * max(errors), "%")
