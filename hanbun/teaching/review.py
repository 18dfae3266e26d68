"""Judges a seat's decisions by the advice, on what the seat knew at the time."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from hanbun.core import checks
from hanbun.core.advice import AnyAdvice, AnyChoice, Loss, loss_of
from hanbun.core.display import Grid, Part, Presentable
from hanbun.core.position import AnyGame, AnyPosition, AnyView, BaseGame, BaseView
from hanbun.core.spec import AnyAdviser
from hanbun.core.work import Work, finish
from hanbun.errors import SetupError
from hanbun.games import GAMES
from hanbun.wording import Phrase, Seat, Words

COSTLIEST = 3


@dataclass(frozen=True, repr=False)
class Judged(Presentable):
    """One decision: what the seat saw, the advice on that, and the choice that it made."""

    view: AnyView
    advice: AnyAdvice
    played: AnyChoice

    @property
    def best(self) -> AnyChoice:
        return self.advice.choices[0]

    @property
    def loss(self) -> Loss:
        return loss_of(self.best, self.played)

    @property
    def cost(self) -> Phrase:
        """The loss, as a sentence."""
        if self.best.win is not None:
            return Phrase("review.chance", best=self.best.win, played=self.played.win)
        return Phrase("review.points", points=self.loss.points)

    def _parts(self, words: Words) -> Sequence[Part]:
        adviser = _adviser_of(self.view)
        move = adviser.name_move(self.view, self.played.move)
        loss = self.cost if self.loss.is_mistake else Phrase("shown.no-mistake")
        facts = {"situation": adviser.situation(self.view), "why": self.advice.why}
        played = Phrase("review.played", move=move, loss=loss)
        return [words("shown.decision", played=played, **facts)]

    def __repr__(self) -> str:
        return f"<decision: played {str(self.played.move)!r}, advised {str(self.best.move)!r}>"


@dataclass(frozen=True, repr=False)
class Review(Presentable):
    """One seat's decisions, in the order of play."""

    seat: int
    decisions: tuple[Judged, ...]

    @property
    def mistakes(self) -> list[Judged]:
        """The decisions that lost enough to count, the costliest first."""
        return _mistakes(self.decisions)

    def _parts(self, words: Words) -> Sequence[Part]:
        def line(judged: Judged) -> list[str]:
            loss = judged.loss
            lost = words.say(loss.points)
            if loss.chance is not None:
                lost = words("shown.lost-chance", chance=loss.chance)
            turn, moves = judged.view.table.settled + 1, (judged.played.move, judged.best.move)
            return [str(turn), *map(str, moves), lost if loss.is_mistake else ""]

        counts = {"decisions": len(self.decisions), "mistakes": len(self.mistakes)}
        head = [words(f"shown.{key}") for key in ("turn", "played", "advised", "lost")]
        return [
            words("shown.review", who=Seat(self.seat), **counts),
            *(part for judged in self.mistakes[:COSTLIEST] for part in judged._parts(words)),
            Grid(head, [line(judged) for judged in self.decisions]),
        ]

    def __repr__(self) -> str:
        counts = f"decisions={len(self.decisions)} mistakes={len(self.mistakes)}"
        return f"<review seat={self.seat} {counts}>"


def review(position: AnyPosition, seat: int | None = None) -> Review:
    """Judge a seat's decisions so far by the advice, on what it could see at the time.

    Args:
        position: A game, or a view.
        seat: The seat to judge. A view is reviewed for its own.

    Returns:
        The `decisions` in the order of play, and the `mistakes`, the costliest first.

    Raises:
        SetupError: If `position` is neither, or it has no such seat.
        HanbunError: If there is no advice for the game's rules.
    """
    if isinstance(position, BaseGame):
        last = position.view(checks.number_in(seat, range(position.players), "seat"))
    elif isinstance(position, BaseView):
        last = position
        checks.one_of(position.seat if seat is None else seat, [position.seat], "seat")
    else:
        given = checks.quoted(position)
        raise SetupError("type", name="position", wanted="Game or View", given=given)
    adviser = _adviser_of(last)
    return Review(last.seat, tuple(judge(adviser, *made) for made in decisions(adviser, last)))


def _adviser_of(view: AnyView) -> AnyAdviser:
    if adviser := GAMES[view.game_name].adviser:
        return adviser
    raise SetupError("no-adviser")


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
    return Judged(view, advice, advice.choice(move))


def _mistakes(judged: Iterable[Judged]) -> list[Judged]:
    return sorted((j for j in judged if j.loss.is_mistake), key=lambda j: -j.loss.size)


def costliest(judged: list[Judged]) -> list[Judged]:
    return _mistakes(judged)[:COSTLIEST]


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
