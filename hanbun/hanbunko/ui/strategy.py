"""What Hanbunko's balanced strategy does."""

from hanbun.hanbunko.ai import carrying
from hanbun.hanbunko.ai.balanced import Strategy, strategy
from hanbun.widgets.panels.strategy.finding import Finding
from hanbun.widgets.parts import charts
from hanbun.widgets.runtime.html import Child
from hanbun.widgets.runtime.site_settings import site_settings
from hanbun.wording import Words

# Larger sums are too rare to be worth the chart's width.
LARGEST_SUM = 16
NEARLY_ALWAYS = 0.95


def _solved(players: int) -> Strategy:
    return strategy(players, bool(site_settings().switches.get("one_more", True)))


def _method(words: Words, solved: Strategy) -> str:
    return words("study.solved", regret=f"{solved.figures['regret']:.4f}")


class Bluffing(Finding):
    name = "bluffing"

    def found(self, players: int) -> tuple[str, Child, str]:
        solved, acts = _solved(players), ("cheats", "doubts")
        curves = [(self.say(act), solved.curves[act]) for act in acts]
        return (
            self.say("answer", **{act: solved.figures[act] for act in acts}),
            charts.lines(self.words, self.say("axis"), curves, "%"),
            _method(self.words, solved),
        )


class OneMore(Finding):
    name = "one-more"

    def found(self, players: int) -> tuple[str, Child, str]:
        solved = strategy(players, True)
        curve = solved.curves["calls"]
        below = min(total for total, chance in curve.items() if chance < NEARLY_ALWAYS)
        return (
            self.say("answer", calls=solved.figures["calls"], below=below),
            charts.lines(self.words, self.say("axis"), [(self.say("calls"), curve)], "%"),
            _method(self.words, solved),
        )


class Carrying(Finding):
    name = "carrying"

    def found(self, players: int) -> tuple[str, Child, str]:
        solved = _solved(players)
        gains = {size: carrying.gains(solved, size) for size in (1, 2, 3)}
        curves = [
            (self.say("cards", size=size), {s: g for s, g in gain.items() if s <= LARGEST_SUM})
            for size, gain in gains.items()
        ]
        even = min(total for total, gain in gains[2].items() if gain >= 0)
        return (
            self.say("answer", fresh=carrying.fresh_lead(solved), even=even),
            charts.lines(self.words, self.say("axis"), curves),
            _method(self.words, solved),
        )
