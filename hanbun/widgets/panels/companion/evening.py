"""Rematches: the start passes on, and the results add up."""

from dataclasses import replace

from hanbun.core.position import AnyView, leaders
from hanbun.widgets.panels.companion.saved_game import SavedGame
from hanbun.widgets.panels.companion.screen import SavedGames, Screen, stamped
from hanbun.widgets.panels.companion.setup import Setup
from hanbun.widgets.parts.controls import data_table
from hanbun.widgets.runtime.html import Child
from hanbun.wording import Seat, Words


def _around(view: AnyView) -> list[int]:
    """Seats change with the start, so people are told apart by their order from the phone."""
    return [(view.seat + step) % view.players for step in range(view.players)]


def _results(game: SavedGame, view: AnyView) -> tuple[tuple[int, ...], ...]:
    scores = tuple(view.scores[seat] or 0 for seat in _around(view)) if view.winners else ()
    return (*game.earlier, scores)


def rematch(saved_games: SavedGames, game: SavedGame, view: AnyView) -> Screen:
    setup = Setup.of(saved_games.spec, game)
    header = saved_games.header(replace(setup, seat=(setup.seat - 1) % setup.players))
    kept = SavedGame(header, counts_only=game.counts_only, seated=game.seated)
    return Screen(stamped(replace(kept, earlier=_results(game, view))))


def tally(words: Words, game: SavedGame, view: AnyView) -> Child:
    """Each player's wins and points. The first game's result speaks for itself."""
    results = [scores for scores in _results(game, view) if len(scores) == view.players]
    if not game.earlier or not results:
        return None
    rows = (
        (
            words.say(Seat(seat)),
            sum(step in leaders(scores) for scores in results),
            sum(scores[step] for scores in results),
        )
        for step, seat in enumerate(_around(view))
    )
    columns = ("games", "wins", "points")
    head = [words(f"companion.evening.{column}", games=len(results)) for column in columns]
    return data_table(head, rows, "evening")
