"""A drill as text: the seat's record, packed as in a link. So it outlasts any change of bots."""

from functools import lru_cache

from hanbun import records
from hanbun.core.position import AnyView, seen_from
from hanbun.errors import RecordError, UnsolvedError
from hanbun.games import GAMES
from hanbun.records import links


def packed(view: AnyView) -> str:
    return links.pack(records.dumps(view))


@lru_cache(maxsize=4)
def unpacked(game: str, drill: str) -> AnyView:
    """A whole game's record is seen from the seat that is to move."""
    position = records.loads(links.unpack(drill))
    if position.game_name != game:
        raise RecordError("drill-of-another-game")
    view = seen_from(position, position.to_move or 0)
    if len(view.legal_moves()) < 2:
        raise RecordError("nothing-to-decide")
    if not GAMES[game].is_solved(view.players, view.table.rules):
        raise UnsolvedError("unsolved", players=view.players)
    return view
