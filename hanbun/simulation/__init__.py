"""Plays many games between bots. A seed gives the same result however the work is shared out."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from math import sqrt
from typing import TYPE_CHECKING, Any

from hanbun.core import checks
from hanbun.core.position import AnyGame
from hanbun.errors import SetupError
from hanbun.games import GAMES

if TYPE_CHECKING:  # it would bring threads and logging into the browser
    from concurrent.futures import Executor, Future

MAX_GAMES = 10_000_000
CHUNK = 8
# Chunks in flight at once, which is all that memory grows with.
WINDOW = 256
# A win is shared out in whole numbers, so that totals don't depend on the order of adding.
WHOLE_WIN = 60

Bot = Callable[[Any], object]
# A style's name, or a function from a seed to a bot.
Entrant = str | Callable[[str], Bot]


def interval(share: float, trials: int) -> tuple[float, float]:
    """Wilson's 95% interval for a share."""
    z, n = 1.96, trials
    middle = (share + z**2 / (2 * n)) / (1 + z**2 / n)
    half = z * sqrt(share * (1 - share) / n + z**2 / (4 * n**2)) / (1 + z**2 / n)
    return max(0.0, middle - half), min(1.0, middle + half)


@dataclass(frozen=True)
class Tally:
    games: int = 0
    wins: int = 0
    points: int = 0

    def __add__(self, other: Tally) -> Tally:
        return Tally(self.games + other.games, self.wins + other.wins, self.points + other.points)

    @property
    def share(self) -> float:
        """The share of the wins. A tie is shared out."""
        return self.wins / WHOLE_WIN / self.games

    @property
    def interval(self) -> tuple[float, float]:
        return interval(self.share, self.games)

    @property
    def mean_points(self) -> float:
        return self.points / self.games


@dataclass(frozen=True)
class Result:
    """The same games, counted by bot in the order given, and by seat."""

    bots: tuple[Tally, ...]
    seats: tuple[Tally, ...]
    # The turns or rounds that were settled, in all.
    turns: int = 0

    @property
    def games(self) -> int:
        return self.seats[0].games

    def __add__(self, other: Result) -> Result:
        bots, seats = (
            map(Tally.__add__, self.bots, other.bots),
            map(Tally.__add__, self.seats, other.seats),
        )
        return Result(tuple(bots), tuple(seats), self.turns + other.turns)


@dataclass(frozen=True)
class Match:
    """Who plays what. Each game is known by its number, and everyone moves a seat on each time."""

    game: str
    bots: tuple[Entrant, ...]
    seed: int | str = 0
    rules: object = None
    cards: object = None

    def __post_init__(self) -> None:
        """Refuse a wrong table, seed or bot here, and not inside a worker."""
        if not GAMES[checks.one_of(self.game, GAMES, "game")].cards and self.cards is not None:
            raise SetupError("takes-no-cards")
        self._deal(self.seed)
        for entrant in self.bots:
            self._bot(entrant, "")

    def _deal(self, seed: int | str) -> AnyGame:
        return GAMES[self.game].deal(len(self.bots), seed, self.rules, self.cards)

    def _bot(self, entrant: Entrant, seed: str) -> Bot:
        return entrant(seed) if callable(entrant) else GAMES[self.game].bot(entrant, seed)

    def positions(self, number: int) -> Iterator[AnyGame]:
        """One game, from the deal to the end."""
        seed, seats = f"{self.seed} {number}", range(len(self.bots))
        bots = [self._bot(self.bots[(s - number) % len(seats)], f"{seed} {s}") for s in seats]
        yield (game := self._deal(seed))
        while (seat := game.to_move) is not None:
            yield (game := game.play(bots[seat](game.view(seat))))

    def nothing(self) -> Result:
        return Result((Tally(),) * len(self.bots), (Tally(),) * len(self.bots))

    def result(self, number: int, end: AnyGame) -> Result:
        winners, turned = end.winners, number % len(self.bots)
        seats = tuple(
            Tally(1, WHOLE_WIN // len(winners) * (seat in winners), points)
            for seat, points in enumerate(end.scores)
        )
        return Result(seats[turned:] + seats[:turned], seats, end.table.settled)

    def play(self, numbers: range) -> Result:
        ends = (self.result(n, deque(self.positions(n), maxlen=1)[0]) for n in numbers)
        return sum(ends, self.nothing())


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
) -> Result:
    """Play `games` games with the seats rotated. `progress` is told how many are done so far."""
    match = Match(game, checks.items_of(bots, "bots"), seed, rules, cards)
    games = checks.number_in(games, range(1, MAX_GAMES + 1), "games")
    total = match.nothing()
    chunks = (range(start, min(start + CHUNK, games)) for start in range(0, games, CHUNK))
    for result in _shared_out(match, chunks, executor) if executor else map(match.play, chunks):
        total += result
        if progress:
            progress(total.games)
    return total


def _shared_out(match: Match, chunks: Iterator[range], executor: Executor) -> Iterator[Result]:
    waiting: deque[Future[Result]] = deque()
    try:
        for chunk in chunks:
            waiting.append(executor.submit(match.play, chunk))
            if len(waiting) == WINDOW:
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()
    finally:
        for future in waiting:
            future.cancel()
