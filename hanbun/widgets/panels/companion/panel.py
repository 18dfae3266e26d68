"""Follows a real game from a seat or from the middle, and saves it at every tap."""

import secrets
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import partial
from typing import Self

from hanbun.core.position import AnyView, view_of
from hanbun.core.spec import Companion
from hanbun.errors import HanbunError
from hanbun.records import dumps, links
from hanbun.teaching.story import outcome, told
from hanbun.widgets.game_ui import AnyUI
from hanbun.widgets.panels.companion import evening, saved_game
from hanbun.widgets.panels.companion.fixing import Correcting, drafted, fix_screen
from hanbun.widgets.panels.companion.menu import menu
from hanbun.widgets.panels.companion.saved_game import SavedGame, Trail
from hanbun.widgets.panels.companion.screen import SavedGames, Screen, stamped
from hanbun.widgets.panels.companion.setup import Setup, game_words
from hanbun.widgets.parts import files, gate, own_cards
from hanbun.widgets.parts.advice import AdviceCard
from hanbun.widgets.parts.board import Board, BoardContext
from hanbun.widgets.parts.controls import row
from hanbun.widgets.parts.switches import defaults, own_house_notes
from hanbun.widgets.runtime.html import Child, Html, button, join, tag
from hanbun.widgets.runtime.panel import Panel, Saving, worded
from hanbun.wording import Phrase, Seat, Words

# Advice follows the tap, and not at all while taps come faster than this many milliseconds.
ADVICE_DELAY = 120
# The fragment of a link that sets up a game with the phone in the middle.
MIDDLE = "middle"
MISSED = "missed"
_OVERRULING = ("position ", MISSED)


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
                header = self.saved_games.header(Setup.of(self.spec, state.game))
            except HanbunError:  # the new set is too small for its rounds
                return state
            return replace(state, game=replace(state.game, header=header))
        if newest := self._newest:
            return self.resumed(Screen(newest)) if newest.identity else Screen(newest)
        return replace(state, game=self.start().game)

    def from_link(self, state: Screen, fragment: str) -> Screen:
        if fragment == MIDDLE:
            setup = replace(Setup.of(self.spec, state.game), seated=False, seat=0)
            return replace(state.closed(), setup=setup)
        return Screen(stamped(saved_game.from_record(self.game, links.unpack(fragment))))

    def refusal(self, state: Screen, error: HanbunError) -> str:
        words = game_words(self.words, state.game)
        at_table = not (state.setup or state.correcting or state.draft) and state.game.entries
        advice = words("sentence-gap") + words("companion.how-to-fix") if at_table else ""
        if state.hidden and "hand" in error.phrase.facts:
            return words("companion.not-in-hand") + advice
        return worded(words, error) + advice

    def saves(self, state: Screen) -> Mapping[str, str]:
        return self.saved_games.saves(state.game)

    def _to_advise(self, state: Screen) -> AnyView | None:
        """The view in which the reader has a choice to make, if advice is wanted on it."""
        elsewhere = state.setup or state.correcting or state.draft is not None
        if elsewhere or state.game.counts_only or not state.game.seated:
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
        names = saved_game.read_seat(state.game.header)[1]
        review = gate.carry_to("records", "review", self.words("game.review"), view, names)
        rematch = partial(evening.rematch, self.saved_games, state.game, view)
        again = button("rematch", rematch, self.words("companion.rematch"), style="button.primary")
        return row(review if self.address and state.game.seated else None, again, key="afterwards")

    def _enter(self, state: Screen, entry: str, begun: int = 0) -> Screen | Saving[Screen]:
        """`begun` counts the earlier digits of a number, which go too if the number is refused."""
        entries = state.game_on_show.entries
        try:
            return self._with_entries(state, (*entries, entry))
        except HanbunError as error:
            if not begun:
                raise
            cleared = self._with_entries(state, entries[:-begun])
            saving = cleared if isinstance(cleared, Saving) else Saving(cleared, {})
            return replace(saving, refusal=self.refusal(state, error))

    def _with_entries(
        self, state: Screen, entries: tuple[str, ...], undone: tuple[str, ...] = ()
    ) -> Screen | Saving[Screen]:
        if state.correcting:
            state = replace(state, correcting=replace(state.correcting, entries=entries))
            return Correcting(self.saved_games, state).outcome()
        return self.saved_games.change(state, replace(state.game, entries=entries, undone=undone))

    def draw(self, state: Screen) -> Html:
        game, words = state.game_on_show, game_words(self.words, state.game)
        steps, enter = self.trail.of(game), partial(self._enter, state)
        if state.setup:
            return join(menu(self.words, self.saved_games, self.address, state, steps[-1].latest))
        if state.draft is not None:
            return join(fix_screen(words, self.drawn, state, steps, enter))
        story, rematches = self._story(game, steps), len(game.earlier)
        context = BoardContext(words, enter, story, state.hidden, game.counts_only, rematches)
        board, view = self.drawn.board(steps[-1], context), steps[-1].view
        if state.correcting:
            board = self._while_correcting(state, words, board)
        else:
            board = self._with_news(state, words, board, view)
        return tag(
            "div.companion",
            self._toolbar(state, steps[-1]),
            files.unsaved_warning(self.words),
            board.table,
            tag(
                "div.advice.output",
                board.advice,
                aria_live="polite",
                tabindex=0,
                data_key=f"advice-{view.table.settled}",
            ),
            tag("p.cue", board.prompt, data_key="cue") if board.prompt else None,
            tag("div.keys", board.keys, data_key="keys", data_for=board.keys_for),
            data_key="table",
            data_house_notes=own_house_notes(self.spec, self.words, view.table.rules),
            data_awake=bool(state.game.entries) and not view.winners,
        )

    def _with_news(self, state: Screen, words: Words, board: Board, view: AnyView) -> Board:
        afterwards = self._afterwards(state, view) if view.over else None
        between_games = (view.winners or not state.game.entries) and not state.hidden
        said = (
            self._notices(state),
            self._counsel(state, words),
            None if state.game.entries else self._welcome(state, words),
            evening.tally(words, state.game, view) if between_games and view.over else None,
            board.advice,
            evening.tally(words, state.game, view) if between_games and not view.over else None,
            None if view.winners else afterwards,
        )
        return replace(board, advice=said, keys=afterwards if view.winners else board.keys)

    def _while_correcting(self, state: Screen, words: Words, board: Board) -> Board:
        correcting = Correcting(self.saved_games, state)
        board = replace(board, advice=correcting.notice(words, self.drawn))
        if correcting.is_entered:
            return replace(board, prompt="", keys=correcting.choices(words))
        return board

    def _story(self, game: SavedGame, steps: list[Companion]) -> list[Phrase]:
        """From the last turn that was settled, or from a later Fix, which overrules it."""
        view = steps[-1].view
        earlier = (
            companion.view
            for companion, entry in zip(steps[-2::-1], reversed(game.entries), strict=True)
            if companion.view.table.settled < view.table.settled or entry.startswith(_OVERRULING)
        )
        before = next(earlier, None)
        return told(before, view if view.over else outcome(before, view)) if before else []

    def _welcome(self, state: Screen, words: Words) -> Child:
        setup = Setup.of(self.spec, state.game)
        text = words(
            "companion.welcome" if setup.seated else "companion.welcome-middle",
            players=setup.players,
            seat=Phrase(f"companion.ordinal.{setup.seat}"),
            first=Seat(0),
        )
        change = button("set-up", lambda: replace(state, setup=setup), words("companion.set-up"))
        middle = button(MIDDLE, partial(self.from_link, state, MIDDLE), words("companion.middle"))
        offer = tag("div.welcome", tag("span", words("companion.middle-offer")), middle)
        first_game = setup.seated and not state.game.earlier
        return tag("div.welcome", tag("span", text), change), offer if first_game else None

    def _notices(self, state: Screen) -> Iterator[Html]:
        if any(key in self.stored for key in self._damaged):
            yield tag("p.small", self.words("companion.damaged"))
        newest = self._newest
        if newest and newest.entries and newest.changed > state.game.changed:
            take_up = button("newest", partial(Screen, newest), self.words("companion.open"))
            yield tag("div.welcome", tag("span", self.words("companion.not-newest")), take_up)

    def _toolbar(self, state: Screen, companion: Companion) -> Html:
        entries, undone, again = state.game_on_show.entries, state.game.undone, state.correcting

        def undo() -> object:
            return self._with_entries(state, entries[:-1], (entries[-1], *undone))

        def redo() -> object:
            return self._with_entries(state, (*entries, undone[0]), undone[1:])

        def missed() -> object:
            if self.drawn.catch_up_form:
                return replace(drafted(state, companion.position()), catching_up=True)
            return self._enter(state, MISSED)

        actions = {
            "undo": undo if len(entries) > (again.earlier if again else 0) else None,
            "redo": redo if undone else None,
            MISSED: None if companion.view.over else missed,
            "fix": None if state.hidden else lambda: drafted(state, companion.position()),
            "hide": lambda: replace(state, hidden=not state.hidden),
            "menu": lambda: replace(state, setup=Setup.of(self.spec, state.game)),
        }
        buttons = (
            button(
                name,
                action if name == "undo" or not again else None,
                self.words(f"companion.{name}"),
                style="option",
                aria_label=self.words("companion.missed-turns") if name == MISSED else None,
                aria_pressed=state.hidden if name == "hide" else None,
            )
            for name, action in actions.items()
            if name != "hide" or state.game.seated
        )
        return tag("div.toolbar", buttons, data_key="toolbar")
