"""How often the search finds the right rule, for questions written without sight of its data."""

import tomllib
from pathlib import Path

from benchmarks.report import report
from hanbun.games import GAMES
from hanbun.wording import LANGUAGES
from tests.site.searching import search

FOLDER = Path(__file__).with_name("questions")


def _answered(name: str) -> list[dict]:
    """Each question of a set, with the rules that were `found` for it."""
    every = tomllib.loads((FOLDER / f"{name}.toml").read_text(encoding="utf-8"))["question"]
    for game in GAMES:
        for language in LANGUAGES:
            own = [x for x in every if (x["game"], x["language"]) == (game, language)]
            results = search(game, language, [x["ask"] for x in own])
            for question, found in zip(own, results, strict=True):
                question["found"] = [entry["rule"] for entry in found]
    return every


def _right(questions: list[dict], within: int) -> int:
    return sum(not set(x["rules"]).isdisjoint(x["found"][:within]) for x in questions)


def run() -> None:
    for name in ("held-out", "tuning"):
        every = _answered(name)
        ruled, beyond = [x for x in every if x["rules"]], [x for x in every if not x["rules"]]
        for what, within, least in (("first", 1, 80), ("in the first three", 3, 90)):
            right = _right(ruled, within)
            label = f"{name}: the right rule {what} ({right} of {len(ruled)})"
            report(label, 100 * right / len(ruled), "%", least=least)
        for game in GAMES:
            for language in LANGUAGES:
                own = [x for x in ruled if (x["game"], x["language"]) == (game, language)]
                counts = f"{_right(own, 1)} first, {_right(own, 3)} in three, of {len(own)}"
                print(f"    {game} {language}: {counts}")
        refused = sum(not x["found"] for x in beyond)
        print(f"    nothing found for {refused} of the {len(beyond)} that no rule settles")
