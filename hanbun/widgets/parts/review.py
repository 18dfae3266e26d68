"""A game looked back on: the scores, the costliest decisions, and the hidden cards."""

from collections.abc import Callable
from functools import lru_cache
from itertools import accumulate

from hanbun.core.position import AnyPosition, AnyView, BaseView, seen_from
from hanbun.core.spec import AnyAdviser
from hanbun.core.work import Work
from hanbun.games import GAMES
from hanbun.teaching import review
from hanbun.widgets.parts import charts, gate
from hanbun.widgets.parts.advice import every_move, unsolved_note
from hanbun.widgets.parts.controls import fold_out, progress, row
from hanbun.widgets.runtime.html import Child, Html, tag
from hanbun.widgets.runtime.site_settings import on_site, site_settings
from hanbun.widgets.runtime.slices import SlicedWork
from hanbun.wording import Seat, Words

# A control that takes a game up again, from a decision's rank and its view.
Retry = Callable[[int, AnyView], Child]


@lru_cache(maxsize=1)
def _scores(adviser: AnyAdviser, views: tuple[AnyView, ...]) -> list[list[int]]:
    """Kept, since the review is drawn again after each slice."""
    return review.scores_over_time(adviser, list(views))


@lru_cache(maxsize=1)
def _ever_unsure(last: AnyView) -> bool:
    views = accumulate(last.history, type(last).after, initial=last.at_start())
    return any(None in view.scores for view in views)


class Reviewer:
    """Judges the decisions a slice at a time, so that the page stays alive while it works."""

    def __init__(self, adviser: AnyAdviser) -> None:
        self.adviser = adviser
        self._last: AnyView | None = None
        self._decisions: list[tuple[AnyView, object]] = []
        self._judged: list[review.Judged] = []
        self._work: SlicedWork | None = None

    def _serves(self, last: AnyView) -> bool:
        return self.adviser.serves(last.players, last.table.rules)

    def pending(self, last: AnyView) -> bool:
        if last != self._last:
            made = review.decisions(self.adviser, last) if self._serves(last) else ()
            self._decisions, self._judged = list(made), []
            self._last, self._work = last, SlicedWork(self._judging)
        return len(self._judged) < len(self._decisions)

    def advance(self, last: AnyView) -> None:
        if self.pending(last) and self._work:
            self._work.advance()

    def costliest(self, last: AnyView) -> list[review.Judged]:
        """None until every decision has been judged."""
        return [] if self.pending(last) else review.costliest(self._judged)

    def _judging(self) -> Work[None]:
        for view, move in self._decisions[len(self._judged) :]:
            self._judged.append((yield from review.judging(self.adviser, view, move)))
            yield

    def draw(self, words: Words, position: AnyPosition, seat: int, retry: Retry) -> Html:
        views = [seen_from(position, other) for other in range(position.players)]
        scores = enumerate(_scores(self.adviser, tuple(views)))
        curves = [(words.say(Seat(other)), dict(enumerate(line))) for other, line in scores]
        unseen = isinstance(position, BaseView) and _ever_unsure(position)
        revealed = (tag("li", words.say(said)) for said in self.adviser.revealed(position))
        return tag(
            "div.stage",
            tag(
                "div",
                tag("h2.heading", words("review.scores")),
                charts.lines(words, words(f"{position.game_name}.review.turn"), curves),
                tag("p.small", words("review.unseen")) if unseen else None,
                fold_out("revealed", words("review.hidden"), tag("ul.story", revealed)),
            ),
            tag(
                "div",
                tag("h2.heading", words("review.costliest")),
                self._verdicts(words, views[seat], retry),
            ),
            data_key="review",
        )

    def _verdicts(self, words: Words, last: AnyView, retry: Retry) -> Child:
        if not self._serves(last):
            return unsolved_note(words)
        if self.pending(last):
            return progress(words("review.working"), len(self._judged), len(self._decisions))
        costliest = self.costliest(last)
        key = "review.judged" if costliest else "review.faultless"
        return tag("p.small", words(key, decisions=len(self._judged))), (
            _decision(self.adviser, words, judged, retry(rank, judged.view))
            for rank, judged in enumerate(costliest)
        )


def _decision(adviser: AnyAdviser, words: Words, judged: review.Judged, retry: Child) -> Html:
    view, best, played = judged.view, judged.best, judged.played
    move = adviser.name_move(view, played.move)
    alike = next(c for c in judged.advice.choices if type(c.move) is type(played.move))
    second = words(f"{view.game_name}.review.alike", move=adviser.name_move(view, alike.move))
    return tag(
        "div.decision",
        tag("p", tag("b", words.say(adviser.situation(view)))),
        tag("p", words("review.played", move=move, loss=judged.cost)),
        tag("p.hint", words.say(judged.advice.why)),
        tag("p", second) if alike not in (best, played) else None,
        every_move(adviser, words, view, judged.advice),
        row(retry, _drill_link(words, view)),
    )


def _drill_link(words: Words, view: AnyView) -> Child:
    game = view.game_name
    if not (on_site() and game in site_settings().games and GAMES[game].training):
        return None
    name = f"practise:{len(view.history)}"
    return gate.carry_to(f"{game}-train", name, words("train.practise"), view)
