"""A game against simple opponents, with a word of help at each step."""

from collections.abc import Mapping

from hanbun.course import AnyView
from hanbun.widgets.html import Child, tag
from hanbun.widgets.kits import Kit
from hanbun.widgets.panel import done_key
from hanbun.widgets.play.kept import PERSON
from hanbun.widgets.play.seating import Seating
from hanbun.widgets.play.sitting import Sitting
from hanbun.widgets.play.table import TablePanel
from hanbun.widgets.switches import defaults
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
