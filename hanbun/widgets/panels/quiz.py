"""A short quiz. Its positions and answers come from the engine, and differ each time."""

import secrets
from collections.abc import Mapping
from dataclasses import dataclass, replace

from hanbun.teaching.lessons import Lesson
from hanbun.teaching.quiz import question
from hanbun.widgets.game_ui import AnyUI
from hanbun.widgets.panels.lesson import prediction
from hanbun.widgets.parts import own_cards
from hanbun.widgets.parts.controls import live, row
from hanbun.widgets.parts.names import by_animal
from hanbun.widgets.parts.story import story
from hanbun.widgets.runtime.html import Html, button, join, tag
from hanbun.widgets.runtime.panel import Panel, done_key


@dataclass(frozen=True)
class Answers:
    seed: int | None = None
    given: tuple[int, ...] = ()
    showing: int = 0


class QuizPanel(Panel[Answers]):
    def __init__(self, ui: AnyUI, language: str) -> None:
        super().__init__(f"{ui.spec.name}-quiz", language, own_cards.watched(ui.spec))
        self.ui, self.kinds = ui, list(ui.spec.teaching.questions)

    def start(self) -> Answers:
        return Answers()

    def saves(self, state: Answers) -> Mapping[str, str]:
        return {done_key(self.key): "1"} if len(state.given) == len(self.kinds) else {}

    def _question(self, state: Answers, number: int) -> Lesson:
        return question(self.ui.spec, self.kinds[number], state.seed or 0)

    def draw(self, state: Answers) -> Html:
        number, total = state.showing, len(self.kinds)
        if state.seed is None:
            return row(self._begin("begin"))
        if number == total:
            return self._score(state)
        lesson = self._question(state, number)
        words = by_animal(self.words, lesson.start)
        chosen = state.given[number] if number < len(state.given) else None
        table, result = prediction(
            self.ui, lesson, words, chosen, lambda i: replace(state, given=(*state.given, i))
        )
        onward = button(
            "next",
            lambda: replace(state, showing=number + 1),
            words("ui.next"),
            style="button.primary",
        )
        ask = words(f"{self.ui.spec.name}.quiz.{lesson.name}", **lesson.solved.facts)
        told = story(self.ui.spec.name, words, lesson.solved.story) if result else None
        count = words("quiz.number", number=number + 1, total=total)
        return join(
            # The page scrolls to this when its key is new.
            tag("p.kicker.playing", count, data_key=f"question-{number}"),
            tag("p.ask", ask, aria_live="polite"),
            tag(
                "div.stage",
                tag("div", table),
                tag("div", live(result), row(onward, key="onward") if result else None, told),
                data_key="stage",
            ),
            own_cards.example_notice(self.ui.spec, words, self.stored),
        )

    def _score(self, state: Answers) -> Html:
        asked = (self._question(state, number) for number in range(len(state.given)))
        right = sum(q.options.index(q.answer) == i for q, i in zip(asked, state.given, strict=True))
        score = self.words("quiz.score", right=right, total=len(self.kinds))
        return join(live(tag("p.answer", score)), row(self._begin("again")))

    def _begin(self, name: str) -> Html:
        label = self.words(f"quiz.{name}")
        return button(name, lambda: Answers(secrets.randbits(32)), label, style="button.primary")
