"""A game against simple opponents, with a word of help at each step."""

from collections.abc import Mapping

from hanbun.core.spec import AnyView
from hanbun.widgets.game_ui import Kit
from hanbun.widgets.panels.play.dealt_games import PERSON
from hanbun.widgets.panels.play.game_panel import TablePanel
from hanbun.widgets.panels.play.seating import Seating
from hanbun.widgets.panels.play.state import Sitting
from hanbun.widgets.parts.switches import defaults
from hanbun.widgets.runtime.html import Child, tag
from hanbun.widgets.runtime.panel import done_key
from hanbun.wording import Words

SEATS = (PERSON, "honest", "greedy", "honest", "greedy")


class FirstGamePanel(TablePanel):
    fixed_opponents = True

    def __init__(self, kit: Kit, language: str) -> None:
        super().__init__(kit, "first-game", language)

    def start(self) -> Sitting:
        return Sitting(Seating(3, SEATS, ("",) * len(SEATS), defaults(self.course)), "step")

    def saves(self, state: Sitting) -> Mapping[str, str]:
        done = {done_key(self.key): "1"} if state.kept.now and state.finished else {}
        return {**super().saves(state), **done}

    def help(self, state: Sitting, words: Words, view: AnyView) -> Child:
        return tag("p.hint", words.say(self.course.tip(view)), role="status")
