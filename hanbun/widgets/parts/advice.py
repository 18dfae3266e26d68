"""Advice as it is shown: one sentence, and every move's estimates for those who ask."""

from typing import Any

from hanbun.core.advice import Advice, Choice
from hanbun.core.spec import AnyView, Course
from hanbun.core.work import Work
from hanbun.widgets.parts.controls import fold_out, table
from hanbun.widgets.runtime.html import Child, Html, tag
from hanbun.widgets.runtime.slices import Errand
from hanbun.wording import Words


class Adviser:
    """Works out the advice on one view a slice at a time, and remembers it."""

    def __init__(self, course: Course) -> None:
        self._course = course
        self._view: AnyView | None = None
        self._advice: Advice[Any] | None = None
        self._errand = Errand(self._advising)

    def _advising(self) -> Work[None]:
        assert self._view
        self._advice = yield from self._course.advising(self._view)

    def has_begun(self, view: AnyView) -> bool:
        return self._view == view

    def knows(self, view: AnyView) -> bool:
        return self._advice is not None and self.has_begun(view)

    def advance(self, view: AnyView) -> None:
        if not self.has_begun(view):
            self._view, self._advice, self._errand = view, None, Errand(self._advising)
        if self._advice is None:
            self._errand.advance()

    def on(self, view: AnyView) -> Advice[Any]:
        """The advice, however long that takes. A panel calls `advance` instead."""
        while self._advice is None or not self.has_begun(view):
            self.advance(view)
        return self._advice

    def card(self, words: Words, view: AnyView) -> Html:
        """The advice if it is known, and otherwise word that it is coming."""
        if not self.knows(view):
            return tag("div.counsel", tag("p.small", words("advice.coming")), data_key="counsel")
        advice = self.on(view)
        return tag(
            "div.counsel",
            tag("p", words.say(advice.sentences)),
            every_move(self._course, words, view, advice),
            data_key="counsel",
        )


def every_move(course: Course, words: Words, view: AnyView, advice: Advice[Any]) -> Html:
    columns = [name for name in ("win", "mix") if getattr(advice.choices[0], name) is not None]

    def line(choice: Choice[Any]) -> list[Child]:
        margin = tag("small", " ±", words.say(choice.margin)) if choice.margin else None
        return [
            words.say(course.name_move(view, choice.move)),
            (words.format_field(choice.worth, "+"), margin),
            *(words.format_field(float(getattr(choice, name)), "%") for name in columns),
        ]

    head = [words(f"advice.{name}") for name in ("move", "worth", *columns)]
    method = words(f"{course.name}.why.method")
    if advice.error is not None:
        method = words("advice.solved", error=f"{advice.error:.2%}")
    return fold_out(
        "every-move",
        words("advice.every"),
        table(head, map(line, advice.choices)),
        tag("p.small", words("advice.key"), words("sentence-gap"), method),
    )
