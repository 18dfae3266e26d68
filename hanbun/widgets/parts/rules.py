"""Rules as they are shown. On a site, a link that has `data-opens` opens over the page."""

import re

from hanbun.core.spec import AnySpec
from hanbun.teaching.rulebook import Rule, Term, rulebook
from hanbun.widgets.runtime.assets import page_link
from hanbun.widgets.runtime.html import Child, Html, join, tag
from hanbun.wording import Words

RULING_MARK = "†"
# A term's anchor is this and its name. A rule's is its code.
TERM = "term-"
_MARKS = re.compile(r"\*(?P<bold>.+?)\*|\[\^(?P<ruling>.+?)]|\[(?P<label>[^][]+)]\((?P<to>.+?)\)")


def page_of(game: str, anchor: str) -> str:
    return f"{game}-reference" if anchor.startswith(TERM) else game


def rule_link(game: str, anchor: str, label: str, style: str = "") -> Html:
    """It opens in place even if the site leaves its page out."""
    address = page_link(page_of(game, anchor), anchor) or f"#{anchor}"
    return tag(f"a{style}", label, href=address, data_opens=f"{game} {anchor}")


def unmarked(text: str) -> str:
    return _MARKS.sub(lambda found: found["bold"] or found["label"] or "", text)


def printed(term: Term) -> Child:
    """The designers' word, for those who have the box in front of them."""
    return (" ", tag("small", term.printed, lang="ja")) if term.printed else None


class RuleWriter:
    """Draws a game's rules, and other text with their marks, in one language."""

    def __init__(self, spec: AnySpec, language: str) -> None:
        self.book, self.words = rulebook(spec, language), Words(language)
        self.ours = f"{RULING_MARK} {self.words('rules.ours')}"

    def link(self, anchor: str, label: str, style: str = "") -> Html:
        return rule_link(self.book.game, anchor, label, style)

    def line(self, text: str) -> Html:
        """The marks are `*bold*`, `[words](RULE or TERM)` and `[^RULING]`."""
        pieces: list[Child] = []
        end = 0
        for found in _MARKS.finditer(text):
            pieces += text[end : found.start()], self._mark(found)
            end = found.end()
        return join(pieces, text[end:])

    def _mark(self, found: re.Match[str]) -> Html:
        if found["bold"]:
            return tag("b", found["bold"])
        if found["ruling"]:
            return self.link(self.book.ruled_under(found["ruling"]).code, RULING_MARK, ".ours")
        if found["to"] in self.book.rules:
            return self.link(found["to"], found["label"])
        return self.link(TERM + self.book.terms[found["to"]].name, found["label"], ".term")

    def paragraphs(self, text: str) -> list[Html]:
        return [tag("p", self.line(line)) for line in text.splitlines()]

    def rulings(self, rule: Rule) -> str:
        return self.words("sentence-gap").join(rule.rulings.values())

    def rule(self, rule: Rule) -> Html:
        """The designers' rule, and under it, set apart, what we have ruled."""
        ours = tag("p.ruling", tag("b", self.ours), " ", self.rulings(rule))
        return join(self.paragraphs(rule.text), ours if rule.rulings else None)
