"""Who plays whom, and the playing of many games."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from random import Random
from typing import TYPE_CHECKING, TypeVar

from hanbun.core import checks
from hanbun.core.position import AnyGame, AnyPosition, AnyView, view_of
from hanbun.errors import HanbunError, IllegalMoveError, SetupError
from hanbun.games import GAMES
from hanbun.simulation.entrants import Entrant, Maker, check_portable, maker_of
from hanbun.simulation.results import Report, Result, Row, Tally, told_apart

if TYPE_CHECKING:  # it would bring threads and logging into the browser
    from concurrent.futures import Executor, Future

T = TypeVar("T")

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
    """Who plays what. Each game is known by its number, and everyone moves a seat on each time.

    From a `start`, the seats aren't alike, so the bots stay in theirs.
    """

    game: str
    bots: tuple[Maker, ...]
    seed: int | str
    rules: object
    cards: object
    start: AnyView | None

    def __init__(
        self,
        game: str,
        bots: Sequence[Entrant],
        seed: int | str = 0,
        rules: object = None,
        cards: object = None,
        start: AnyPosition | None = None,
    ) -> None:
        """Refuse a wrong table, seed or bot here, and not inside a worker."""
        if not GAMES[checks.one_of(game, GAMES, "game")].cards and cards is not None:
            raise SetupError("takes-no-cards")
        self.game, self.seed, self.rules, self.cards = game, seed, rules, cards
        checks.generator(seed)
        self.start = None if start is None else self._checked_start(start, len(bots))
        first = self._dealt(len(bots), f"{seed} 0")
        self.bots = tuple(maker_of(entrant, first.view(first.to_move or 0)) for entrant in bots)
        self.names = told_apart([maker.name for maker in self.bots])

    def _checked_start(self, start: AnyPosition, bots: int) -> AnyView:
        view = view_of(start, self.game, "start")
        if view.over:
            raise IllegalMoveError("over")
        if bots != view.players:
            raise SetupError("a-bot-a-seat", players=view.players, bots=bots)
        sets = GAMES[self.game].cards
        own_cards = sets.of_view(view) if sets else None
        if self.rules not in (None, view.table.rules) or self.cards not in (None, own_cards):
            raise SetupError("view-says-it", names="rules, cards")
        return view

    def _dealt(self, players: int, seed: str) -> AnyGame:
        spec = GAMES[self.game]
        if not self.start:
            return spec.deal(players, seed, self.rules, self.cards)
        game: AnyGame | None = None
        if spec.adviser:
            game = spec.adviser.imagine(self.start, Random(seed))
        if not game:
            raise SetupError("nothing-to-deal")
        return game

    def seat_of_first(self, number: int) -> int:
        """Where the first bot sits in this game."""
        return 0 if self.start else number % len(self.bots)

    def _seated(self, number: int, seat: int) -> int:
        """Which of the bots has this seat in this game."""
        return (seat - self.seat_of_first(number)) % len(self.bots)

    def positions(self, number: int) -> Iterator[AnyGame]:
        """One game, from the deal to the end."""
        seed, seats = f"{self.seed} {number}", range(len(self.bots))
        bots = [self.bots[self._seated(number, s)](f"{seed} {s}") for s in seats]
        yield (game := self._dealt(len(seats), seed))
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
        winners, turned = end.winners, self.seat_of_first(number)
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
    start: AnyPosition | None = None,
    executor: Executor | None = None,
    progress: Callable[[int], object] | None = None,
    per_game: bool = False,
) -> Report:
    """Play many games between bots, with the seats rotated after each.

    Args:
        game: The game's name, which is that of its package.
        bots: One for each player: a style's name, a function from a view to a move, or a function
            from a seed to such a function.
        games: How many to play, up to 10,000,000.
        seed: One seed deals the same cards, whoever plays.
        rules: The game's `Rules`. The default is the usual ones.
        cards: A `CardSet`, for a game that has them. The default is the made-up one.
        start: A view to play on from, or a game as the seat to move sees it. What that seat can't
            see is dealt afresh for each game, and the bots stay in their seats, in order.
        executor: A `concurrent.futures` executor to share the games out to.
        progress: Is called with the number of games done so far.
        per_game: Whether to keep a row for each game and seat, for up to 200,000 games.

    Returns:
        A report of the wins and points, by bot and by seat.

    Raises:
        SetupError: If an argument is wrong, or a bot can't be sent to the executor's processes.
        IllegalMoveError: If a bot chooses an illegal move, or `start` is over.
    """
    match = Match(game, checks.items_of(bots, "bots"), seed, rules, cards, start)
    games = checks.number_in(games, range(1, MAX_GAMES + 1), "games")
    if checks.one_of(per_game, (False, True), "per_game") and games > MAX_LISTED_GAMES:
        raise SetupError("too-many-rows", limit=MAX_LISTED_GAMES)
    if executor:
        check_portable(match.bots, executor)
    total, play = match.nothing(), partial(match.played, listed=per_game)
    rows: list[Row] = []
    for result, listed in in_chunks(play, games, executor):
        total += result
        rows += listed
        if progress:
            progress(total.games)
    return Report(total.bots, total.seats, total.turns, match.names, rows if per_game else None)


def in_chunks(play: Callable[[range], T], games: int, executor: Executor | None) -> Iterator[T]:
    """What `play` makes of each run of game numbers, in order."""
    chunks = (range(start, min(start + CHUNK, games)) for start in range(0, games, CHUNK))
    return _shared_out(play, chunks, executor) if executor else map(play, chunks)


def _shared_out(
    play: Callable[[range], T], chunks: Iterator[range], executor: Executor
) -> Iterator[T]:
    waiting: deque[Future[T]] = deque()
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
