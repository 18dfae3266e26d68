"""A page's one Players selector. `host.js` passes each choice on to the panels that follow it."""

from dataclasses import dataclass

from hanbun.core.spec import AnySpec
from hanbun.widgets.parts.seating import players_choice
from hanbun.widgets.runtime.html import Html, tag
from hanbun.widgets.runtime.panel import Panel


@dataclass(frozen=True)
class Size:
    players: int = 3


class PlayersPanel(Panel[Size]):
    def __init__(self, spec: AnySpec, language: str) -> None:
        super().__init__(f"{spec.name}-players", language)
        self.spec = spec

    def start(self) -> Size:
        return Size()

    def value(self, state: Size) -> int:
        return state.players

    def draw(self, state: Size) -> Html:
        return tag("div.page-players", players_choice(self.spec, self.words, state.players, Size))
