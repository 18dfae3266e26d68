"""Follows a real game from one seat, and saves it at every tap."""

import secrets
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import partial
from typing import Self

from hanbun.core.notation import Fields, write_fields
from hanbun.core.position import AnyView
from hanbun.core.spec import Companion
from hanbun.errors import HanbunError
from hanbun.records import dumps, links
from hanbun.teaching.story import outcome, told
from hanbun.widgets.game_ui import AnyUI
from hanbun.widgets.panels.companion import saved_game
from hanbun.widgets.panels.companion.menu import menu
from hanbun.widgets.panels.companion.saved_game import SavedGame, Trail
from hanbun.widgets.panels.companion.screen import SavedGames, Screen, stamped
from hanbun.widgets.panels.companion.setup import Setup, header_words
from hanbun.widgets.parts import files, gate, own_cards
from hanbun.widgets.parts.advice import AdviceCard
from hanbun.widgets.parts.board import BoardContext, Form
from hanbun.widgets.parts.controls import row
from hanbun.widgets.parts.switches import defaults
from hanbun.widgets.runtime.html import Child, Html, button, join, tag
from hanbun.widgets.runtime.panel import Panel, Saving, worded
from hanbun.widgets.runtime.positions import view_of
from hanbun.wording import Phrase, Words

# Advice follows the tap, and not at all while taps come faster than this many milliseconds.
ADVICE_DELAY = 120


class CompanionPanel(Panel[Screen]):
    linked = opens_from_storage = True

    def __init__(self, ui: AnyUI, language: str) -> None:
        assert ui.companion
        self.spec, self.game, self.drawn = ui.spec, ui.spec.name, ui.companion()
        watches = (saved_game.prefix(self.game), *own_cards.watched(ui.spec))
        super().__init__(f"{self.game}-table", language, watches)
        self.visit, self.trail = secrets.token_hex(4), Trail(self.game)
        self.advice = AdviceCard(ui.spec.adviser) if ui.spec.adviser else None
        # Found when storage is read, so that a tap costs the same however many games are saved.
        self._newest_key = ""
        self._damaged: list[str] = []

    def start(self) -> Screen:
        # The second seat answers the first offer, which suits a quick question.
        setup = Setup(3, 1, ("",) * 3, defaults(self.spec))
        return Screen(SavedGame(self.saved_games.header(setup)))

    def opened_on(self, position: object) -> Self:
        record = dumps(view_of(position, self.game))
        return self.preset_to(Screen(saved_game.from_record(self.game, record)))

    def value(self, state: Screen) -> AnyView:
        return self.trail.of(state.game)[-1].latest

    @property
    def saved_games(self) -> SavedGames:
        return SavedGames(self.spec, self.visit, self.stored, self.trail)

    def storage_read(self) -> None:
        games = saved_game.newest_first(self.game, self.stored)
        self._newest_key, self._damaged = "", [key for key, saved in games if not saved]
        for key, saved in games:
            if saved and saved_game.last_view(self.game, saved):
                self._newest_key = key
                break
            self._damaged.append(key)

    @property
    def _newest(self) -> SavedGame | None:
        return saved_game.decoded(self.stored.get(self._newest_key, ""))

    def overtaken(self, state: Screen) -> Screen | None:
        games = [saved for _, saved in saved_game.newest_first(self.game, self.stored) if saved]
        if state.game in games:  # the other tab left this copy, so the two have parted ways
            return None
        later = (
            saved
            for saved in games
            if saved.identity == state.game.identity and saved.changed >= state.game.changed
        )
        newer = next((saved for saved in later if saved_game.last_view(self.game, saved)), None)
        return Screen(newer, state.hidden) if newer else None

    def resumed(self, state: Screen) -> Screen:
        if self.preset or (state.game.identity and state.game.entries + state.game.undone):
            return state
        if state.game.identity:  # set up but not begun, so it can still take up a new card set
            try:
                header = self.saved_games.header(Setup.of(self.spec, state.game.header))
            except HanbunError:  # the new set is too small for its rounds
                return state
            return replace(state, game=replace(state.game, header=header))
        if newest := self._newest:
            return self.resumed(Screen(newest)) if newest.identity else Screen(newest)
        return replace(state, game=self.start().game)

    def from_link(self, state: Screen, fragment: str) -> Screen:
        return Screen(stamped(saved_game.from_record(self.game, links.unpack(fragment))))

    def refusal(self, state: Screen, error: HanbunError) -> str:
        words = header_words(self.words, state.game.header)
        at_table = state.setup is None and state.draft is None and state.game.entries
        advice = words("sentence-gap") + words("companion.how-to-fix") if at_table else ""
        if state.hidden and "hand" in error.phrase.facts:
            return words("companion.not-in-hand") + advice
        return worded(words, error) + advice

    def saves(self, state: Screen) -> Mapping[str, str]:
        return self.saved_games.saves(state.game)

    def _to_advise(self, state: Screen) -> AnyView | None:
        """The view in which the reader has a choice to make, if advice is wanted on it."""
        if state.game.counts_only or state.setup or state.draft is not None:
            return None
        view = self.trail.of(state.game)[-1].deciding
        return None if view and view.hand and state.hidden else view

    def pending(self, state: Screen) -> int | None:
        view = self._to_advise(state)
        if not view or not self.advice or self.advice.knows(view):
            return None
        return 0 if self.advice.has_begun(view) else ADVICE_DELAY

    def advance(self, state: Screen) -> Screen:
        if self.advice and (view := self._to_advise(state)):
            self.advice.advance(view)
        return state

    def _counsel(self, state: Screen, words: Words) -> Child:
        deciding = self._to_advise(state)
        return self.advice.card(words, deciding) if self.advice and deciding else None

    def _afterwards(self, state: Screen, view: AnyView) -> Html:
        def rematch() -> Screen:
            header = self.saved_games.header(Setup.of(self.spec, state.game.header))
            return Screen(stamped(SavedGame(header, counts_only=state.game.counts_only)))

        names = saved_game.read_seat(state.game.header)[1]
        review = gate.carry_to("records", "review", self.words("game.review"), view, names)
        again = button("rematch", rematch, self.words("companion.rematch"), style="button.primary")
        return row(review if self.address else None, again, key="afterwards")

    def _enter(self, state: Screen, entry: str, begun: int = 0) -> Saving[Screen]:
        """`begun` counts the earlier digits of a number, which go too if the number is refused."""
        game = replace(state.game, undone=())
        try:
            return self.saved_games.change(state, replace(game, entries=(*game.entries, entry)))
        except HanbunError as error:
            if not begun:
                raise
            cleared = self.saved_games.change(state, replace(game, entries=game.entries[:-begun]))
            return replace(cleared, refusal=self.refusal(state, error))

    def draw(self, state: Screen) -> Html:
        steps = self.trail.of(state.game)
        if state.setup:
            return join(menu(self.words, self.saved_games, self.address, state, steps[-1].latest))
        if state.draft is not None:
            return join(
                self._form(state, {name: words for name, *words in state.draft}, steps[-1].view)
            )
        context = BoardContext(
            header_words(self.words, state.game.header),
            partial(self._enter, state),
            self._story(state.game, steps),
            state.hidden,
            state.game.counts_only,
        )
        board, view = self.drawn.board(steps[-1], context), steps[-1].view
        afterwards = self._afterwards(state, view) if view.over else None
        return tag(
            "div.companion",
            self._toolbar(state, steps[-1]),
            files.unsaved_warning(self.words),
            board.table,
            tag(
                "div.advice.output",
                self._notices(state),
                self._counsel(state, context.words),
                board.advice if state.game.entries else (self._welcome(state), board.advice),
                None if view.winners else afterwards,
                aria_live="polite",
                tabindex=0,
                data_key=f"advice-{view.table.settled}",
            ),
            tag("p.cue", board.prompt, data_key="cue") if board.prompt else None,
            tag(
                "div.keys",
                afterwards if view.winners else board.keys,
                data_key="keys",
                data_for=board.keys_for,
            ),
            data_key="table",
            data_awake=bool(state.game.entries) and not view.winners,
        )

    def _story(self, game: SavedGame, steps: list[Companion]) -> list[Phrase]:
        """From the last turn that was settled, or from a later Fix, which overrules it."""
        view = steps[-1].view
        earlier = (
            companion.view
            for companion, entry in zip(steps[-2::-1], reversed(game.entries), strict=True)
            if companion.view.table.settled < view.table.settled or entry.startswith("position ")
        )
        before = next(earlier, None)
        return told(before, view if view.over else outcome(before, view)) if before else []

    def _welcome(self, state: Screen) -> Child:
        setup = Setup.of(self.spec, state.game.header)
        text = self.words(
            "companion.welcome",
            players=setup.players,
            seat=Phrase(f"companion.ordinal.{setup.seat}"),
        )
        change = button(
            "set-up", lambda: replace(state, setup=setup), self.words("companion.set-up")
        )
        late = tag("p.small", self.words("companion.late"))
        return tag("div.welcome", tag("span", text), change), late

    def _notices(self, state: Screen) -> Iterator[Html]:
        if any(key in self.stored for key in self._damaged):
            yield tag("p.small", self.words("companion.damaged"))
        newest = self._newest
        if newest and newest.entries and newest.changed > state.game.changed:
            take_up = button("newest", partial(Screen, newest), self.words("companion.open"))
            yield tag("div.welcome", tag("span", self.words("companion.not-newest")), take_up)

    def _toolbar(self, state: Screen, companion: Companion) -> Html:
        entries, undone = state.game.entries, state.game.undone

        def undo() -> Saving[Screen]:
            return self.saved_games.change(
                state, replace(state.game, entries=entries[:-1], undone=(entries[-1], *undone))
            )

        def redo() -> Saving[Screen]:
            return self.saved_games.change(
                state, replace(state.game, entries=(*entries, undone[0]), undone=undone[1:])
            )

        actions = {
            "undo": undo if entries else None,
            "redo": redo if undone else None,
            "fix": None if state.hidden else lambda: self._drafted(state, companion.position()),
            "hide": lambda: replace(state, hidden=not state.hidden),
            "menu": lambda: replace(state, setup=Setup.of(self.spec, state.game.header)),
        }
        buttons = (
            button(
                name,
                action,
                self.words(f"companion.{name}"),
                style="option",
                aria_pressed=state.hidden if name == "hide" else None,
            )
            for name, action in actions.items()
        )
        return tag("div.toolbar", buttons, data_key="toolbar")

    def _drafted(self, state: Screen, fields: Fields) -> Screen:
        return replace(state, draft=tuple((name, *words) for name, words in fields.items()))

    def _form(self, state: Screen, fields: Fields, view: AnyView) -> Child:
        words = header_words(self.words, state.game.header)
        form = Form(
            words,
            fields,
            partial(self._drafted, state),
            state.tray,
            lambda t: replace(state, tray=t),
        )
        apply = button(
            "apply",
            lambda: self._enter(state, f"position {write_fields(fields)}"),
            words("companion.apply"),
            style="button.primary",
        )
        hint = words(f"{self.game}.companion.position-hint")
        return (
            tag("p.kicker", tag("b", words("companion.position"))),
            None if view.over else tag("p.small", hint),
            tag("div.inputs", self.drawn.position_form(view, form), data_key="form"),
            row(button("back", state.closed, words("companion.back")), apply, key="apply"),
        )
