"""A game against simple opponents, with a word of help at each step."""

from collections.abc import Mapping

from hanbun.core.position import AnyView
from hanbun.widgets.game_ui import AnyUI
from hanbun.widgets.panels.play.game_panel import GamePanel
from hanbun.widgets.panels.play.seating import Seating
from hanbun.widgets.panels.play.state import PlayState
from hanbun.widgets.runtime.html import Child, tag
from hanbun.widgets.runtime.panel import done_key
from hanbun.wording import Words

BOTS = ("honest", "greedy", "honest", "greedy")


class FirstGamePanel(GamePanel):
    fixed_opponents = True

    def __init__(self, ui: AnyUI, language: str) -> None:
        super().__init__(ui, "first-game", language)

    def start(self) -> PlayState:
        return PlayState(Seating.against(self.spec, *BOTS), "step")

    def saves(self, state: PlayState) -> Mapping[str, str | None]:
        done = {done_key(self.key): "1"} if state.games.now and state.finished else {}
        return {**super().saves(state), **done}

    def help(self, state: PlayState, words: Words, view: AnyView) -> Child:
        return tag("p.hint", words.say(self.spec.teaching.tip(view)), role="status")
