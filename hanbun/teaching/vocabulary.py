"""The words in which players ask about a game, for the search."""

import tomllib
from pathlib import Path
from typing import TypedDict

from hanbun.core.spec import AnySpec

_SHARED = Path(__file__).with_suffix(".toml")


class Vocabulary(TypedDict):
    # What each word or phrase means, as the names of its groups. One that is ignored has none.
    meanings: dict[str, list[str]]
    # Questions that no rule settles.
    beyond: list[str]


def _items(text: str, separator: str) -> list[str]:
    return [" ".join(item.split()) for item in text.split(separator) if item.strip()]


def vocabulary(spec: AnySpec, language: str) -> Vocabulary:
    made = Vocabulary(meanings={}, beyond=[])
    for file in filter(None, (_SHARED, spec.teaching.vocabulary_file)):
        fields = tomllib.loads(file.read_text(encoding="utf-8"))[language]
        made["beyond"] += _items(fields.get("beyond", ""), ";")
        for word in _items(fields.get("ignored", ""), ","):
            made["meanings"].setdefault(word, [])
        for group, words in fields["same"].items():
            for word in _items(words, ","):
                made["meanings"].setdefault(word, []).append(group)
    return made
