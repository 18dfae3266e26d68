"""A game between any people and bots, with hints on request. The browser keeps it."""

from dataclasses import replace
from functools import partial

from hanbun.core.spec import AnyView
from hanbun.records import links
from hanbun.widgets.game_ui import Kit
from hanbun.widgets.panels.play import dealt_games
from hanbun.widgets.panels.play.game_panel import TablePanel
from hanbun.widgets.panels.play.seating import Seating, from_record
from hanbun.widgets.panels.play.state import PACES, Sitting
from hanbun.widgets.parts.advice import Adviser
from hanbun.widgets.parts.controls import choice, row
from hanbun.widgets.parts.switches import defaults
from hanbun.widgets.runtime.html import Child, button, tag
from hanbun.wording import Phrase, Seat, Words

SEATS = (dealt_games.PERSON, "expert", "greedy", "suspicious", "honest")


class PlayPanel(TablePanel):
    linked = True

    def __init__(self, kit: Kit, language: str) -> None:
        super().__init__(kit, "play", language)
        self.adviser = Adviser(kit.course)

    def start(self) -> Sitting:
        return Sitting(Seating(3, SEATS, ("",) * len(SEATS), defaults(self.course)), "steady")

    def from_link(self, state: Sitting, fragment: str) -> Sitting:
        return state.left_for(from_record(self.course, links.unpack(fragment)))

    def _to_advise(self, state: Sitting) -> AnyView | None:
        asked = state.hinted and not state.setting_up and state.deciding
        return state.on_show(self.course)[1] if asked else None

    def pending(self, state: Sitting) -> int | None:
        view = self._to_advise(state)
        return 0 if view and not self.adviser.knows(view) else super().pending(state)

    def advance(self, state: Sitting) -> Sitting:
        if view := self._to_advise(state):
            self.adviser.advance(view)
            return state
        return super().advance(state)

    def help(self, state: Sitting, words: Words, view: AnyView) -> Child:
        ask = button("hint", partial(replace, state, hinted=True), words("ui.hint"))
        shown = self.adviser.card(words, view) if state.hinted else row(ask)
        return tag("div", shown, aria_live="polite", data_key="help")

    def extras(self, state: Sitting, words: Words) -> Child:
        bots = tuple(
            Phrase("play.bot", who=Seat(seat), style=Phrase(f"style.{style}"))
            for seat, style in enumerate(state.dealt.seats)
            if style != dealt_games.PERSON
        )
        paces = {pace: words(f"play.pace-{pace}") for pace in PACES}
        pace = choice(
            "pace", words("play.pace"), paces, state.pace, lambda p: replace(state, pace=p)
        )
        return (
            None if state.finished else pace,
            tag("p.small", words("play.bots", bots=bots)) if bots else None,
        )
