"""The questions that players ask about a game's rules, each with a whole short answer."""

import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

from hanbun.core.spec import AnySpec
from hanbun.teaching.rulebook import rulebook
from hanbun.wording import Words


@dataclass(frozen=True)
class RuleQuestion:
    name: str
    rule: str
    # Whether the answer is a ruling of ours, and not the designers' rule.
    ours: bool
    ask: str
    answer: str
    # Other ways of asking it.
    also: Sequence[str]
    # A deal and moves that bear the answer out, and what the engine `finds` when it plays them.
    example: Mapping[str, Any]


@cache
def questions(spec: AnySpec, language: str = "en") -> tuple[RuleQuestion, ...]:
    file = spec.teaching.question_file
    every = tomllib.loads(file.read_text(encoding="utf-8")) if file else {}
    book, words, facts = rulebook(spec, language), Words(language), spec.teaching.rule_facts()
    made = []
    for name, fields in every.items():
        own, example, ours = fields[language], fields.get("example", {}), "ruling" in fields
        rule = book.ruled_under(fields["ruling"]) if ours else book.rules[fields["rule"]]
        known = {**facts, **example.get("finds", {})}
        ask, answer = (words.vformat(own[part], (), known) for part in ("ask", "answer"))
        also = own["also"].split("; ")
        made.append(RuleQuestion(name, rule.code, ours, ask, answer, also, example))
    return tuple(made)
