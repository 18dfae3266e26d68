"""Solving a variant, so that advice and the balanced bot can serve it."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from hanbun.core import checks
from hanbun.core.display import Part, Presentable
from hanbun.errors import SetupError, UnsolvedError
from hanbun.hanbunko.ai import balanced
from hanbun.hanbunko.rules import HAND_SIZES, PLAYERS, Rules, rules_given
from hanbun.wording import Words

# With the largest hand, each further value would take about 1.7 times the time and the memory.
MOST_VALUES_IN_LARGEST_HAND = 10


@dataclass(frozen=True)
class Solution(Presentable):
    """What the balanced strategy does under some rules, and how near it is to an equilibrium."""

    rules: Rules
    players: int
    # The points a turn that the elder and the younger together would gain by best responses.
    regret: float
    # The shares of turns with a cheat, a doubt and a call of One More.
    cheats: float
    doubts: float
    calls: float
    # Where the strategy is kept.
    file: Path

    def _parts(self, words: Words) -> Sequence[Part]:
        rates = {"cheats": self.cheats, "doubts": self.doubts, "calls": self.calls}
        return [
            words("hanbunko.shown.solved", players=self.players, regret=f"{self.regret:.4f}"),
            words("hanbunko.shown.balanced", **rates),
        ]


def solve(rules: Rules | None = None, players: int = 3, *, progress: bool = True) -> Solution:
    """Work out the balanced strategy for a variant, unless that has been done before.

    Advice and the balanced and expert bots then serve these rules, in every process on this
    computer. `docs/variants.md` gives the time and memory that it takes.

    Args:
        rules: The variant. The usual numbers come solved.
        players: The number of players, from 3 to 5. Each number has its own solution.
        progress: Whether to show a progress bar, in a terminal or a notebook.

    Returns:
        The strategy's regret, and how often it cheats, doubts and calls One More.

    Raises:
        SetupError: An argument is wrong, or a hand of five goes with more than ten values.
        ModuleNotFoundError: The `solver` extra is not installed.
        OSError: The cache folder can't be written to.
    """
    rules, players = rules_given(rules), checks.number_in(players, PLAYERS, "players", "H1")
    checks.one_of(progress, (False, True), "progress")
    with suppress(UnsolvedError):
        return _solution(rules, players)
    if rules.hand_size == HAND_SIZES[-1] and len(rules.copies) > MOST_VALUES_IN_LARGEST_HAND:
        facts = {"most": MOST_VALUES_IN_LARGEST_HAND, "given": len(rules.copies)}
        raise SetupError("too-large-to-solve", size=rules.hand_size, **facts)
    try:
        from hanbun.hanbunko.solver.tables import write_table
    except ModuleNotFoundError as error:
        raise ModuleNotFoundError(Words()("hanbunko.shown.no-solver"), name=error.name) from error
    write_table(players, rules, progress)
    return _solution(rules, players)


def _solution(rules: Rules, players: int) -> Solution:
    figures = balanced.strategy(players, rules).figures
    regret, cheats, doubts, calls = (figures[x] for x in ("regret", "cheats", "doubts", "calls"))
    return Solution(rules, players, regret, cheats, doubts, calls, balanced.path(players, rules))
