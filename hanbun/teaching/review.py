"""Judges a seat's decisions by the advice, on what the seat knew at the time."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from hanbun.core.advice import AnyAdvice, AnyChoice
from hanbun.core.position import AnyGame, AnyView
from hanbun.core.spec import AnyAdviser
from hanbun.core.work import Work, finish

# Smaller losses are within the advice's error.
LEAST_POINTS, LEAST_CHANCE = 1.0, 0.04
COSTLIEST = 3


@dataclass(frozen=True)
class Judged:
    view: AnyView
    advice: AnyAdvice
    played: AnyChoice

    @property
    def best(self) -> AnyChoice:
        return self.advice.choices[0]

    @property
    def varied(self) -> bool:
        """Whether the advice was to play a mix, led by its best move, and this move is in it."""
        most = max(choice.mix or 0 for choice in self.advice.choices)
        return bool(self.played.mix) and self.best.mix == most

    @property
    def cost(self) -> float:
        """The loss, in multiples of the least that counts."""
        if self.varied:
            return 0
        if self.best.win is not None and self.played.win is not None:
            return (self.best.win - self.played.win) / LEAST_CHANCE
        return max(self.best.worth - self.played.worth, 0) / LEAST_POINTS


def decisions(adviser: AnyAdviser, last: AnyView) -> Iterator[tuple[AnyView, object]]:
    """Each view in which the seat had a choice, with the move that it made."""
    view = last.at_start()
    for event in last.history:
        moves = view.legal_moves()
        if len(moves) > 1 and (move := adviser.own_move(view, event)) in moves:
            yield view, move
        view = view.after(event)


def game_behind(games: Iterable[AnyGame], view: AnyView) -> AnyGame:
    """Of a game's positions, the one in which a decision was made."""
    turns = (game for game in games if game.to_move == view.seat)
    return next(game for game in turns if game.view(view.seat) == view)


def judge(adviser: AnyAdviser, view: AnyView, move: object) -> Judged:
    return finish(judging(adviser, view, move))


def judging(adviser: AnyAdviser, view: AnyView, move: object) -> Work[Judged]:
    advice = yield from adviser.advising(view)
    return Judged(view, advice, next(choice for choice in advice.choices if choice.move == move))


def costliest(judged: list[Judged]) -> list[Judged]:
    return sorted((j for j in judged if j.cost >= 1), key=lambda j: -j.cost)[:COSTLIEST]


def scores_over_time(adviser: AnyAdviser, views: list[AnyView]) -> list[list[int]]:
    """For each seat, as the view given for it knows: its points after each turn, from none."""
    lines = []
    for seat, last in enumerate(views):
        view, points = last.at_start(), {0: 0}
        for event in last.history:
            view = view.after(event)
            points[view.table.settled] = adviser.points(view, seat)
        lines.append(list(points.values()))
    return lines
