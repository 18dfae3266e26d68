"""A game's rules as text: the designers' rule, our rulings on it, and its terms."""

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache

from hanbun.core.spec import AnySpec
from hanbun.wording import Words


@dataclass(frozen=True)
class Rule:
    code: str
    title: str
    # What the designers' sheet says. Where it is silent, the rulings say what we do, by name.
    text: str
    rulings: Mapping[str, str]


@dataclass(frozen=True)
class Term:
    name: str
    rule: str
    word: str
    meaning: str
    # What the designers call it, if that isn't `word`.
    printed: str


@dataclass(frozen=True)
class Rulebook:
    """In one language. `docs/rulebook.md` describes the marks that its texts may hold."""

    game: str
    rules: Mapping[str, Rule]
    terms: Mapping[str, Term]

    def ruled_under(self, ruling: str) -> Rule:
        """The rule that has this ruling. Raises `KeyError` for what isn't a ruling of ours."""
        return {name: rule for rule in self.rules.values() for name in rule.rulings}[ruling]


@cache
def rulebook(spec: AnySpec, language: str = "en") -> Rulebook:
    every = tomllib.loads(spec.teaching.rule_file.read_text(encoding="utf-8"))
    words, facts = Words(language), spec.teaching.rule_facts()

    def filled(text: str) -> str:
        return words.vformat(text, (), facts)

    rules, terms = {}, {}
    for code, fields in every.items():
        own = fields[language]
        rulings = {name: filled(x[language]) for name, x in fields.get("rulings", {}).items()}
        rules[code] = Rule(code, own["title"], filled(own["text"]), rulings)
        for name, term in fields.get("terms", {}).items():
            word, meaning = term[language]
            printed = "" if term.get("printed", word) == word else term["printed"]
            terms[name] = Term(name, code, word, filled(meaning), printed)
    return Rulebook(spec.name, rules, terms)
