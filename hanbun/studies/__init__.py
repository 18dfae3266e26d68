"""Simulations that are too long to run in a page. `python -m hanbun.studies` runs them again."""

import json
from dataclasses import dataclass
from functools import cache, partial
from itertools import starmap
from pathlib import Path
from random import Random
from typing import Any

from hanbun.core.spec import StudyPlan
from hanbun.core.training import THUMB
from hanbun.games import GAMES
from hanbun.simulation import Match, Result, Tally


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
    def plan(self) -> StudyPlan:
        plan = GAMES[self.game].study
        assert plan
        return plan

    @property
    def match(self) -> Match:
        changed = {self.switch: self.plan.changes[self.switch]} if self.switch else {}
        rules = GAMES[self.game].rules(**changed)
        return Match(self.game, (self.plan.bot,) * self.players, rules=rules)

    def stored(self, part: str = "all") -> Result:
        """`part` is "all" the games, or the "first", by which a test knows a stale study."""
        bots, seats, turns = stored_results(self.plan.results_file)[self.key][part]
        read = partial(starmap, Tally.of_counts)
        return Result(tuple(read(bots)), tuple(read(seats)), turns)


def studies_of(game: str) -> list[Study]:
    spec = GAMES[game]
    switches = ("", *spec.study.changes) if spec.study else ()
    return [Study(game, players, switch) for players in spec.players for switch in switches]


def plain_styles(game: str) -> list[str]:
    """The styles that follow neither the advice nor the rules of thumb."""
    return [style for style in GAMES[game].styles if style not in (THUMB, "expert")]


def ordinary_match(game: str, style: str, players: int, seed: str, rules: object = None) -> Match:
    """One bot at an ordinary table, where each rival's style is drawn afresh for every game."""

    def rival(seed: str) -> object:
        return GAMES[game].bot(Random(f"style {seed}").choice(plain_styles(game)), seed)

    return Match(game, (style, *[rival] * (players - 1)), seed, rules)


@cache
def stored_results(file: Path) -> Any:
    return json.loads(file.read_text(encoding="utf-8"))
