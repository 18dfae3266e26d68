"""Fitted backward induction: a position is worth its next round, solved over the fitted values."""

from collections import deque
from collections.abc import Callable, Iterator
from itertools import combinations
from typing import NamedTuple

import numpy as np

from hanbun.kemono.ai.features import compare
from hanbun.kemono.solver import rounds
from hanbun.kemono.solver import tables as batch
from hanbun.kemono.solver.fitting import BATCH, Learner, random_layers
from hanbun.kemono.solver.tables import Array, Tables

# How often a seat acts at random. The wilder ones lead to the positions that people reach.
WILDNESS = (0.03, 0.03, 0.1, 0.1, 0.25, 0.7)
# The passes whose positions are kept, and how often each position is learnt from.
KEPT, LESSONS = 24, 10
FIRST_RATE, LAST_RATE = 3e-3, 5e-5


class Plan(NamedTuple):
    hidden: tuple[int, ...]
    passes: int
    # In each pass; and the steps of regret matching for each round.
    games: int
    steps: int


PLANS = {
    2: Plan((128, 48), passes=450, games=1200, steps=32),
    3: Plan((64, 32), passes=260, games=400, steps=20),
    4: Plan((32, 16), passes=160, games=150, steps=14),
}


def described(tables: Tables, learner: Learner) -> tuple[list[Array], Array]:
    """The inputs for each pair of seats, and the unit of their gains."""
    ahead, (count, players, _) = batch.outlook(tables), tables.hands.shape
    reach, games = batch.reaches(ahead), np.arange(count)
    shop = batch.shop(tables.blues, reach, np.zeros(count, int))
    seats = [
        batch.standing(tables.hands[:, seat], tables.purses[:, seat], tables.points, reach, games)
        for seat in range(players)
    ]
    inputs = []
    for a, b in combinations(range(players), 2):
        third = batch.best_of_the_rest(tables.hands[:, :, 0].T, a, b)
        inputs.append(learner.inputs(ahead, shop, seats[a], seats[b], third, (a, b, players)))
    return inputs, ahead.swing


def _examples(
    tables: Tables, learner: Learner, steps: int, trust: float, chance: np.random.Generator
) -> tuple[Array, Array]:
    """Plays the games out, and then values their positions from the last round back.

    What the next round showed the network to have missed is carried back too, by `trust`.
    """
    players, history = tables.hands.shape[1], []
    wildness = chance.choice(WILDNESS, tables.hands.shape[:2])
    while len(tables.left):
        played = rounds.play(tables, learner, steps, wildness, chance)
        going = (played.after.left > 0) & played.after.pile.any(axis=1)
        history.append((tables, played, going))
        tables, wildness = played.after.only(going), np.roll(wildness[going], -1, axis=1)
    inputs, targets, later = [], [], np.zeros((2, players, 0))
    for tables, played, going in reversed(history[1:]):
        found = np.roll(later, 1, axis=1)
        found[1] += played.gained[:, going]
        missed = played.likeness[going] * (found - played.reckoned[:, :, going])
        wins, gains = later = played.value
        later[:, :, going] += trust * missed
        pairs, swing = described(tables, learner)
        inputs += pairs
        for a, b in combinations(range(players), 2):
            targets.append(np.stack([wins[a], wins[b], (gains[a] - gains[b]) / swing], axis=1))
    return np.ascontiguousarray(np.concatenate(inputs)), np.concatenate(targets, dtype=np.float32)


def training(
    learner: Learner, deal: Callable[[int], Tables], plan: Plan, chance: np.random.Generator
) -> Iterator[float]:
    """After each pass: by how much the chance to win was missed in its new positions."""
    kept: deque[tuple[Array, Array]] = deque(maxlen=KEPT)
    for number in range(plan.passes):
        to_go = 1 - number / plan.passes
        inputs, targets = _examples(deal(plan.games), learner, plan.steps, 0.2 + to_go / 2, chance)
        share = (1 + np.tanh(learner.outputs(inputs)[:, 0] / 2)) / 2
        kept.append((inputs, targets))
        recent = list(kept)[-1 - number // 3 :]
        rates = np.full(LESSONS * len(inputs) // BATCH + 1, LAST_RATE + FIRST_RATE * to_go**1.5)
        known, wanted = (np.concatenate(part) for part in zip(*recent, strict=True))
        learner.fit(known, wanted, rates, chance)
        yield float(np.std(share * targets[:, :2].sum(axis=1) - targets[:, 0]))


def for_any_cards(players: int, plan: Plan, seed: int) -> tuple[Learner, list[float]]:
    """A network trained on made-up sets, and what each pass missed by."""
    chance = np.random.default_rng([seed, players])

    def deal(games: int) -> Tables:
        return batch.with_random_cards(players, games, chance)

    (inputs, *_), _ = described(deal(1), Learner(compare, []))
    learner = Learner(compare, random_layers((inputs.shape[1], *plan.hidden, 2), chance))
    return learner, [*training(learner, deal, plan, chance)]
