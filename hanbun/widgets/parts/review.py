"""A game looked back on: the scores, the costliest decisions, and the hidden cards."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

from hanbun.core.position import BaseGame
from hanbun.core.spec import AnyView, Course
from hanbun.core.work import Work
from hanbun.teaching import review
from hanbun.widgets.parts import charts
from hanbun.widgets.parts.advice import every_move
from hanbun.widgets.parts.controls import fold_out, progress, row
from hanbun.widgets.runtime.html import Child, Html, tag
from hanbun.widgets.runtime.slices import Errand
from hanbun.wording import Phrase, Seat, Words

# A control that takes a game up again, from a decision's rank and its view.
Retry = Callable[[int, AnyView], Child]


@lru_cache(maxsize=1)
def _scores(course: Course, views: tuple[AnyView, ...]) -> list[list[int]]:
    """Kept, since the review is drawn again after each slice."""
    return review.scores_over_time(course, list(views))


class Reviewer:
    """Judges the decisions a slice at a time, so that the page stays alive while it works."""

    def __init__(self) -> None:
        self._last: AnyView | None = None
        self._decisions: list[tuple[AnyView, Any]] = []
        self._judged: list[review.Judged] = []
        self._errand: Errand | None = None

    def pending(self, course: Course, last: AnyView) -> bool:
        if last != self._last:
            self._decisions, self._judged = list(review.decisions(course, last)), []
            self._last, self._errand = last, Errand(lambda: self._judging(course))
        return len(self._judged) < len(self._decisions)

    def advance(self, course: Course, last: AnyView) -> None:
        if self.pending(course, last) and self._errand:
            self._errand.advance()

    def _judging(self, course: Course) -> Work[None]:
        for view, move in self._decisions[len(self._judged) :]:
            self._judged.append((yield from review.judging(course, view, move)))
            yield

    def draw(self, course: Course, words: Words, position: Any, seat: int, retry: Retry) -> Html:
        whole, seats = isinstance(position, BaseGame), range(position.players)
        views = [position.view(other) if whole else position for other in seats]
        scores = enumerate(_scores(course, tuple(views)))
        curves = [(words.say(Seat(other)), dict(enumerate(line))) for other, line in scores]
        unseen = any(score is None for score in position.scores)
        revealed = (tag("li", words.say(said)) for said in course.hindsight.revealed(position))
        return tag(
            "div.stage",
            tag(
                "div",
                tag("h2.heading", words("review.scores")),
                charts.lines(words, words(f"{course.name}.review.turn"), curves),
                tag("p.small", words("review.unseen")) if unseen else None,
                fold_out("revealed", words("review.hidden"), tag("ul.story", revealed)),
            ),
            tag(
                "div",
                tag("h2.heading", words("review.costliest")),
                self._verdicts(course, words, views[seat], retry),
            ),
            data_key="review",
        )

    def _verdicts(self, course: Course, words: Words, last: AnyView, retry: Retry) -> Child:
        if self.pending(course, last):
            return progress(words("review.working"), len(self._judged), len(self._decisions))
        costliest = review.costliest(self._judged)
        key = "review.judged" if costliest else "review.faultless"
        return tag("p.small", words(key, decisions=len(self._judged))), (
            _decision(course, words, judged, retry(rank, judged.view))
            for rank, judged in enumerate(costliest)
        )


def _decision(course: Course, words: Words, judged: review.Judged, retry: Child) -> Html:
    view, best, played = judged.view, judged.best, judged.played
    loss = Phrase("review.points", points=best.worth - played.worth)
    if best.win is not None:
        loss = Phrase("review.chance", best=best.win, played=played.win)
    alike = next(c for c in judged.advice.choices if type(c.move) is type(played.move))
    second = words(f"{course.name}.review.alike", move=course.name_move(view, alike.move))
    return tag(
        "div.decision",
        tag("p", tag("b", words.say(course.hindsight.situation(view)))),
        tag("p", words("review.played", move=course.name_move(view, played.move), loss=loss)),
        tag("p.hint", words.say(judged.advice.why)),
        tag("p", second) if alike not in (best, played) else None,
        every_move(course, words, view, judged.advice),
        row(retry),
    )
