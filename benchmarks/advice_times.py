"""Times advice with the engine alone, so that the published site can run this file too."""

import time

from hanbun.core.work import finish
from hanbun.games import GAMES
from hanbun.simulation import Match

LIMITS = {"hanbunko": 50, "kemono": 200}
BOTS = {
    "hanbunko": ("balanced", "balanced", "suspicious", "greedy", "random"),
    "kemono": ("honest", "random", "greedy", "suspicious"),
}


def milliseconds(game, games=3):
    """For every decision of a few games at each table size."""
    spec, taken = GAMES[game], []
    for players in spec.players:
        for number in range(games):
            for position in Match(game, BOTS[game][:players]).positions(number):
                if not position.over:
                    view, start = position.view(position.to_move), time.perf_counter()
                    finish(spec.adviser.advising(view))
                    taken.append(1000 * (time.perf_counter() - start))
    return taken
