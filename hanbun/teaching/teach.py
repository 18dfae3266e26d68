"""The five-minute teach: a few of the lessons, each cut down to one question and one tap."""

import tomllib
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property
from typing import Literal

from hanbun.core.spec import AnySpec
from hanbun.teaching.lessons import Lesson, Option, lessons, moves_in, read_deal


@dataclass(frozen=True, eq=False)
class Step:
    """`docs/extending.md` lists the fields."""

    name: str
    lesson: Lesson
    asks: Literal["nothing", "players", "move", "prediction"] = "nothing"
    lines: Sequence[str] = ()
    pauses: bool = False
    picture: str = ""

    @cached_property
    def options(self) -> list[Option]:
        match self.asks:
            case "players":
                return [self._seated(players) for players in self.lesson.spec.players]
            case "move":
                return [self._played(moves_in(line)) for line in self.lines]
            case "prediction":
                return self.lesson.guesses
        return []

    @property
    def answer(self) -> int | None:
        """The option to show to a reader who would rather just be told."""
        if self.asks == "players":
            return self.lesson.spec.players.index(self.lesson.deal.players)
        return next((index for index, option in enumerate(self.options) if not option.miss), None)

    def _seated(self, players: int) -> Option:
        lesson = replace(self.lesson, deal=replace(self.lesson.deal, players=players))
        return Option(players, None, lesson.start, lesson.solved.facts)

    def _played(self, moves: Sequence[str]) -> Option:
        attempt, start = self.lesson.attempt(moves), self.lesson.start
        first = next(move for move in start.legal_moves() if str(move) == moves[0])
        adviser = self.lesson.spec.adviser
        label = adviser.name_move(start, first) if adviser else moves[0]
        view = self.lesson.game.play(first).view(start.seat) if self.pauses else attempt.view
        return Option(label, start, view, attempt.facts, attempt.miss)


@cache
def steps(spec: AnySpec) -> tuple[Step, ...]:
    assert spec.teaching.teach_file
    every = tomllib.loads(spec.teaching.teach_file.read_text(encoding="utf-8"))
    made = []
    for name, fields in every.items():
        changes = fields.pop("changes", {})
        if "deal" in changes:
            changes["deal"] = read_deal(**changes["deal"])
        lesson = replace(lessons(spec)[fields.pop("lesson")], **changes)
        made.append(Step(name, lesson, **fields))
    return tuple(made)
