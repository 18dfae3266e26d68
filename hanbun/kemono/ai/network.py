"""The fitted network that compares two seats between rounds. `kemono/solver` trains it."""

import json
from collections.abc import Callable, Sequence
from functools import cache
from math import dist, hypot
from pathlib import Path

from hanbun.kemono.ai import features

WEIGHTS_FILE = Path(__file__).with_name("weights.json")
# The file holds whole numbers: the weights times this.
SCALE = 1000

# For each unit: a weight for each input, and then its bias.
Layer = Sequence[Sequence[float]]


class Network:
    def __init__(
        self, layers: Sequence[Layer], describe: Callable[..., list[float]] = features.compare
    ) -> None:
        self._layers = [[(tuple(unit), hypot(*unit) ** 2) for unit in layer] for layer in layers]
        self._describe = describe

    def compare(self, *position: object) -> tuple[float, float]:
        """For the arguments of `features.compare`: the log of the odds that the first seat wins
        and not the second, and how many swings of points it will gain on the second.
        """
        sums = signals = self._describe(*position)
        for layer in self._layers:
            # Dot products by the law of cosines: `dist` is six times as fast as a sum of products.
            point = (*map(float, signals), 1.0)
            own = hypot(*point) ** 2
            sums = [(own + square - dist(point, unit) ** 2) / 2 for unit, square in layer]
            signals = [total if total > 0 else 0.0 for total in sums]
        return sums[0], sums[1]


def stored_layers(players: int) -> list[Layer]:
    layers = json.loads(WEIGHTS_FILE.read_text(encoding="utf-8"))[str(players)]
    return [[[weight / SCALE for weight in unit] for unit in layer] for layer in layers]


@cache
def stored(players: int) -> Network:
    return Network(stored_layers(players))
