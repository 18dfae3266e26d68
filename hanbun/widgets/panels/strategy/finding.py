"""A computed answer for a chosen number of players."""

from abc import abstractmethod
from dataclasses import dataclass

from hanbun.core import checks
from hanbun.core.spec import Course
from hanbun.kemono.ui.felt import stand_in_notice
from hanbun.widgets.parts.controls import choice, live, numbers
from hanbun.widgets.runtime.html import Child, Html, join, tag
from hanbun.widgets.runtime.panel import Panel


@dataclass(frozen=True)
class Size:
    players: int = 3


class Finding(Panel[Size]):
    name: str

    def __init__(self, course: Course, language: str) -> None:
        super().__init__(f"{course.name}-strategy-{self.name}", language)
        self.course = course

    def start(self) -> Size:
        return Size()

    def say(self, key: str, **facts: object) -> str:
        return self.words(f"study.{self.name}.{key}", **facts)

    @abstractmethod
    def found(self, players: int) -> tuple[str, Child, str]:
        """The sentence, the chart, and how they were worked out."""

    def draw(self, state: Size) -> Html:
        sentence, chart, method = self.found(
            checks.number_in(state.players, self.course.players, "players")
        )
        sizes = numbers(self.course.players)
        return join(
            live(tag("p.answer", sentence)),
            chart,
            choice("players", self.words("ui.players"), sizes, state.players, Size),
            tag("p.small", method),
            stand_in_notice(self.words) if self.course.name == "kemono" else None,
        )
