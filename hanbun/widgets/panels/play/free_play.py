"""A game between any people and bots, with hints on request. The browser keeps it."""

from dataclasses import replace
from functools import partial
from typing import Self

from hanbun.core.position import AnyGame, AnyView, position_of
from hanbun.records import dumps, links
from hanbun.widgets.game_ui import AnyUI
from hanbun.widgets.panels.play import dealt_games
from hanbun.widgets.panels.play.game_panel import GamePanel
from hanbun.widgets.panels.play.seating import Seating, from_record
from hanbun.widgets.panels.play.state import PACES, PlayState
from hanbun.widgets.parts.advice import AdviceCard
from hanbun.widgets.parts.controls import choice, row
from hanbun.widgets.parts.seating import bot_names
from hanbun.widgets.runtime.html import Child, button, tag
from hanbun.wording import Phrase, Seat, Words


class PlayPanel(GamePanel):
    linked = True

    def __init__(self, ui: AnyUI, language: str) -> None:
        super().__init__(ui, "play", language)
        self.advice = AdviceCard(ui.spec.adviser) if ui.spec.adviser else None

    def start(self) -> PlayState:
        bots = [self.spec.levels.get("medium", "")] * (self.spec.players[-1] - 1)
        return PlayState(Seating.against(self.spec, *bots), "steady")

    def opened_on(self, position: object) -> Self:
        dealt = from_record(self.spec, dumps(position_of(position, self.spec.name)), seed=0)
        return self.preset_to(self.start().taken_up(dealt_games.DealtGames(dealt)))

    def value(self, state: PlayState) -> AnyGame | None:
        return state.games.now.game if state.games.now else None

    def from_link(self, state: PlayState, fragment: str) -> PlayState:
        return state.left_for(from_record(self.spec, links.unpack(fragment)))

    def _to_advise(self, state: PlayState) -> AnyView | None:
        asked = state.hinted and not state.setting_up and state.deciding
        return state.dealt.game.view(state.person_to_move or 0) if asked else None

    def pending(self, state: PlayState) -> int | None:
        view = self._to_advise(state)
        return 0 if view and self.advice and not self.advice.knows(view) else super().pending(state)

    def advance(self, state: PlayState) -> PlayState:
        if self.advice and (view := self._to_advise(state)):
            self.advice.advance(view)
            return state
        return super().advance(state)

    def help(self, state: PlayState, words: Words, view: AnyView) -> Child:
        if not self.advice:
            return None
        ask = button("hint", partial(replace, state, hinted=True), words("ui.hint"))
        own = self._to_advise(state)  # on a shared phone, `view` may be only the public one
        shown = self.advice.card(words, own) if own else row(ask)
        return tag("div", shown, aria_live="polite", data_key="help")

    def extras(self, state: PlayState, words: Words) -> Child:
        bots = tuple(
            Phrase("play.bot", who=Seat(seat), style=bot_names(self.spec, words)[style])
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
