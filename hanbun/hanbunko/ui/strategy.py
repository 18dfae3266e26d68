"""What Hanbunko's balanced strategy does."""

from hanbun.hanbunko.ai import carrying
from hanbun.hanbunko.ai.balanced import Strategy, strategy
from hanbun.widgets.panels.strategy.finding import Finding
from hanbun.widgets.parts import charts
from hanbun.widgets.runtime.html import Child
from hanbun.widgets.runtime.site_settings import house
from hanbun.wording import Words

# Larger sums are too rare to be worth the chart's width.
LARGEST_SUM = 16
NEARLY_ALWAYS = 0.95


def _tables(players: int) -> Strategy:
    return strategy(players, bool(house().switches.get("one_more", True)))


def _method(words: Words, tables: Strategy) -> str:
    return words("study.solved", regret=f"{tables.figures['regret']:.4f}")


class Bluffing(Finding):
    name = "bluffing"

    def found(self, players: int) -> tuple[str, Child, str]:
        tables, acts = _tables(players), ("cheats", "doubts")
        curves = [(self.say(act), tables.curves[act]) for act in acts]
        return (
            self.say("answer", **{act: tables.figures[act] for act in acts}),
            charts.lines(self.words, self.say("axis"), curves, "%"),
            _method(self.words, tables),
        )


class OneMore(Finding):
    name = "one-more"

    def found(self, players: int) -> tuple[str, Child, str]:
        tables = strategy(players, True)
        curve = tables.curves["calls"]
        below = min(total for total, chance in curve.items() if chance < NEARLY_ALWAYS)
        return (
            self.say("answer", calls=tables.figures["calls"], below=below),
            charts.lines(self.words, self.say("axis"), [(self.say("calls"), curve)], "%"),
            _method(self.words, tables),
        )


class Carrying(Finding):
    name = "carrying"

    def found(self, players: int) -> tuple[str, Child, str]:
        tables = _tables(players)
        gains = {size: carrying.gains(tables, size) for size in (1, 2, 3)}
        curves = [
            (self.say("cards", size=size), {s: g for s, g in gain.items() if s <= LARGEST_SUM})
            for size, gain in gains.items()
        ]
        even = min(total for total, gain in gains[2].items() if gain >= 0)
        return (
            self.say("answer", fresh=carrying.fresh_lead(tables), even=even),
            charts.lines(self.words, self.say("axis"), curves),
            _method(self.words, tables),
        )
