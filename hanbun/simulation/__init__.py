"""Plays many games between bots. A seed gives the same result however the work is shared out."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

from hanbun.core import checks
from hanbun.core.position import AnyGame
from hanbun.errors import HanbunError, SetupError
from hanbun.games import GAMES
from hanbun.simulation.entrants import Entrant, Maker, check_portable, maker_of
from hanbun.simulation.results import Report, Result, Row, Tally, interval, told_apart

if TYPE_CHECKING:  # it would bring threads and logging into the browser
    from concurrent.futures import Executor, Future

__all__ = ["Match", "Report", "Result", "Tally", "interval", "simulate"]

MAX_GAMES = 10_000_000
# With a row for each game and seat, which take memory.
MAX_LISTED_GAMES = 200_000
CHUNK = 8
# Chunks in flight at once, which is all that memory grows with.
WINDOW = 256

# Some games' result, and their rows if those are wanted.
Played = tuple[Result, list[Row]]


@dataclass(init=False)
class Match:
    """Who plays what. Each game is known by its number, and everyone moves a seat on each time."""

    game: str
    bots: tuple[Maker, ...]
    seed: int | str
    rules: object
    cards: object

    def __init__(
        self,
        game: str,
        bots: Sequence[Entrant],
        seed: int | str = 0,
        rules: object = None,
        cards: object = None,
    ) -> None:
        """Refuse a wrong table, seed or bot here, and not inside a worker."""
        if not GAMES[checks.one_of(game, GAMES, "game")].cards and cards is not None:
            raise SetupError("takes-no-cards")
        self.game, self.seed, self.rules, self.cards = game, seed, rules, cards
        first = GAMES[game].deal(len(bots), seed, rules, cards)
        self.bots = tuple(maker_of(entrant, first.view(first.to_move or 0)) for entrant in bots)
        self.names = told_apart([maker.name for maker in self.bots])

    def _seated(self, number: int, seat: int) -> int:
        """Which of the bots has this seat in this game."""
        return (seat - number) % len(self.bots)

    def positions(self, number: int) -> Iterator[AnyGame]:
        """One game, from the deal to the end."""
        seed, seats = f"{self.seed} {number}", range(len(self.bots))
        bots = [self.bots[self._seated(number, s)](f"{seed} {s}") for s in seats]
        yield (game := GAMES[self.game].deal(len(seats), seed, self.rules, self.cards))
        while (seat := game.to_move) is not None:
            move = bots[seat](game.view(seat))
            try:
                game = game.play(move)
            except HanbunError as error:
                name = self.names[self._seated(number, seat)]
                error.add_note(f"The bot {name} chose {checks.quoted(move)} in game {number}.")
                raise
            yield game

    def nothing(self) -> Result:
        return Result((Tally(),) * len(self.bots), (Tally(),) * len(self.bots))

    def result(self, number: int, end: AnyGame) -> Result:
        winners, turned = end.winners, number % len(self.bots)
        seats = tuple(
            Tally(1, (seat in winners) / len(winners), points)
            for seat, points in enumerate(end.scores)
        )
        return Result(seats[turned:] + seats[:turned], seats, end.table.settled)

    def play(self, numbers: range) -> Result:
        return sum(map(self._one, numbers), self.nothing())

    def _one(self, number: int) -> Result:
        return self.result(number, deque(self.positions(number), maxlen=1)[0])

    def played(self, numbers: range, listed: bool) -> Played:
        results = {number: self._one(number) for number in numbers}
        rows = [row for game in results.items() for row in self._rows(*game)] if listed else []
        return sum(results.values(), self.nothing()), rows

    def _rows(self, number: int, result: Result) -> Iterator[Row]:
        for seat, tally in enumerate(result.seats):
            yield {
                "game": number,
                "seat": seat,
                "bot": self.names[self._seated(number, seat)],
                "points": tally.points,
                "won": tally.won,
                "turns": result.turns,
            }


def simulate(
    game: str,
    bots: Sequence[Entrant],
    games: int = 1000,
    *,
    seed: int | str = 0,
    rules: object = None,
    cards: object = None,
    executor: Executor | None = None,
    progress: Callable[[int], object] | None = None,
    per_game: bool = False,
) -> Report:
    """Play `games` games with the seats rotated. `progress` is told how many are done so far.

    A bot is a style's name, a function from a view to a move, or a function from a seed to one.
    """
    match = Match(game, checks.items_of(bots, "bots"), seed, rules, cards)
    games = checks.number_in(games, range(1, MAX_GAMES + 1), "games")
    if checks.one_of(per_game, (False, True), "per_game") and games > MAX_LISTED_GAMES:
        raise SetupError("too-many-rows", limit=MAX_LISTED_GAMES)
    if executor:
        check_portable(match.bots, executor)
    total, play = match.nothing(), partial(match.played, listed=per_game)
    rows: list[Row] = []
    chunks = (range(start, min(start + CHUNK, games)) for start in range(0, games, CHUNK))
    for result, listed in _shared_out(play, chunks, executor) if executor else map(play, chunks):
        total += result
        rows += listed
        if progress:
            progress(total.games)
    return Report(total.bots, total.seats, total.turns, match.names, rows if per_game else None)


def _shared_out(
    play: Callable[[range], Played], chunks: Iterator[range], executor: Executor
) -> Iterator[Played]:
    waiting: deque[Future[Played]] = deque()
    try:
        for chunk in chunks:
            waiting.append(executor.submit(play, chunk))
            if len(waiting) == WINDOW:
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()
    finally:
        for future in waiting:
            future.cancel()
