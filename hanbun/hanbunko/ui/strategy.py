"""Hanbunko's Tips: what the advice does at an ordinary table, and the balanced strategy."""

from hanbun.hanbunko.ai import carrying, ordinary_table
from hanbun.hanbunko.ai.balanced import Strategy, strategy
from hanbun.hanbunko.ui.inputs import site_rules
from hanbun.widgets.panels.strategy.finding import Finding, changed_switches, switches_note
from hanbun.widgets.parts import charts
from hanbun.widgets.runtime.html import Child, tag

# Larger sums are too rare to be worth the chart's width.
LARGEST_SUM = 16
NEARLY_ALWAYS = 0.95


def _solved(players: int) -> Strategy:
    return strategy(players, site_rules().one_more)


def _method(finding: Finding, solved: Strategy, follows_one_more: bool = True) -> str:
    """The tables know no end, so the switches about it can't be followed."""
    spec, words, ignored = finding.spec, finding.words, changed_switches(finding.spec)
    method = words("study.solved", regret=f"{solved.figures['regret']:.4f}")
    if follows_one_more and "one_more" in ignored:
        del ignored["one_more"]
        method += words("sentence-gap") + words("study.one-more.solved-without")
    return method + switches_note(spec, words, "ignored", ignored)


def _both_methods(finding: Finding, solved: Strategy, follows_one_more: bool = True) -> str:
    ordinary = finding.words("study.ordinary", games=ordinary_table.GAMES)
    return ordinary + finding.words("sentence-gap") + _method(finding, solved, follows_one_more)


class Bluffing(Finding):
    name = "bluffing"

    def found(self, players: int) -> tuple[str, Child, str]:
        solved, acts = _solved(players), ("cheats", "doubts")
        curves = [(self.say(act), solved.curves[act]) for act in acts]
        rates = ordinary_table.rates(players, site_rules().one_more)
        thumb = "thumb-called" if site_rules().one_more else "thumb"
        doubts = {"caught": rates["doubts-caught"], "others": rates["doubts-others"]}
        return (
            self.say("answer", cheats=rates["cheats"], doubts=rates["doubts"], **doubts),
            (
                tag("p", self.say(thumb, doubts=rates["thumb-doubts"])),
                tag("p", self.say("balanced", **{act: solved.figures[act] for act in acts})),
                charts.lines(self.words, self.say("axis"), curves, "%"),
            ),
            _both_methods(self, solved),
        )


class OneMore(Finding):
    name = "one-more"

    def found(self, players: int) -> tuple[str, Child, str]:
        solved = strategy(players, True)
        curve = solved.curves["calls"]
        below = min(total for total, chance in curve.items() if chance < NEARLY_ALWAYS)
        key = "answer" if site_rules().one_more else "left-out"
        return (
            self.say(key, calls=ordinary_table.rates(players, True)["calls"]),
            (
                tag("p", self.say("balanced", calls=solved.figures["calls"], below=below)),
                charts.lines(self.words, self.say("axis"), [(self.say("calls"), curve)], "%"),
            ),
            _both_methods(self, solved, follows_one_more=False),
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
            _method(self, solved),
        )
