"""Advice as it is shown: one sentence, and every move's estimates for those who ask."""

from typing import Any

from hanbun.advice import Advice, Choice
from hanbun.course import AnyView, Course
from hanbun.widgets.html import Child, Html, tag
from hanbun.widgets.parts import fold_out, table
from hanbun.wording import Words


class Adviser:
    """Remembers the latest advice, since a panel draws the same view many times."""

    def __init__(self, course: Course) -> None:
        self._course = course
        self._latest: tuple[AnyView, Advice[Any]] | None = None

    def knows(self, view: AnyView) -> bool:
        return self._latest is not None and self._latest[0] == view

    def on(self, view: AnyView) -> Advice[Any]:
        if self._latest is None or not self.knows(view):
            self._latest = view, self._course.advise(view)
        return self._latest[1]

    def card(self, words: Words, view: AnyView) -> Html:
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
