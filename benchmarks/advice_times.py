"""Times advice with the engine alone, so that the published site can run this file too."""

import time

from hanbun.simulation import GAMES, Match

LIMITS = {"hanbunko": 50, "kemono": 200}
BOTS = {
    "hanbunko": ("balanced", "balanced", "suspicious", "greedy", "random"),
    "kemono": ("honest", "random", "greedy", "suspicious"),
}


def milliseconds(game, games=3):
    """For every decision of a few games at each table size."""
    package, taken = GAMES[game], []
    for players in package.rules.PLAYERS:
        for number in range(games):
            for position in Match(game, BOTS[game][:players]).positions(number):
                if not position.over:
                    view, start = position.view(position.to_move), time.perf_counter()
                    package.advise(view)
                    taken.append(1000 * (time.perf_counter() - start))
    return taken
