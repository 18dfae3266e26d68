"""Learning which habit a rival has, from what this game has shown."""

from collections.abc import Mapping, Sequence
from math import prod

# How much each habit is believed in. They add up to 1.
Belief = Mapping[str, float]

# The prior chance that two rivals share a habit.
ALIKE = 0.7
# Older acts are forgotten, which also keeps the products from underflowing.
MEMORY = 60


def learn(prior: Belief, seat: int, evidence: Sequence[tuple[int, Mapping[str, float]]]) -> Belief:
    """Bayes' rule for one seat, from each act's seat and its chance under each habit."""
    weights, evidence = dict(prior), evidence[-MEMORY:]
    for actor in sorted({actor for actor, _ in evidence}):
        fit = {h: prod(chances[h] for who, chances in evidence if who == actor) for h in prior}
        mean = sum(prior[habit] * fit[habit] for habit in prior) or 1
        alike = 1 if actor == seat else ALIKE
        weights = {h: w * (alike * fit[h] / mean + 1 - alike) for h, w in weights.items()}
    least = sum(weights.values()) / 100
    likely = {habit: weight for habit, weight in weights.items() if weight > least}
    return {habit: weight / sum(likely.values()) for habit, weight in likely.items()} or prior
