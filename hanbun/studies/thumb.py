"""How a game's rules of thumb fare: the games that they win, and what each costs."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import astuple, dataclass
from math import sqrt
from typing import Any

from hanbun.core.advice import Loss
from hanbun.core.training import THUMB
from hanbun.core.work import finish
from hanbun.games import GAMES
from hanbun.simulation import Match, Tally
from hanbun.studies import Study, ordinary_match, plain_styles, stored_results

PLAYERS = 3
# The rules were chosen on games from other seeds.
SEED = "held out"
# Games against the study's own bot, which is the closest match, and against each other style.
CLOSE_GAMES, PLAIN_GAMES = 4200, 420
ADVISED_GAMES = 120
# Stands for the rivals at an ordinary table, among those of one style.
MIXED = "mixed"


@dataclass(frozen=True)
class Cost:
    """What a rule gives away each time it decides, with half its 95% interval."""

    uses: int
    mean: float
    margin: float
    # Whether that is in the chance to win, as where the advice always goes by it, or in points.
    in_wins: bool = False


def cost_of(games: Sequence[Sequence[Loss]]) -> Cost:
    """From each game's losses. Those of one game go together, so the interval is over games."""
    in_wins = all(loss.chance is not None for game in games for loss in game)
    lost = [[(loss.chance or 0) if in_wins else loss.points for loss in game] for game in games]
    uses = sum(map(len, lost))
    mean = sum(map(sum, lost)) / uses
    spread = sqrt(sum((sum(game) - mean * len(game)) ** 2 for game in lost)) / uses
    return Cost(uses, round(mean, 4), round(1.96 * spread, 4), in_wins)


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
        styles = MIXED, *plain_styles(self.game)
        return {style: CLOSE_GAMES if style == self.closest else PLAIN_GAMES for style in styles}

    def match(self, rival: str, players: int = PLAYERS) -> Match:
        if rival == MIXED:
            return ordinary_match(self.game, THUMB, players, SEED)
        return Match(self.game, (THUMB, *[rival] * (players - 1)), SEED)

    def losses(self, number: int) -> Iterator[tuple[str, Loss]]:
        """For each choice in one game at an ordinary table: its rule, and what it gives away."""
        spec, seat = GAMES[self.game], number % PLAYERS
        assert spec.adviser
        assert spec.training
        for game in self.match(MIXED).positions(number):
            if game.to_move == seat and len(game.legal_moves()) > 1:
                rule, move = spec.training.follow_thumb(view := game.view(seat))
                yield rule, finish(spec.adviser.advising(view)).loss(move)

    def costs(self, games: int) -> dict[str, Cost]:
        losses: defaultdict[str, list[list[Loss]]] = defaultdict(lambda: [[] for _ in range(games)])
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

    def _stored(self, part: str, kind: str) -> dict[str, list[Any]]:
        file = Study(self.game, PLAYERS).plan.results_file
        return dict(stored_results(file)[self.key][part][kind])

    def stored_tallies(self, part: str = "all") -> dict[str, Tally]:
        return {
            rival: Tally.of_counts(*row) for rival, row in self._stored(part, "tallies").items()
        }

    def stored_costs(self, part: str = "all") -> dict[str, Cost]:
        return {rule: Cost(*row) for rule, row in self._stored(part, "costs").items()}
