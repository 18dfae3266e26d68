"""How hard each level is: simple players each take on two of its bots, with the seats rotated."""

from statistics import mean

from hanbun import simulate
from hanbun.games import GAMES

# Styles beat each other in circles, so no one challenger can rank the levels.
CHALLENGERS = ("random", "honest", "greedy", "thumb")
GAMES_EACH = {"easy": 120, "medium": 120, "hard": 120}


def run() -> None:
    for game, spec in GAMES.items():
        for level, style in spec.levels.items():
            shares = {
                name: simulate(game, [name, style, style], GAMES_EACH[level], seed=1).bots[0].share
                for name in CHALLENGERS
            }
            each = "  ".join(f"{name} {share:.0%}" for name, share in shares.items())
            print(f"  {game:<9}{level:<7}{each}  mean {mean(shares.values()):.0%}", flush=True)
