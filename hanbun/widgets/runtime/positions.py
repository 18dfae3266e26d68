"""Checks on the game or view that a caller gives a panel to open on."""

from hanbun.core import checks
from hanbun.core.position import AnyPosition, AnyView, BaseGame, BaseView, seen_from


def position_of(given: object, game: str | None = None) -> AnyPosition:
    """A game or view, of the named game if there is a name."""
    if not isinstance(given, BaseGame | BaseView) or game not in (None, given.game_name):
        wanted = f"{game}.Game or {game}.View" if game else "Game or View"
        raise checks.wrong_type(given, wanted, "position")
    return given


def view_of(given: object, game: str) -> AnyView:
    """A whole game is seen from the seat that is to move."""
    position = position_of(given, game)
    return seen_from(position, position.to_move or 0)
