"""What one deal shows of a variant. A measure is a ratio of two counts, summed over the deals."""

from collections.abc import Iterator, Mapping
from copy import copy
from dataclasses import dataclass, replace
from random import Random

from hanbun.core.position import AnyGame, AnyView, leaders
from hanbun.core.work import Work
from hanbun.games import GAMES
from hanbun.simulation.entrants import Bot, Maker
from hanbun.simulation.matches import Match
from hanbun.wording import Phrase

# By measure: how much of something there was, and in how many chances.
Counts = Mapping[str, tuple[float, int]]

# How often a careless player moves at random.
CARELESSNESS = 1 / 3
# The other measures are shares, of games or of turns.
AMOUNTS = ("length", "points", "margin")
_OF_EVERY_GAME = ("points", "margin", "comebacks", "skill")


def label(game: str, measure: str) -> Phrase:
    kind, _, who = measure.partition(" ")
    shared = kind in ("seat", "bot", *_OF_EVERY_GAME)
    return Phrase(f"measure.{kind}" if shared else f"{game}.measure.{kind}", who=who)


def bounds(measure: str) -> tuple[float, float]:
    """The least and the most that a measure can be."""
    return (0, float("inf")) if measure in AMOUNTS else (-1, 1) if measure == "skill" else (0, 1)


@dataclass(frozen=True)
class _Careless:
    maker: Maker

    def __call__(self, seed: str) -> Bot:
        bot, chance = self.maker(seed), Random(f"careless {seed}")

        def choose(view: AnyView) -> object:
            slips = chance.random() < CARELESSNESS
            return chance.choice(view.legal_moves()) if slips else bot(view)

        return choose


def _with_first_careless(match: Match) -> Match:
    first, *others = match.bots
    careless = copy(match)
    careless.bots = (replace(first, function=_Careless(first), takes_seed=True), *others)
    return careless


def _played(positions: Iterator[AnyGame]) -> Work[list[AnyGame]]:
    every = []
    for position in positions:
        every.append(position)
        yield
    return every


def measuring(match: Match, number: int, skill: bool) -> Work[Counts]:
    """With `skill`, the deal is played once more, with the first bot careless."""
    positions = yield from _played(match.positions(number))
    end = positions[-1]
    result, (best, second, *_) = match.result(number, end), sorted(end.scores, reverse=True)
    halfway = next(game for game in positions if 2 * game.table.settled >= result.turns)

    wins = {f"seat {seat}": tally for seat, tally in enumerate(result.seats)}
    if len({maker.name for maker in match.bots}) > 1:
        wins |= {f"bot {name}": tally for name, tally in zip(match.names, result.bots, strict=True)}
    counts: dict[str, tuple[float, int]] = {name: (tally.won, 1) for name, tally in wins.items()}
    counts |= {
        "length": (result.turns, 1),
        "points": (sum(end.scores), end.players),
        "margin": (best - second, 1),
        "comebacks": (set(end.winners).isdisjoint(leaders(halfway.scores)), 1),
        **GAMES[match.game].rates(end),
    }
    if skill:
        *_, careless = yield from _played(_with_first_careless(match).positions(number))
        counts["skill"] = (result.bots[0].won - match.result(number, careless).bots[0].won, 1)
    return counts
