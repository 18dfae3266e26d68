"""Ratios of counts over many deals, and their differences on the same deals, with 95% intervals."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import fsum, sqrt

Z = 1.96


@dataclass(frozen=True)
class Estimate:
    """A figure from a sample, and its 95% interval."""

    value: float
    low: float
    high: float

    @property
    def margin(self) -> float:
        """How far the interval reaches from the value."""
        return max(self.high - self.value, self.value - self.low)

    @property
    def is_clear(self) -> bool:
        """Whether the interval leaves out 0."""
        return not self.low <= 0 <= self.high


class Ratio:
    """The sum of the deals' amounts over the sum of their chances.

    Turns within a game aren't independent, so the deal is the unit: each has one `pull` on the
    ratio (the delta method), and two ratios on the same deals differ by their pulls' differences.
    """

    def __init__(self, counts: Sequence[tuple[float, int]]) -> None:
        total = sum(chances for _, chances in counts)
        self.value = fsum(amount for amount, _ in counts) / total
        self.pulls = [(amount - self.value * chances) / total for amount, chances in counts]
        self.one_event = 1 / total

    def estimate(self, least: float, most: float) -> Estimate:
        margin = _margin(self.pulls, self.one_event)
        return Estimate(self.value, max(self.value - margin, least), min(self.value + margin, most))

    def less(self, base: "Ratio") -> Estimate:
        pulls = [ours - theirs for ours, theirs in zip(self.pulls, base.pulls, strict=True)]
        value, margin = self.value - base.value, _margin(pulls, max(self.one_event, base.one_event))
        return Estimate(value, value - margin, value + margin)


def _margin(pulls: Sequence[float], one_event: float) -> float:
    """One event more and one fewer are added, so that "never seen" isn't taken for "never"."""
    freedom = len(pulls) - 1
    variance = fsum(pull * pull for pull in pulls) * len(pulls) / freedom + 2 * one_event**2
    student = Z + (Z**3 + Z) / (4 * freedom)  # the first term of Student's correction
    return student * sqrt(variance)
