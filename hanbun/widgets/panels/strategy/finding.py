"""A computed answer for a chosen number of players."""

from abc import abstractmethod
from dataclasses import dataclass

from hanbun.core import checks
from hanbun.core.spec import AnySpec
from hanbun.widgets.parts import own_cards
from hanbun.widgets.parts.controls import live
from hanbun.widgets.parts.seating import players_choice
from hanbun.widgets.runtime.html import Child, Html, join, tag
from hanbun.widgets.runtime.panel import Panel


@dataclass(frozen=True)
class Size:
    players: int = 3


class Finding(Panel[Size]):
    name: str

    def __init__(self, spec: AnySpec, language: str) -> None:
        super().__init__(f"{spec.name}-strategy-{self.name}", language)
        self.spec = spec

    def start(self) -> Size:
        return Size()

    def say(self, key: str, **facts: object) -> str:
        return self.words(f"study.{self.name}.{key}", **facts)

    @abstractmethod
    def found(self, players: int) -> tuple[str, Child, str]:
        """The sentence, the chart, and how they were worked out."""

    def draw(self, state: Size) -> Html:
        sentence, chart, method = self.found(
            checks.number_in(state.players, self.spec.players, "players")
        )
        return join(
            live(tag("p.answer", sentence)),
            chart,
            players_choice(self.spec, self.words, state.players, Size),
            tag("p.small", method),
            own_cards.stand_in_notice(self.spec, self.words),
        )
