"""What the younger wins by a right doubt, and loses by a wrong one."""

from dataclasses import dataclass
from functools import lru_cache

from hanbun.core.advice import merit
from hanbun.hanbunko.ai.hidden import Shares, guilt, least_guilty
from hanbun.hanbunko.ai.payoffs import Payoffs, Worth, mean_worth
from hanbun.hanbunko.moves import Call
from hanbun.hanbunko.rules import Rules, Verdict
from hanbun.hanbunko.table import Turn

judged = lru_cache(maxsize=50_000)(Rules.judge)


@dataclass(frozen=True)
class DoubtOutcomes:
    guilty: float
    if_guilty: dict[Call, Worth]
    if_innocent: dict[Call, Worth]

    def worth(self, answer: Call) -> Worth:
        return mean_worth(
            [(self.guilty, self.if_guilty[answer]), (1 - self.guilty, self.if_innocent[answer])]
        )

    @property
    def gain(self) -> float:
        """Of a right doubt, over accepting."""
        return merit(*self.if_guilty[Call.DOUBT]) - merit(*self.if_guilty[Call.ACCEPT])

    @property
    def loss(self) -> float:
        """Of a wrong doubt, beside accepting."""
        return merit(*self.if_innocent[Call.ACCEPT]) - merit(*self.if_innocent[Call.DOUBT])

    @property
    def break_even(self) -> float:
        """The chance of guilt from which a doubt pays: 0 or 1 where more guilt changes nothing."""
        if self.gain > 0 and self.loss > 0:
            return self.loss / (self.gain + self.loss)
        return 0.0 if self.guilty * self.gain > (1 - self.guilty) * self.loss else 1.0


def doubt_outcomes(payoffs: Payoffs, turn: Turn, shares: Shares, rules: Rules) -> DoubtOutcomes:
    # Shares that no doubt or acceptance can tell apart are weighed once.
    alike: dict[tuple[int, int], tuple[float, Verdict]] = {}
    for kept, chance in shares.items():
        verdict = judged(rules, kept, turn.offer, turn.one_more)
        key = sum(kept), sum(verdict.to_elder)
        alike[key] = chance + alike.get(key, (0.0,))[0], verdict

    def worths(guilty: bool) -> dict[Call, Worth]:
        cases = [case for case in alike.values() if case[1].guilty == guilty]
        cases = cases or [(1, _closest(turn, guilty, rules))]
        return {
            Call.ACCEPT: mean_worth((p, payoffs.accepted(v.kept, turn.offer)) for p, v in cases),
            Call.DOUBT: mean_worth((p, payoffs.doubted(verdict)) for p, verdict in cases),
        }

    return DoubtOutcomes(guilt(shares, turn, rules), worths(True), worths(False))


def _closest(turn: Turn, guilty: bool, rules: Rules) -> Verdict:
    """Stands in for a finding that the cards rule out, so that there is still a break-even."""
    points = least_guilty(turn, rules) - (not guilty)
    return judged(rules, (points // 2, points - points // 2), turn.offer, turn.one_more)
