"""Judges a seat's decisions by the advice, on what the seat knew at the time."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from hanbun.core.advice import Advice, Choice
from hanbun.core.spec import AnyGame, AnyView, Course
from hanbun.core.work import Work, finish

# Smaller losses are within the advice's error.
LEAST_POINTS, LEAST_CHANCE = 1.0, 0.04
COSTLIEST = 3


@dataclass(frozen=True)
class Judged:
    view: AnyView
    advice: Advice[Any]
    played: Choice[Any]

    @property
    def best(self) -> Choice[Any]:
        return self.advice.choices[0]

    @property
    def cost(self) -> float:
        """The loss, in multiples of the least that counts."""
        if self.best.win is not None and self.played.win is not None:
            return (self.best.win - self.played.win) / LEAST_CHANCE
        return (self.best.worth - self.played.worth) / LEAST_POINTS


def decisions(course: Course, last: AnyView) -> Iterator[tuple[AnyView, Any]]:
    """Each view in which the seat had a choice, with the move that it made."""
    view = last.at_start()
    for event in last.history:
        moves = view.legal_moves()
        if len(moves) > 1 and (move := course.hindsight.own_move(view, event)) in moves:
            yield view, move
        view = view.after(event)


def game_behind(games: Iterable[AnyGame], view: AnyView) -> AnyGame:
    """Of a game's positions, the one in which a decision was made."""
    turns = (game for game in games if game.to_move == view.seat)
    return next(game for game in turns if game.view(view.seat) == view)


def judge(course: Course, view: AnyView, move: Any) -> Judged:
    return finish(judging(course, view, move))


def judging(course: Course, view: AnyView, move: Any) -> Work[Judged]:
    advice = yield from course.advising(view)
    return Judged(view, advice, next(choice for choice in advice.choices if choice.move == move))


def costliest(judged: list[Judged]) -> list[Judged]:
    return sorted((j for j in judged if j.cost >= 1), key=lambda j: -j.cost)[:COSTLIEST]


def scores_over_time(course: Course, views: list[AnyView]) -> list[list[int]]:
    """For each seat, as the view given for it knows: its points after each turn, from none."""
    lines = []
    for seat, last in enumerate(views):
        view, points = last.at_start(), {0: 0}
        for event in last.history:
            view = view.after(event)
            points[view.table.settled] = course.hindsight.points(view, seat)
        lines.append(list(points.values()))
    return lines
