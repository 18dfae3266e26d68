"""A playable example: a goal to reach or an outcome to predict."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import partial

from hanbun.core.position import AnyView
from hanbun.errors import HanbunError
from hanbun.teaching.lessons import Attempt, Lesson
from hanbun.widgets.game_ui import AnyUI
from hanbun.widgets.panels.take_away import Embed, take_away
from hanbun.widgets.parts import own_cards
from hanbun.widgets.parts.controls import live, row
from hanbun.widgets.parts.felt import Play
from hanbun.widgets.parts.gate import Gate
from hanbun.widgets.parts.names import by_animal
from hanbun.widgets.parts.questions import choices, judged, verdict
from hanbun.widgets.parts.story import story
from hanbun.widgets.runtime.html import Child, Html, button, join, tag
from hanbun.widgets.runtime.panel import Panel, done_key, worded
from hanbun.wording import Words


@dataclass(frozen=True)
class Progress:
    moves: tuple[str, ...] = ()
    picked: tuple[int, ...] = ()
    choice: int | None = None
    hinted: bool = False


def lesson_key(lesson: Lesson) -> str:
    return f"{lesson.spec.name}-lesson-{lesson.name}"


def is_done(lesson: Lesson, stored: Mapping[str, str]) -> bool:
    """A lesson is also done once each of its parts is."""
    parts = [is_done(part, stored) for part in lesson.parts]
    return done_key(lesson_key(lesson)) in stored or (bool(parts) and all(parts))


def table_before(ui: AnyUI, lesson: Lesson, words: Words) -> Html:
    """The table as it is asked about, without any tallies that would give the answer away."""
    table = ui.felt(lesson.start, words, None)
    return tag("div.concealing", table) if lesson.conceals else table


def prediction(
    ui: AnyUI, lesson: Lesson, words: Words, chosen: int | None, choose: Callable[[int], object]
) -> tuple[Html, Child]:
    """The table with its choices and, once one is chosen, how things turned out."""
    if chosen is None:
        options = row(choices(words, lesson.guesses, choose), key="choices")
        return join(table_before(ui, lesson, words), options), None
    return ui.felt(lesson.solved.view, words, None), judged(words, lesson.guesses[chosen])


class LessonPanel(Panel[Progress]):
    def __init__(self, ui: AnyUI, lesson: Lesson, language: str) -> None:
        marks = (done_key(lesson_key(each)) for each in (lesson, *lesson.parts))
        super().__init__(lesson_key(lesson), language, (*marks, *own_cards.watched(ui.spec)))
        self.ui, self.lesson = ui, lesson

    @property
    def _called(self) -> Words:
        return by_animal(self.words, self.lesson.start)

    def start(self) -> Progress:
        return Progress()

    def _say(self, part: str, attempt: Attempt | None = None) -> str:
        key = f"{self.ui.spec.name}.lesson.{self.lesson.name}.{part}"
        return self._called(key, **(attempt or self.lesson.solved).facts)

    def _solved(self, state: Progress) -> bool:
        if self.lesson.predict:
            return (
                state.choice is not None and self.lesson.options[state.choice] == self.lesson.answer
            )
        attempt = self.lesson.attempt(state.moves)
        return attempt.finished and not attempt.miss

    def saves(self, state: Progress) -> Mapping[str, str]:
        return {done_key(self.key): "1"} if self._solved(state) else {}

    def draw(self, state: Progress) -> Html:
        words, lesson = self._called, self.lesson
        table, result, finished = self._predict(state) if lesson.predict else self._play(state)
        done = tag("span.done", words("lesson.done")) if is_done(lesson, self.stored) else None
        kind = words("lesson.predict" if lesson.predict else "lesson.try")
        hint = tag("p.hint", self._say("hint")) if state.hinted and not finished else None
        return join(
            tag("p.kicker", kind, tag("b", self._say("title")), done),
            tag("p.ask", self._say("ask")),
            tag(
                "div.stage",
                tag("div", table),
                tag("div", live(result, hint), self._tools(state, finished)),
                data_key="stage",
            ),
            own_cards.example_notice(self.ui.spec, words, self.stored),
        )

    def _predict(self, state: Progress) -> tuple[Html, Child, bool]:
        table, result = prediction(
            self.ui, self.lesson, self._called, state.choice, lambda i: replace(state, choice=i)
        )
        if result is None:
            return table, None, False
        why = tag("p", self._say("why"))
        return (
            table,
            (result, why, story(self.ui.spec.name, self._called, self.lesson.solved.story)),
            True,
        )

    def _play(self, state: Progress) -> tuple[Html, Child, bool]:
        words, attempt = self._called, self.lesson.attempt(state.moves)
        told = story(self.ui.spec.name, words, attempt.story)
        if not attempt.finished:
            play = Play(
                state.picked,
                lambda picked: replace(state, picked=picked),
                partial(self._moved, state),
            )
            return self.ui.felt(attempt.view, words, play), told, False
        if miss := attempt.miss:
            result: Child = verdict(False, words.say(miss))
        else:
            result = verdict(True, words("lesson.reached")), tag("p", self._say("why", attempt))
        return self.ui.felt(attempt.view, words, None), (result, told), True

    def _moved(self, state: Progress, move: str) -> Progress:
        moves = (*state.moves, move)
        self.lesson.attempt(moves)  # refuses a move that can't be made
        return replace(state, moves=moves, picked=())

    def _on_show(self, state: Progress) -> AnyView:
        if self.lesson.predict:
            return self.lesson.start if state.choice is None else self.lesson.solved.view
        return self.lesson.attempt(state.moves).view

    def _tools(self, state: Progress, finished: bool) -> Html:
        fresh = Progress(hinted=state.hinted)
        undone = replace(fresh, moves=state.moves if state.picked else state.moves[:-1])
        tools = {
            "hint": None if finished or state.hinted else replace(state, hinted=True),
            "undo": None if state == fresh else undone,
            "retry": None if state == fresh else fresh,
        }
        return row(
            (
                button(
                    name,
                    partial(replace, target) if target else None,
                    self._called(f"ui.{name}"),
                    style="button.quiet",
                )
                for name, target in tools.items()
            ),
            take_away(
                self._called,
                Gate.of_example(self._on_show(state)),
                Embed(self._say("title")),
                icon=True,
                concealed=self.lesson.conceals and not finished,
            ),
            key="tools",
        )

    def refusal(self, state: Progress, error: HanbunError) -> str:
        return worded(self._called, error)
