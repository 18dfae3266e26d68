"""The file from which a page searches a game's rules and opens them in place, without Python."""

import json
from collections.abc import Iterator
from functools import cache

from hanbun.games import GAMES
from hanbun.teaching.lessons import lessons
from hanbun.teaching.questions import RuleQuestion, questions
from hanbun.teaching.rulebook import Rule, Term
from hanbun.teaching.vocabulary import vocabulary
from hanbun.widgets.panels.lesson import lesson_key
from hanbun.widgets.parts.rules import TERM, RuleWriter, printed, unmarked
from hanbun.widgets.runtime.html import Child, Html, join, tag


def name(game: str, language: str) -> str:
    return f"rules-{game}-{language}.json"


class _RuleFile(RuleWriter):
    def __init__(self, game: str, language: str) -> None:
        super().__init__(GAMES[game], language)
        self._spec, self._questions = GAMES[game], questions(GAMES[game], language)

    def link(self, anchor: str, label: str, style: str = "") -> Html:
        """The file is the same for every site, and so can't count on any page."""
        return tag(f"a{style}", label, href=f"#{anchor}", data_opens=f"{self.book.game} {anchor}")

    def _whose(self, question: RuleQuestion) -> str:
        return self.ours if question.ours else self.words("rules.theirs")

    def _meaning(self, term: Term) -> Html:
        return tag("p.meaning", tag("b", term.word), printed(term), tag("span", term.meaning))

    def _lesson(self, rule: Rule) -> Html:
        teaching = [lesson for lesson in lessons(self._spec).values() if rule.code in lesson.rules]
        lesson, game = min(teaching, key=lambda x: x.rules.index(rule.code)), self.book.game
        title = self.words(f"{game}.lesson.{lesson.name}.title")
        label = self.words("rules.lesson", title=title)
        return tag("a.button", label, href=f"{game}.html#{lesson_key(lesson)}", data_lesson=True)

    def _sheet(self, rule: Rule) -> Html:
        asked = (
            tag(
                "details",
                tag("summary", question.ask),
                tag("p", self.line(question.answer), " ", tag("small", self._whose(question))),
            )
            for question in self._questions
            if question.rule == rule.code
        )
        return join(
            tag("h2", rule.title),
            tag("small", self.words("rules.theirs")),
            self.rule(rule),
            tag("div", data_house=rule.code),
            self._lesson(rule),
            tag("h3", self.words("rules.questions")),
            asked,
        )

    def _entry(self, code: str, asks: list[str], text: str, *shown: Child) -> dict[str, object]:
        """What the search matches, and the result that it then shows."""
        opens = f"{self.book.game} {code}"
        result = tag("li", shown, tag("div", data_house=code), data_rule=code, data_opens=opens)
        return {"rule": code, "asks": asks, "text": unmarked(text), "html": result.text}

    def _entries(self) -> Iterator[dict[str, object]]:
        rules = self.book.rules
        for x in self._questions:
            source = tag("small", self.link(x.rule, rules[x.rule].title), " · ", self._whose(x))
            shown = tag("b", x.ask), tag("p", self.line(x.answer)), source
            yield self._entry(x.rule, [x.ask, *x.also], x.answer, shown) | {"question": x.name}
        for code, rule in rules.items():
            whole = tag("b", self.link(code, rule.title)), self.rule(rule)
            yield self._entry(code, [rule.title, code], rule.text + self.rulings(rule), whole)
        for term in self.book.terms.values():
            if rules[term.rule].title == term.word:
                continue  # the rule itself is found by that word
            source = tag("small", self.link(term.rule, rules[term.rule].title))
            asks = [term.word, *filter(None, [term.printed])]
            yield self._entry(term.rule, asks, term.meaning, self._meaning(term), source)

    def content(self) -> dict[str, object]:
        rules, terms = self.book.rules.values(), self.book.terms.values()
        meanings = {TERM + x.name: {"rule": x.rule, "html": self._meaning(x).text} for x in terms}
        return {
            "contents": join(tag("li", self.link(x.code, x.title)) for x in rules).text,
            "rules": {rule.code: self._sheet(rule).text for rule in rules},
            "terms": meanings,
            "entries": list(self._entries()),
            **vocabulary(self._spec, self.words.language),
        }


@cache
def content(game: str, language: str) -> bytes:
    made = _RuleFile(game, language).content()
    return json.dumps(made, ensure_ascii=False, separators=(",", ":")).encode()
