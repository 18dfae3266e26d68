"""What a comparison counts in a finished game of Kemono Kanjo."""

from hanbun.kemono.game import Game
from hanbun.kemono.rules import Fate


def rates(game: Game) -> dict[str, tuple[int, int]]:
    rounds = game.table.past
    return {
        "voids": (sum(Fate.VOID in round_.fates for round_ in rounds), len(rounds)),
        "unwon": (sum(round_.winner is None for round_ in rounds), len(rounds)),
        "purchases": (sum(bool(round_.purchases) for round_ in rounds), len(rounds)),
    }
