"""Playable examples. A lesson is data, and the engine works out its answer."""

from __future__ import annotations

import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, cached_property

from hanbun.core.position import AnyGame, AnyView
from hanbun.core.spec import AnySpec, Facts
from hanbun.errors import IllegalMoveError
from hanbun.teaching.story import outcome, told
from hanbun.wording import LANGUAGES, Phrase, Seat, catalogue


def moves_in(line: str) -> list[str]:
    return [" ".join(move.split()) for move in line.split(",") if move.strip()]


@dataclass(frozen=True)
class Deal:
    """A game from a seed, or with some cards on top of each pile, by the pile's name."""

    players: int
    seed: int | None = None
    rules: Mapping[str, object] = field(default_factory=dict)
    top: Mapping[str, str] = field(default_factory=dict)

    def game(self, spec: AnySpec) -> AnyGame:
        piles = spec.teaching.stack(self.top) if self.seed is None else {}
        game: AnyGame = spec.new_game(
            self.players, self.seed, rules=spec.rules(**self.rules), **piles
        )
        return game


@dataclass(frozen=True)
class Option:
    """An answer that a question offers, with the table before it and where it leads."""

    label: object
    before: AnyView | None
    view: AnyView | None
    facts: Facts = field(default_factory=dict)
    # Why it is wrong, if it is.
    miss: Phrase | None = None
    # An author's own words on it, and whether cards that they left open decided how it went.
    why: str = ""
    by_chance: bool = False


@dataclass(frozen=True, eq=False)
class Lesson:
    """Either a goal to reach, or a fact to predict. `docs/extending.md` lists the fields."""

    spec: AnySpec
    name: str
    rules: Sequence[str]
    deal: Deal
    seat: int = 0
    opening: str = ""
    rewind: int = 0
    replies: Sequence[str] = ()
    solution: Sequence[str] = ()
    goal: Sequence[str] = ()
    script: Sequence[str] = ()
    predict: str = ""
    choices: Sequence[object] = ()
    conceals: bool = False
    shows_switch: str = ""
    part_of: str = ""

    @cached_property
    def game(self) -> AnyGame:
        return self.deal.game(self.spec).play_all(moves_in(self.opening))

    @cached_property
    def start(self) -> AnyView:
        """The position that the learner is shown."""
        view: AnyView = self.game.view(self.seat)
        return view.at_start().after_all(view.history[: -self.rewind]) if self.rewind else view

    @cached_property
    def solved(self) -> Attempt:
        if self.predict:
            return Attempt(self, self.game.play_all(self.script))
        return self.attempt(self.solution)

    @property
    def answer(self) -> object:
        return self.solved.facts[self.predict]

    @property
    def options(self) -> list[object]:
        options: list[object] = []
        for choice in self.choices:
            if choice == "seats":
                options += map(Seat, range(self.game.players))
            else:
                options.append(Phrase(f"choice.{choice}") if isinstance(choice, str) else choice)
        return options

    @property
    def guesses(self) -> list[Option]:
        """A prediction's options, which all lead to the same table."""
        solved, miss = self.solved, Phrase("lesson.not-so", answer=self.answer)
        return [
            Option(x, self.start, solved.view, solved.facts, None if x == self.answer else miss)
            for x in self.options
        ]

    @property
    def parts(self) -> list[Lesson]:
        """The lessons that take this one case by case."""
        return [lesson for lesson in lessons(self.spec).values() if lesson.part_of == self.name]

    def attempt(self, moves: Sequence[str]) -> Attempt:
        """The learner's moves, with the rivals' scripted replies between them."""
        attempt, replies = Attempt(self, self.game), iter(self.replies)
        for move in moves:
            if attempt.finished:
                raise IllegalMoveError("over")
            attempt = Attempt(self, attempt.game.play(move))
            while not attempt.finished and attempt.game.to_move != self.seat:
                attempt = Attempt(self, attempt.game.play(next(replies)))
        return attempt

    def miss_key(self, fact: str) -> str:
        """The lesson's own words for missing this part of its goal, or else the game's."""
        own = f"{self.spec.name}.lesson.{self.name}.miss.{fact}"
        return own if own in catalogue(LANGUAGES[0]) else f"{self.spec.name}.miss.{fact}"

    def switched(self, setting: object) -> Lesson:
        """The same example with its switch set another way."""
        rules = {**self.deal.rules, self.shows_switch: setting}
        return replace(self, deal=replace(self.deal, rules=rules))


@dataclass(frozen=True, eq=False)
class Attempt:
    lesson: Lesson
    game: AnyGame

    @property
    def finished(self) -> bool:
        return self.game.over or self.game.table.settled > self.lesson.game.table.settled

    @cached_property
    def view(self) -> AnyView:
        return outcome(self.lesson.start, self.game.view(self.lesson.seat))

    @cached_property
    def facts(self) -> Facts:
        return self.lesson.spec.teaching.facts(self.lesson.start, self.view)

    @property
    def story(self) -> list[Phrase]:
        return told(self.lesson.start, self.view)

    @property
    def miss(self) -> Phrase | None:
        """The first way in which a finished attempt falls short of the goal, if it does."""
        for fact in self.lesson.goal:
            got, wanted = self.facts[fact], self.lesson.solved.facts[fact]
            if got != wanted:
                return Phrase(self.lesson.miss_key(fact), **self.facts, got=got, wanted=wanted)
        return None


def read_deal(
    players: int, seed: int | None = None, rules: Mapping[str, object] | None = None, **top: str
) -> Deal:
    return Deal(players, seed, rules or {}, top)


@cache
def lessons(spec: AnySpec) -> dict[str, Lesson]:
    """A game's lessons, in teaching order."""
    every = tomllib.loads(spec.teaching.lesson_file.read_text(encoding="utf-8"))
    return {
        name: Lesson(spec, name, **fields | {"deal": read_deal(**fields["deal"])})
        for name, fields in every.items()
    }
