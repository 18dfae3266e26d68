"""Regret matching+ with alternating updates, while the next states' values are refreshed."""

from collections.abc import Callable

import numpy as np

from hanbun.hanbunko.solver import evaluate
from hanbun.hanbunko.solver.model import Array, Model, Profile

REFRESH = 10
# Each refresh takes the values this many steps on from the last.
REFRESH_STEPS = 15
# New values are mixed in at this rate, since taking them whole makes the strategy swing.
BLEND = 0.4
TINY = 1e-12


class _YesOrNo:
    """Regret matching+ for many two-way decisions at once."""

    def __init__(self, count: int) -> None:
        self._yes, self._no = np.zeros(count), np.zeros(count)
        self.chance: Array = np.full(count, 0.5)

    def learn(self, gain: Array) -> None:
        """`gain` is how much better yes is than no."""
        self._yes = np.maximum(self._yes + (1 - self.chance) * gain, 0)
        self._no = np.maximum(self._no - self.chance * gain, 0)
        self.chance = (self._yes + TINY) / (self._yes + self._no + 2 * TINY)


def solve(model: Model, rounds: int, after_round: Callable[[], object] = lambda: None) -> Profile:
    calling, doubting = _YesOrNo(len(model.dealt_node)), _YesOrNo(len(model.answer_place))
    regret = np.zeros(len(model.node))
    split = 1 / model.node_splits[model.node]
    call = calling.chance * model.one_more
    average = Profile(call, split, doubting.chance)
    worth = np.zeros((model.states, model.players))
    latest = worth.copy()
    calls, splits, doubts, weights = call * 0, split * 0, doubting.chance * 0, 0.0

    for number in range(rounds):
        if number % REFRESH == 0:
            latest = evaluate.values(model, evaluate.flow(model, average), latest, REFRESH_STEPS)
            worth += BLEND * (latest - worth)
            pay = evaluate.payoffs(model, worth)

        rows = pay.accepted + doubting.chance[model.answer] * pay.elder_change
        nodes = model.by_node(split * rows)
        regret = np.maximum(regret + rows - nodes[model.node], 0)
        split = (regret + TINY) / model.by_node(regret + TINY)[model.node]
        if model.one_more:
            calling.learn(model.after_one_more(nodes) - nodes[model.dealt_node])
            call = calling.chance
        reach = model.node_reach(call)[model.node] * split
        doubting.learn(np.bincount(model.answer, reach * pay.younger_change))

        # Late rounds count most. A hand that is never reached still keeps its best splits.
        weight = (number + 1) ** 3
        weights += weight
        calls += weight * call
        splits += weight * (reach + 1e-9 * split)
        doubts += weight * doubting.chance
        if (number + 1) % REFRESH == 0 or number + 1 == rounds:
            average = Profile(
                calls / weights, splits / model.by_node(splits)[model.node], doubts / weights
            )
        after_round()
    return average
