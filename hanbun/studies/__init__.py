"""Simulations that are too long to run in a page. `python -m hanbun.studies` runs them again."""

import json
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from hanbun.kemono.ai.bargains import Chances
from hanbun.simulation import GAMES, Match, Result, Tally

PATH = Path(__file__).with_name("results.json")
# Hanbunko's expert is too slow for the thousands of games that tell its switches apart.
BOTS = {"hanbunko": "balanced", "kemono": "expert"}
LENGTHS = {"hanbunko": 4000, "kemono": 300}
FIRST_TRIALS = 5
CHANGES: dict[str, dict[str, object]] = {
    "hanbunko": {"one_more": False, "signal": "drawn", "last_hand": "scored"},
    "kemono": {"ties": "nobody", "rounds": 6},
}


@dataclass(frozen=True)
class Study:
    """Games between equal bots, under the usual rules or with one switch changed."""

    game: str
    players: int
    switch: str = ""

    @property
    def key(self) -> str:
        return f"{self.game} {self.players} {self.switch}".strip()

    @property
    def match(self) -> Match:
        changed = {self.switch: CHANGES[self.game][self.switch]} if self.switch else {}
        rules = GAMES[self.game].Rules(**changed)
        return Match(self.game, (BOTS[self.game],) * self.players, rules=rules)

    def stored(self, part: str = "all") -> Result:
        """`part` is "all" the games, or the "first", by which a test knows a stale study."""
        bots, seats, turns = _results()[self.key][part]
        return Result(tuple(Tally(*t) for t in bots), tuple(Tally(*t) for t in seats), turns)


def every_study() -> list[Study]:
    return [
        Study(game, players, switch)
        for game, package in GAMES.items()
        for players in package.rules.PLAYERS
        for switch in ("", *CHANGES[game])
    ]


def bargains_key(players: int) -> str:
    return f"kemono {players} bargains"


def stored_bargains(players: int, part: str = "all") -> tuple[Chances, ...]:
    """With the stand-in cards."""
    return tuple(Chances(*row) for row in _results()[bargains_key(players)][part])


@cache
def _results() -> dict[str, Any]:
    results: dict[str, Any] = json.loads(PATH.read_text(encoding="utf-8"))
    return results
