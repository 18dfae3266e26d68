"""A small network that compares two seats, and its fitting by Adam."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import Any

import numpy as np

from hanbun.kemono.solver.tables import Array

BATCH = 512
# How much a miss in points counts beside one in the chance to win.
POINTS_WEIGHT = 0.15


class Learner:
    """A layer has a row for each input, and then one of biases."""

    def __init__(self, describe: Callable[..., list[float]], layers: Sequence[Array]) -> None:
        self._describe = describe
        self.layers = [np.array(layer, np.float32) for layer in layers]
        self._means = [np.zeros_like(layer) for layer in self.layers]
        self._squares = [np.zeros_like(layer) for layer in self.layers]
        self._steps = 0

    def inputs(self, *position: Any) -> Array:
        return np.array(self._describe(*position), np.float32).T

    def _activations(self, inputs: Array) -> list[Array]:
        found = [inputs]
        for layer in self.layers:
            sums = found[-1] @ layer[:-1]
            sums += layer[-1]
            found.append(sums if layer is self.layers[-1] else np.maximum(sums, 0, out=sums))
        return found

    def outputs(self, inputs: Array) -> Array:
        """The log of the odds that the first seat wins and not the second, and its gain on it."""
        return self._activations(inputs)[-1]

    def fit(self, inputs: Array, targets: Array, rates: Array, chance: np.random.Generator) -> None:
        """A step at each of `rates`. A target is each seat's chance to win, and then that gain."""
        for rate in rates.tolist():
            rows = chance.integers(len(inputs), size=BATCH)
            (*below, outputs), (first, second, gain) = (
                self._activations(inputs[rows]),
                targets[rows].T,
            )
            share = (1 + np.tanh(outputs[:, 0] / 2)) / 2
            misses = share * (first + second) - first, POINTS_WEIGHT * (outputs[:, 1] - gain)
            slope = np.stack(misses, axis=1) / BATCH
            self._steps += 1
            for index in reversed(range(len(self.layers))):
                gradient = np.vstack([below[index].T @ slope, slope.sum(axis=0)])
                if index:
                    slope = slope @ self.layers[index][:-1].T * (below[index] > 0)
                self._step(index, gradient, rate)

    def _step(self, index: int, gradient: Array, rate: float) -> None:
        # The small terms keep a dead unit's averages clear of subnormal floats, which are slow.
        mean, square = self._means[index], self._squares[index]
        mean += 0.1 * (gradient + 1e-20 - mean)
        square += 0.002 * (gradient * gradient + 1e-16 - square)
        rate *= (1 - 0.998**self._steps) ** 0.5
        self.layers[index] -= rate * (mean / np.sqrt(square) + 0.01 * self.layers[index])


def random_layers(sizes: Sequence[int], chance: np.random.Generator) -> list[Array]:
    return [
        np.vstack([chance.normal(0, inputs**-0.5, (inputs, units)), np.zeros(units)])
        for inputs, units in pairwise(sizes)
    ]
