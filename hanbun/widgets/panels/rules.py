"""Panels that only show a game's rules: one quoted, all our rulings, and the glossary."""

from hanbun.core import checks
from hanbun.core.spec import AnySpec
from hanbun.widgets.parts.rules import TERM, RuleWriter, printed
from hanbun.widgets.runtime.html import Html, tag
from hanbun.widgets.runtime.panel import Panel, Still


class _RulesPanel(Panel[Still]):
    def __init__(self, spec: AnySpec, name: str, language: str) -> None:
        super().__init__(f"{spec.name}-{name}", language)
        self.writer = RuleWriter(spec, language)
        self.book = self.writer.book

    def start(self) -> Still:
        return Still()


class RulePanel(_RulesPanel):
    def __init__(self, spec: AnySpec, code: str, language: str) -> None:
        super().__init__(spec, f"rule-{code}", language)
        self.rule = self.book.rules[checks.one_of(code, self.book.rules, "code")]

    def draw(self, state: Still) -> Html:
        words, rule = self.words, self.rule
        source = self.writer.link(rule.code, words("rules.asked-about", title=rule.title))
        return tag("div.rules.quoted", self.writer.rule(rule), tag("p.small", source))


class RulingsPanel(_RulesPanel):
    def __init__(self, spec: AnySpec, language: str) -> None:
        super().__init__(spec, "rulings", language)

    def draw(self, state: Still) -> Html:
        entries = (
            tag(
                "div",
                tag("dt", self.writer.link(rule.code, rule.title)),
                tag("dd", self.writer.rulings(rule)),
            )
            for rule in self.book.rules.values()
            if rule.rulings
        )
        return tag("dl.rules", entries)


class GlossaryPanel(_RulesPanel):
    def __init__(self, spec: AnySpec, language: str) -> None:
        super().__init__(spec, "glossary", language)

    def draw(self, state: Still) -> Html:
        entries = (
            tag(
                "div",
                tag("dt", self.writer.link(term.rule, term.word), printed(term)),
                tag("dd", term.meaning),
                id=TERM + term.name,
            )
            for term in self.book.terms.values()
        )
        return tag("dl.rules", entries)
