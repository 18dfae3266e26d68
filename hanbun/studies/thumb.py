"""How a game's rules of thumb fare: the games that they win, and the points that each costs."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import astuple, dataclass
from math import sqrt

from hanbun.core.training import THUMB
from hanbun.core.work import finish
from hanbun.games import GAMES
from hanbun.simulation import Match, Tally
from hanbun.studies import Study, stored_results

PLAYERS = 3
# The rules were chosen on games from other seeds.
SEED = "held out"
# Games against the study's own bot, which is the closest match, and against each other style.
CLOSE_GAMES, PLAIN_GAMES = 4200, 420
ADVISED_GAMES = 120


@dataclass(frozen=True)
class Cost:
    """The points that a rule gives away each time it decides, with half their 95% interval."""

    uses: int
    points: float
    margin: float


def cost_of(games: Sequence[Sequence[float]]) -> Cost:
    """From each game's losses. Those of one game go together, so the interval is over games."""
    uses = sum(map(len, games))
    mean = sum(map(sum, games)) / uses
    spread = sqrt(sum((sum(losses) - mean * len(losses)) ** 2 for losses in games)) / uses
    return Cost(uses, round(mean, 3), round(1.96 * spread, 3))


@dataclass(frozen=True)
class ThumbStudy:
    game: str

    @property
    def key(self) -> str:
        return f"{self.game} {THUMB}"

    @property
    def closest(self) -> str:
        return Study(self.game, PLAYERS).plan.bot

    @property
    def rivals(self) -> dict[str, int]:
        """The games against each style. The expert is too slow to play so many."""
        styles = (style for style in GAMES[self.game].styles if style not in (THUMB, "expert"))
        return {style: CLOSE_GAMES if style == self.closest else PLAIN_GAMES for style in styles}

    def match(self, rival: str, players: int = PLAYERS) -> Match:
        return Match(self.game, (THUMB, *[rival] * (players - 1)), SEED)

    def losses(self, number: int) -> Iterator[tuple[str, float]]:
        """For each choice in one game: its rule, and the points that it gives away."""
        spec, seat = GAMES[self.game], number % PLAYERS
        assert spec.adviser
        assert spec.training
        for game in self.match(self.closest).positions(number):
            if game.to_move == seat and len(game.legal_moves()) > 1:
                rule, move = spec.training.follow_thumb(view := game.view(seat))
                yield rule, finish(spec.adviser.advising(view)).loss(move).points

    def costs(self, games: int) -> dict[str, Cost]:
        losses: defaultdict[str, list[list[float]]] = defaultdict(
            lambda: [[] for _ in range(games)]
        )
        for number in range(games):
            for rule, lost in self.losses(number):
                losses[rule][number].append(lost)
        return {rule: cost_of(by_game) for rule, by_game in losses.items()}

    def tallies(self, most: int) -> dict[str, Tally]:
        games = self.rivals.items()
        return {rival: self.match(rival).play(range(min(n, most))).bots[0] for rival, n in games}

    def played(self) -> tuple[str, object]:
        """To be stored. A test knows a stale study by its "first" games."""

        def part(most: int, advised: int) -> object:
            return {
                "tallies": {rival: tally.counts() for rival, tally in self.tallies(most).items()},
                "costs": {rule: astuple(cost) for rule, cost in self.costs(advised).items()},
            }

        return self.key, {"first": part(PLAYERS, 1), "all": part(CLOSE_GAMES, ADVISED_GAMES)}

    def _stored(self, part: str, kind: str) -> dict[str, list[int]]:
        file = Study(self.game, PLAYERS).plan.results_file
        return dict(stored_results(file)[self.key][part][kind])

    def stored_tallies(self, part: str = "all") -> dict[str, Tally]:
        return {
            rival: Tally.of_counts(*row) for rival, row in self._stored(part, "tallies").items()
        }

    def stored_costs(self, part: str = "all") -> dict[str, Cost]:
        return {rule: Cost(*row) for rule, row in self._stored(part, "costs").items()}
