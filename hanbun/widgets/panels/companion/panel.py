"""Follows a real game from one seat, and saves it at every tap."""

import secrets
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from hanbun.core.notation import Fields, write_fields
from hanbun.errors import HanbunError
from hanbun.hanbunko.ui import board as hanbunko_board
from hanbun.hanbunko.ui import position_form as hanbunko_form
from hanbun.kemono.ui import board as kemono_board
from hanbun.kemono.ui import own_cards
from hanbun.kemono.ui import position_form as kemono_form
from hanbun.records import dumps, links
from hanbun.widgets.game_ui import KITS
from hanbun.widgets.panels.companion import followed_games
from hanbun.widgets.panels.companion.followed_games import Followed, Trail
from hanbun.widgets.panels.companion.menu import menu
from hanbun.widgets.panels.companion.screen import Locker, Screen, stamped
from hanbun.widgets.panels.companion.setup import Setup, table_words
from hanbun.widgets.parts import files
from hanbun.widgets.parts.advice import Adviser
from hanbun.widgets.parts.board import Board, Desk, Form
from hanbun.widgets.parts.controls import row
from hanbun.widgets.parts.switches import defaults
from hanbun.widgets.runtime.assets import page_link
from hanbun.widgets.runtime.html import Child, Html, button, join, tag
from hanbun.widgets.runtime.panel import Panel, Saving, worded
from hanbun.wording import Phrase, Words

BOARDS: dict[str, Callable[[Any, Desk], Board]] = {
    "hanbunko": hanbunko_board.board,
    "kemono": kemono_board.board,
}
FORMS: dict[str, Callable[[Any, Form], Child]] = {
    "hanbunko": hanbunko_form.fields,
    "kemono": kemono_form.fields,
}
# Advice follows the odds, and not at all while taps come faster than this many milliseconds.
ADVICE_DELAY = 120


class CompanionPanel(Panel[Screen]):
    linked = True

    def __init__(self, game: str, language: str) -> None:
        watches = (followed_games.prefix(game), *[own_cards.PREFIX] * (game == "kemono"))
        super().__init__(f"{game}-table", language, watches)
        self.game, self.course, self.trail = game, KITS[game].course, Trail(game)
        self.visit, self.adviser = secrets.token_hex(4), Adviser(self.course)
        # Found when storage is read, so that a tap costs the same however many games are saved.
        self._newest_key = ""
        self._damaged: list[str] = []

    def start(self) -> Screen:
        # The second seat answers the first offer, which suits a quick question.
        setup = Setup(3, 1, ("",) * 3, defaults(self.course))
        return Screen(Followed(self.locker.header(setup)))

    @property
    def locker(self) -> Locker:
        return Locker(self.course, self.visit, self.stored)

    def storage_read(self) -> None:
        games = followed_games.newest_first(self.game, self.stored)
        self._newest_key, self._damaged = "", [key for key, followed in games if not followed]
        for key, followed in games:
            if followed and followed_games.last_view(self.game, followed):
                self._newest_key = key
                break
            self._damaged.append(key)

    @property
    def _newest(self) -> Followed | None:
        return followed_games.decoded(self.stored.get(self._newest_key, ""))

    def overtaken(self, state: Screen) -> Screen | None:
        games = [
            followed
            for _, followed in followed_games.newest_first(self.game, self.stored)
            if followed
        ]
        if state.game in games:  # the other tab left this copy, so the two have parted ways
            return None
        later = (
            followed
            for followed in games
            if followed.identity == state.game.identity and followed.changed >= state.game.changed
        )
        newer = next(
            (followed for followed in later if followed_games.last_view(self.game, followed)), None
        )
        return Screen(newer, state.hidden) if newer else None

    def resumed(self, state: Screen) -> Screen:
        if state.game.identity and state.game.entries + state.game.undone:
            return state
        if state.game.identity:  # set up but not begun, so it can still take up a new card set
            try:
                header = self.locker.header(Setup.of(self.course, state.game.header))
            except HanbunError:  # the new set is too small for its rounds
                return state
            return replace(state, game=replace(state.game, header=header))
        if newest := self._newest:
            return self.resumed(Screen(newest)) if newest.identity else Screen(newest)
        return replace(state, game=self.start().game)

    def from_link(self, state: Screen, fragment: str) -> Screen:
        return Screen(stamped(followed_games.from_record(self.game, links.unpack(fragment))))

    def refusal(self, state: Screen, error: HanbunError) -> str:
        words = table_words(self.words, state.game.header)
        at_table = state.setup is None and state.draft is None and state.game.entries
        advice = words("sentence-gap") + words("table.how-to-fix") if at_table else ""
        if state.hidden and "hand" in error.phrase.facts:
            return words("table.not-in-hand") + advice
        return worded(words, error) + advice

    def saves(self, state: Screen) -> Mapping[str, str]:
        return self.locker.saves(state.game)

    def _to_advise(self, state: Screen) -> Any:
        """The view in which the reader has a choice to make, if advice is wanted on it."""
        if state.game.counts_only or state.setup or state.draft is not None:
            return None
        view = self.trail.of(state.game)[-1].deciding
        return None if view and view.hand and state.hidden else view

    def pending(self, state: Screen) -> int | None:
        view = self._to_advise(state)
        if not view or self.adviser.knows(view):
            return None
        return 0 if self.adviser.has_begun(view) else ADVICE_DELAY

    def advance(self, state: Screen) -> Screen:
        self.adviser.advance(self._to_advise(state))
        return state

    def _counsel(self, state: Screen, words: Words, view: Any) -> Child:
        if view.over and self.address:
            link = links.pack(dumps(view, followed_games.read_header(state.game.header).names))
            return row(tag("a.button", words("game.review"), href=page_link("records", link)))
        deciding = self._to_advise(state)
        return self.adviser.card(words, deciding) if deciding else None

    def _enter(self, state: Screen, entry: str) -> Saving[Screen]:
        return self.locker.change(state, entries=(*state.game.entries, entry), undone=())

    def draw(self, state: Screen) -> Html:
        trackers = self.trail.of(state.game)
        if state.setup:
            return join(menu(self.words, self.locker, self.address, state, trackers[-1].latest))
        if state.draft is not None:
            return join(
                self._form(state, {name: words for name, *words in state.draft}, trackers[-1].view)
            )
        desk = Desk(
            table_words(self.words, state.game.header),
            partial(self._enter, state),
            self._story(trackers),
            state.hidden,
            state.game.counts_only,
        )
        board = BOARDS[self.game](trackers[-1], desk)
        return tag(
            "div.companion",
            self._toolbar(state, trackers[-1]),
            files.unsaved_warning(self.words),
            board.table,
            tag(
                "div.advice.output",
                self._notices(state),
                self._counsel(state, desk.words, trackers[-1].view),
                board.advice if state.game.entries else (self._welcome(state), board.advice),
                aria_live="polite",
                tabindex=0,
                data_key=f"advice-{trackers[-1].view.table.settled}",
            ),
            tag("p.cue", board.prompt, data_key="cue"),
            tag("div.keys", board.keys, data_key="keys"),
            data_key="table",
            data_awake=bool(state.game.entries) and not trackers[-1].view.over,
        )

    def _story(self, trackers: list[Any]) -> list[Phrase]:
        view = trackers[-1].view
        earlier = (t.view for t in reversed(trackers) if t.view.table.settled < view.table.settled)
        before = next(earlier, None)
        return (
            self.course.story(before, view if view.over else self.course.outcome(before, view))
            if before
            else []
        )

    def _welcome(self, state: Screen) -> Child:
        setup = Setup.of(self.course, state.game.header)
        text = self.words(
            "table.welcome", players=setup.players, seat=Phrase(f"table.ordinal.{setup.seat}")
        )
        change = button("set-up", lambda: replace(state, setup=setup), self.words("table.set-up"))
        return tag("div.welcome", tag("span", text), change)

    def _notices(self, state: Screen) -> Iterator[Html]:
        if any(key in self.stored for key in self._damaged):
            yield tag("p.small", self.words("table.damaged"))
        newest = self._newest
        if newest and newest.entries and newest.changed > state.game.changed:
            take_up = button("newest", partial(Screen, newest), self.words("table.open"))
            yield tag("div.welcome", tag("span", self.words("table.not-newest")), take_up)

    def _toolbar(self, state: Screen, tracker: Any) -> Html:
        entries, undone = state.game.entries, state.game.undone

        def undo() -> Saving[Screen]:
            return self.locker.change(state, entries=entries[:-1], undone=(entries[-1], *undone))

        def redo() -> Saving[Screen]:
            return self.locker.change(state, entries=(*entries, undone[0]), undone=undone[1:])

        actions = {
            "undo": undo if entries else None,
            "redo": redo if undone else None,
            "fix": None if state.hidden else lambda: self._drafted(state, tracker.position()),
            "hide": lambda: replace(state, hidden=not state.hidden),
            "menu": lambda: replace(state, setup=Setup.of(self.course, state.game.header)),
        }
        buttons = (
            button(
                name,
                action,
                self.words(f"table.{name}"),
                style="option",
                aria_pressed=state.hidden if name == "hide" else None,
            )
            for name, action in actions.items()
        )
        return tag("div.toolbar", buttons, data_key="toolbar")

    def _drafted(self, state: Screen, fields: Fields) -> Screen:
        return replace(state, draft=tuple((name, *words) for name, words in fields.items()))

    def _form(self, state: Screen, fields: Fields, view: Any) -> Child:
        words = table_words(self.words, state.game.header)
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
            words("table.apply"),
            style="button.primary",
        )
        return (
            tag("p.kicker", tag("b", words("table.position"))),
            tag("p.small", words(f"{self.game}.table.position-hint"), " ", words("ui.remove-hint")),
            tag("div.inputs", FORMS[self.game](view, form), data_key="form"),
            row(button("back", state.closed, words("table.back")), apply, key="apply"),
        )
