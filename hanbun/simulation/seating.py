"""A full table from as few bots as someone cares to name."""

from collections.abc import Sequence

from hanbun.core import checks
from hanbun.errors import SetupError
from hanbun.games import GAMES

USUAL_PLAYERS = 3


def filled(game: str, bots: Sequence[str], players: int | None) -> list[str]:
    """The last bot takes the seats that are left."""
    if players is None:
        players = len(bots) if len(bots) > 1 else USUAL_PLAYERS
    players = checks.number_in(players, GAMES[game].players, "players")
    if len(bots) > players:
        raise SetupError("too-many-bots", bots=len(bots), players=players)
    return [*bots, *list(bots[-1:]) * (players - len(bots))]
