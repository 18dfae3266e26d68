"""Hanbunko's Tips: what the advice does at an ordinary table, and the balanced strategy."""

from abc import abstractmethod
from dataclasses import replace

from hanbun.hanbunko.ai import carrying, ordinary_table
from hanbun.hanbunko.ai.balanced import Strategy, has_usual_numbers, is_solved, strategy
from hanbun.hanbunko.rules import Rules
from hanbun.hanbunko.ui.inputs import site_rules
from hanbun.widgets.panels.strategy.finding import Finding, changed_switches, switches_note
from hanbun.widgets.parts import charts
from hanbun.widgets.runtime.html import Child, tag

NEARLY_ALWAYS = 0.95


def _method(finding: Finding, solved: Strategy) -> str:
    spec, words, changed = finding.spec, finding.words, changed_switches(finding.spec)
    method = words("study.solved", regret=f"{solved.figures['regret']:.4f}")
    if not solved.rules.one_more:
        method += words("sentence-gap") + words("study.one-more.solved-without")
    ignored = {name: to for name, to in changed.items() if getattr(solved.rules, name) != to}
    return method + switches_note(spec, words, "ignored", ignored)


def _both_methods(finding: Finding, solved: Strategy) -> str:
    ordinary = finding.words("study.ordinary", games=ordinary_table.GAMES)
    return ordinary + finding.words("sentence-gap") + _method(finding, solved)


class _FromTables(Finding):
    """The ordinary table was played with the usual numbers, so a variant's Tips leave it out."""

    def rules(self) -> Rules:
        return site_rules()

    def found(self, players: int) -> tuple[str, Child, str]:
        if not is_solved(players, self.rules()):
            return self.words("advice.unsolved"), None, ""
        return self.read(players, strategy(players, self.rules()))

    @abstractmethod
    def read(self, players: int, solved: Strategy) -> tuple[str, Child, str]: ...


class Bluffing(_FromTables):
    name = "bluffing"

    def read(self, players: int, solved: Strategy) -> tuple[str, Child, str]:
        acts, one_more = ("cheats", "doubts"), solved.rules.one_more
        curves = [(self.say(act), solved.curves[act]) for act in acts]
        balanced = self.say("balanced", **{act: solved.figures[act] for act in acts})
        chart = charts.lines(self.words, self.say("axis"), curves, "%")
        if not has_usual_numbers(solved.rules):
            return balanced, chart, _method(self, solved)
        rates = ordinary_table.rates(players, one_more)
        thumb = self.say("thumb-called" if one_more else "thumb", doubts=rates["thumb-doubts"])
        doubts = {"caught": rates["doubts-caught"], "others": rates["doubts-others"]}
        return (
            self.say("answer", cheats=rates["cheats"], doubts=rates["doubts"], **doubts),
            (tag("p", thumb), tag("p", balanced), chart),
            _both_methods(self, solved),
        )


class OneMore(_FromTables):
    name = "one-more"

    def rules(self) -> Rules:
        return replace(site_rules(), one_more=True)

    def read(self, players: int, solved: Strategy) -> tuple[str, Child, str]:
        curve, calls = solved.curves["calls"], solved.figures["calls"]
        below = min((n for n, chance in curve.items() if chance < NEARLY_ALWAYS), default=None)
        balanced = self.say("always" if below is None else "balanced", calls=calls, below=below)
        chart = charts.lines(self.words, self.say("axis"), [(self.say("calls"), curve)], "%")
        if not has_usual_numbers(solved.rules):
            return balanced, chart, _method(self, solved)
        key = "answer" if site_rules().one_more else "left-out"
        return (
            self.say(key, calls=ordinary_table.rates(players, True)["calls"]),
            (tag("p", balanced), chart),
            _both_methods(self, solved),
        )


class Carrying(_FromTables):
    name = "carrying"

    def read(self, players: int, solved: Strategy) -> tuple[str, Child, str]:
        gains = {size: carrying.gains(solved, size) for size in range(1, solved.rules.hand_size)}
        # Sums beyond four average cards are too rare to be worth the chart's width.
        largest = 4 * solved.rules.copies.worth // len(solved.rules.deck)
        curves = [
            (self.say("cards", size=size), {s: g for s, g in gain.items() if s <= largest})
            for size, gain in gains.items()
        ]
        even = min((total for total, gain in gains[2].items() if gain >= 0), default=None)
        key = "never" if even is None else "answer"
        return (
            self.say(key, fresh=carrying.fresh_lead(solved), even=even),
            charts.lines(self.words, self.say("axis"), curves),
            _method(self, solved),
        )
