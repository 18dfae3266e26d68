"""Telling a stretch of play as one seat saw it."""

from hanbun.core.position import AnyView
from hanbun.games import GAMES
from hanbun.wording import Phrase


def told(before: AnyView, after: AnyView) -> list[Phrase]:
    """What a seat saw happen between two of its views."""
    tell, phrases = GAMES[before.game_name].teaching.tell, []
    for event in after.history[len(before.history) :]:
        view = before.after(event)
        phrases += tell(before, event, view)
        before = view
    return phrases


def outcome(before: AnyView, after: AnyView) -> AnyView:
    """`after`, but stopped short of the next deal, while a turn's result is on the table."""
    opener, view = GAMES[before.game_name].teaching.opener, before
    for event in after.history[len(before.history) :]:
        if isinstance(event, opener) and view.table.settled > before.table.settled:
            break
        view = view.after(event)
    return view
