"""Advice as it is shown: one sentence, and every move's estimates for those who ask."""

import re
from collections.abc import Callable, Iterable

from hanbun.core.advice import AnyAdvice, Detail, estimates, estimates_head, estimates_key
from hanbun.core.position import AnyView
from hanbun.core.spec import AnyAdviser
from hanbun.core.work import Work
from hanbun.widgets.parts.controls import data_table, fold_out
from hanbun.widgets.runtime.html import Child, Html, button, tag
from hanbun.widgets.runtime.slices import SlicedWork
from hanbun.wording import Words


class AdviceCard:
    """Works out the advice on one view a slice at a time, and remembers it."""

    def __init__(self, adviser: AnyAdviser) -> None:
        self._adviser = adviser
        self._view: AnyView | None = None
        self._advice: AnyAdvice | None = None
        self._details: list[Detail] = []
        self._work = SlicedWork(self._advising)

    def _advising(self) -> Work[None]:
        assert self._view
        advice = yield from self._adviser.advising(self._view)
        yield
        self._advice, self._details = advice, self._adviser.explain(self._view, advice)

    def has_begun(self, view: AnyView) -> bool:
        return self._view == view

    def knows(self, view: AnyView) -> bool:
        """Whether `card` has nothing more to wait for."""
        return (self._advice is not None and self.has_begun(view)) or not self._serves(view)

    def _serves(self, view: AnyView) -> bool:
        return self._adviser.serves(view.players, view.table.rules)

    def advance(self, view: AnyView) -> None:
        if not self.has_begun(view):
            self._view, self._advice, self._work = view, None, SlicedWork(self._advising)
        if self._advice is None:
            self._work.advance()

    def on(self, view: AnyView) -> AnyAdvice:
        """The advice, however long that takes. A panel calls `advance` instead."""
        while self._advice is None or not self.has_begun(view):
            self.advance(view)
        return self._advice

    def card(self, words: Words, view: AnyView) -> Html:
        """The advice if it is known, and otherwise word that it is coming."""
        if not self._serves(view):
            return without_advice(self._adviser, words, view)
        if not self.knows(view):
            return tag("div.counsel", tag("p.small", words("advice.coming")), data_key="counsel")
        advice = self.on(view)
        return tag(
            "div.counsel",
            spoken(words.say(advice.sentences)),
            fold_out(
                "why",
                words("advice.why"),
                listed(words, self._details),
                every_move(self._adviser, words, view, advice),
            ),
            data_key="counsel",
        )


def unsolved_note(words: Words) -> Html:
    return tag("p.small", words("advice.unsolved"))


def without_advice(adviser: AnyAdviser, words: Words, view: AnyView) -> Html:
    """For rules that have not been solved: word of that, and what the cards alone say."""
    assert adviser.solutions
    exact = listed(words, adviser.solutions.exact(view))
    return tag("div.counsel", unsolved_note(words), exact, data_key="counsel")


def spoken(verdict: str) -> Html:
    """What to do is the first sentence, and is to be taken in at a glance."""
    action, *reason = re.split(r"(?<=\.)(?= )|(?<=。)", verdict, maxsplit=1)
    return tag("p", tag("b.action", action), reason)


def why_opener(words: Words, toggle: Callable[[], object], reasons: Child) -> Html:
    """A fold-out for reasons that are only worked out while it is open."""
    opened = reasons is not None
    opener = button("why", toggle, words("advice.why"), style="opener", aria_expanded=opened)
    return tag("div", opener, reasons, data_key="why")


def listed(words: Words, details: Iterable[Detail]) -> Child:
    return [
        (
            tag("p.reason", words.say(detail.title)),
            tag("ul.story", (tag("li", words.say(line)) for line in detail.lines)),
        )
        for detail in details
    ]


def every_move(adviser: AnyAdviser, words: Words, view: AnyView, advice: AnyAdvice) -> Html:
    lines = (
        [words.say(adviser.name_move(view, choice.move)), *estimates(words, choice)]
        for choice in advice.choices
    )
    method = words(f"{view.game_name}.why.method")
    return fold_out(
        "every-move",
        words("advice.every"),
        data_table(estimates_head(words, advice.choices), lines),
        tag("p.small", estimates_key(words), words("sentence-gap"), method),
    )
