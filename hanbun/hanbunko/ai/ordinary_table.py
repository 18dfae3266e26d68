"""What the advice does at an ordinary table, for Tips to set beside the balanced strategy."""

from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import pairwise
from pathlib import Path

from hanbun.core.counting import without
from hanbun.hanbunko.ai import thumb
from hanbun.hanbunko.moves import Call, Keep, Move
from hanbun.hanbunko.rules import Rules
from hanbun.hanbunko.view import View

RESULTS_FILE = Path(__file__).with_name("studies.json")
GAMES = 150
SEED = "tips"


def _acts(view: View, move: Move) -> Iterator[tuple[str, bool]]:
    """What the seat had the chance to do with this move, and whether it did."""
    turn = view.table.turn
    if isinstance(move, Keep):
        offer = without(view.hand, move.cards)
        yield "cheats", view.rules.is_guilty(sum(move.cards), sum(offer), turn.one_more)
        yield "calls", turn.one_more
    elif move is not Call.ONE_MORE:
        doubts = move is Call.DOUBT
        yield "doubts", doubts
        yield "doubts-caught" if thumb.was_caught(view) else "doubts-others", doubts
        yield "thumb-doubts", thumb.follow(view)[1] is Call.DOUBT


def counted(players: int, one_more: bool, games: int) -> dict[str, list[int]]:
    """For each act of an expert's: the times that it was done, and the chances to do it."""
    from hanbun.studies import ordinary_match  # which would bring simulation into every page

    match = ordinary_match("hanbunko", "expert", players, SEED, Rules(one_more=one_more))
    counts = Counter[tuple[str, bool]]()
    for number in range(games):
        seat = number % players
        for game, after in pairwise(match.positions(number)):
            if game.to_move == seat:
                counts.update(_acts(game.view(seat), after.moves[-1]))
    acts = sorted({act for act, _ in counts})
    return {act: [counts[act, True], counts[act, True] + counts[act, False]] for act in acts}


def _key(players: int) -> str:
    return f"hanbunko {players} ordinary"


def study(players: int) -> tuple[str, object]:
    """To be stored. A test knows a stale study by its "first" game."""
    return _key(players), {
        part: [counted(players, one_more, games) for one_more in (False, True)]
        for part, games in (("first", 1), ("all", GAMES))
    }


def stored(players: int, one_more: bool, part: str = "all") -> Mapping[str, list[int]]:
    from hanbun.studies import stored_results

    return dict(stored_results(RESULTS_FILE)[_key(players)][part][one_more])


def rates(players: int, one_more: bool) -> dict[str, float]:
    return {act: done / chances for act, (done, chances) in stored(players, one_more).items()}
