"""The search for the fewest points of head start that make the seats fair.

The study's bot never looks at the score, so a head start changes only who wins, and every one can
be tried on the same games. What is found is then checked on games that the search didn't see.
"""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass
from operator import add
from typing import Any

from hanbun.core.counting import replaced
from hanbun.core.position import leaders
from hanbun.simulation import Match, Tally
from hanbun.studies import Study, stored_results

GAMES = 6000
# The seats count as fair when each one's share of the wins is this close to an equal one.
TOLERANCE = 0.02
MOST_POINTS = 15

# By seat.
Points = tuple[int, ...]


def tallies(games: Sequence[Points], head_start: Points) -> list[Tally]:
    won = [0.0] * len(head_start)
    for scores in games:
        for seat in (winners := leaders([*map(add, scores, head_start)])):
            won[seat] += 1 / len(winners)
    points = (sum(scores[seat] for scores in games) for seat in range(len(won)))
    return [Tally(len(games), *seat) for seat in zip(won, points, strict=True)]


def unfairness(seats: Sequence[Tally]) -> float:
    """How far the worst seat is from an equal share."""
    return max(abs(seat.share - 1 / len(seats)) for seat in seats)


def for_last_seat(games: Sequence[Points]) -> Points:
    """The fairest head start for the last seat alone."""
    others = (0,) * (len(games[0]) - 1)
    starts = [(*others, points) for points in range(MOST_POINTS + 1)]
    return min(starts, key=lambda start: unfairness(tallies(games, start)))


def for_any_seats(games: Sequence[Points]) -> Points:
    """A point at a time goes to the seat that wins least, until the seats are fair.

    The search stops at half the tolerance, to leave room for the luck of its own games.
    """
    start, tried = (0,) * len(games[0]), {}
    while max(start) <= MOST_POINTS and not min(start):
        seats = tallies(games, start)
        tried[start] = unfairness(seats)
        if tried[start] <= TOLERANCE / 2:
            break
        worst = min(range(len(seats)), key=lambda seat: seats[seat].share)
        start = replaced(start, worst, start[worst] + 1)
    return min(tried, key=tried.__getitem__)


@dataclass(frozen=True)
class HeadStartStudy:
    game: str
    players: int

    @property
    def key(self) -> str:
        return f"{self.game} {self.players} head start"

    def scores(self, seed: str, games: int) -> list[Points]:
        bots = [Study(self.game, self.players).plan.bot] * self.players
        match = Match(self.game, bots, seed)
        return [deque(match.positions(number), maxlen=1)[0].scores for number in range(games)]

    def played(self) -> tuple[str, object]:
        """To be stored. A test knows a stale study by its "first" game."""
        search, check = self.scores("search", GAMES), self.scores("check", GAMES)
        starts = [(0,) * self.players, for_last_seat(search), for_any_seats(search)]
        checked = [[start, [*map(Tally.counts, tallies(check, start))]] for start in starts]
        return self.key, {"first": search[0], "all": checked}

    def _stored(self, part: str) -> list[Any]:
        file = Study(self.game, self.players).plan.results_file
        return list(stored_results(file)[self.key][part])

    def stored_first(self) -> Points:
        return tuple(self._stored("first"))

    def stored(self) -> list[tuple[Points, list[Tally]]]:
        """With no head start, the last seat's, and any seats': how each seat fared in the check."""
        return [
            (tuple(start), [Tally.of_counts(*seat) for seat in seats])
            for start, seats in self._stored("all")
        ]
