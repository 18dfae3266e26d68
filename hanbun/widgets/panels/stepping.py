"""One step to a screen and one tap to a step: the frame of the teach, and of an author's steps."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Generic, Protocol, TypeVar

from hanbun.teaching.lessons import Option
from hanbun.widgets.parts.questions import choices
from hanbun.widgets.runtime.html import Child, Html, button, tag
from hanbun.widgets.runtime.panel import Panel
from hanbun.wording import Words


@dataclass(frozen=True)
class Place:
    """All of the state. It holds no history, so that every screen can be drawn in advance."""

    step: int = 0
    choice: int | None = None


class AnyStep(Protocol):
    @property
    def asks(self) -> str: ...
    @property
    def options(self) -> Sequence[Option]: ...
    @property
    def answer(self) -> int | None: ...


StepT = TypeVar("StepT", bound=AnyStep)


@dataclass(frozen=True)
class Screen:
    words: Words
    said: Child
    picture: Child
    small_print: Child


class SteppingPanel(Panel[Place], Generic[StepT]):
    steps: Sequence[StepT]
    style = ""

    def start(self) -> Place:
        return Place()

    def is_last(self, state: Place) -> bool:
        return state.step == len(self.steps) - 1

    def after_last(self) -> Child:
        """What stands in place of Next."""
        return None

    @abstractmethod
    def screen(self, state: Place, step: StepT, index: int | None) -> Screen:
        """`index` is that of the option on show, if there is one."""

    def draw(self, state: Place) -> Html:
        if state.step < 0:
            raise IndexError(state.step)
        step = self.steps[state.step]
        index = step.answer if state.choice is None and step.asks == "players" else state.choice
        screen = self.screen(state, step, index)
        return tag(
            f"div.teach.{self.style}",
            self._head(state),
            tag("div.teach-words", screen.said),
            tag("div.teach-picture", screen.picture) if screen.picture else None,
            tag("p.small.teach-print", screen.small_print),
            tag("div.teach-bar", self._back(state), self._onward(state, index, screen.words)),
        )

    def _head(self, state: Place) -> Html:
        number, total = state.step + 1, len(self.steps)
        label = self.words("teach.step", number=number, total=total)
        restart = button("restart", Place, self.words("teach.restart"), style="button.quiet")
        return tag(
            "div.teach-head",
            tag("span", label, aria_hidden=True),
            tag("progress.progress", value=number, max=total, aria_label=label),
            restart if state.step else None,
        )

    def _back(self, state: Place) -> Html:
        """Back retraces the way forward: from a result to its question, then to the last result."""
        back = None
        if state.choice is not None and self.steps[state.step].asks != "players":
            back = partial(Place, state.step)
        elif state.step:
            back = partial(Place, state.step - 1, self.steps[state.step - 1].answer)
        return button("back", back, self.words("teach.back"), data_arrow="ArrowLeft")

    def _onward(self, state: Place, index: int | None, words: Words) -> Child:
        step = self.steps[state.step]
        if step.options and (index is None or (step.asks == "move" and step.options[index].miss)):
            choose = partial(Place, state.step)
            return choices(words, step.options, choose, index, "button.primary", data_answer=True)
        if self.is_last(state):
            return self.after_last()
        onward = partial(Place, state.step + 1)
        label = words("ui.next")
        return button("next", onward, label, style="button.primary", data_arrow="ArrowRight")
