"""How true and how narrow the score estimates are, and what they cost."""

from collections.abc import Iterator
from dataclasses import dataclass
from statistics import fmean
from time import process_time

from benchmarks.report import p95, report
from hanbun import hanbunko
from hanbun.hanbunko.cards import DECK
from hanbun.hanbunko.rules import PLAYERS

STYLES = ("random", "honest", "greedy", "suspicious", "balanced")
GAMES = 100
# Late is the last third of the deck.
LATE = len(DECK) // 3


@dataclass(frozen=True)
class Guess:
    error: float
    inside: bool
    width: int
    late: bool


def guesses(styles: list[str], seed: int, taken: list[float]) -> Iterator[Guess]:
    """One seat's estimate of each pile that it doesn't know, after every turn of a game."""
    game = hanbunko.Game.new(len(styles), seed)
    bots = [hanbunko.bot(style, f"{seed} {seat}") for seat, style in enumerate(styles)]
    while game.to_move is not None:
        before, game = game, game.play(bots[game.to_move](game.view(game.to_move)))
        if game.over or game.table.settled == before.table.settled:
            continue
        view, start = game.view(seed % game.players), process_time()
        estimates = hanbunko.score_estimates(view)
        taken.append(1000 * (process_time() - start))
        for seat, (guess, truth) in enumerate(zip(estimates, game.scores, strict=True)):
            if view.known_score(seat)[1]:
                inside, late = guess.low <= truth <= guess.high, game.table.deck <= LATE
                yield Guess(guess.mean - truth, inside, guess.high - guess.low, late)


def _table(style: str, players: int, seed: int) -> list[str]:
    if style != "mixed":
        return [style] * players
    return [STYLES[(seed // players + seat) % len(STYLES)] for seat in range(players)]


def run() -> None:
    taken: list[float] = []
    for style in (*STYLES, "mixed"):
        for players in PLAYERS:
            tables = ((_table(style, players, seed), seed) for seed in range(GAMES))
            every = [guess for table, seed in tables for guess in guesses(table, seed, taken)]
            late = [guess for guess in every if guess.late]
            bias = [fmean(guess.error for guess in some) for some in (every, late)]
            inside = [fmean(guess.inside for guess in some) for some in (every, late)]
            width = fmean(guess.width for guess in late)
            met = max(map(abs, bias)) <= 2 and min(inside) >= 0.7 and width <= 20
            print(
                f"  {style:<11}{players} players  bias {bias[0]:+.1f} (late {bias[1]:+.1f})"
                f"  inside {inside[0]:.0%} (late {inside[1]:.0%})  late width {width:4.1f}"
                f"  {'met' if met else 'MISSED'}: 2, 70%, 20",
                flush=True,
            )
    report("the first estimate after a turn, mean", fmean(taken), "ms")
    report("the first estimate after a turn, p95", p95(taken), "ms")
