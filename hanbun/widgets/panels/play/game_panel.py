"""What every game on the page has: the set-up, the table, its story, and the review."""

from abc import abstractmethod
from collections.abc import Mapping
from dataclasses import replace
from functools import partial

from hanbun.core.position import AnyView
from hanbun.teaching import review
from hanbun.teaching.story import told
from hanbun.widgets.game_ui import AnyUI
from hanbun.widgets.panels.play import dealt_games, seating
from hanbun.widgets.panels.play.state import PACES, PlayState
from hanbun.widgets.panels.take_away import take_away
from hanbun.widgets.parts import files, gate, own_cards
from hanbun.widgets.parts.controls import choice, fold_out, live, row
from hanbun.widgets.parts.felt import Play
from hanbun.widgets.parts.gate import Gate
from hanbun.widgets.parts.review import Reviewer
from hanbun.widgets.parts.story import story
from hanbun.widgets.runtime import state_json
from hanbun.widgets.runtime.html import Child, Html, button, join, tag
from hanbun.widgets.runtime.panel import Panel
from hanbun.widgets.runtime.site_settings import on_site
from hanbun.wording import Phrase, Seat, Words

LATEST = 7
LONGEST_PAUSE = 6


class GamePanel(Panel[PlayState]):
    opens_from_storage = True
    fixed_opponents = False

    def __init__(self, ui: AnyUI, name: str, language: str) -> None:
        self.ui, self.spec = ui, ui.spec
        self.stored_games = dealt_games.stored_games(ui.spec, f"{name}:1:{ui.spec.name}")
        watches = (*own_cards.watched(ui.spec), self.stored_games.key)
        super().__init__(f"{ui.spec.name}-{name}", language, watches)
        self.reviewer = Reviewer(ui.spec.adviser) if ui.spec.adviser else None

    @abstractmethod
    def help(self, state: PlayState, words: Words, view: AnyView) -> Child:
        """What is said to someone who has a decision to make."""

    def extras(self, state: PlayState, words: Words) -> Child:
        """What stands under the story."""
        return None

    def overtaken(self, state: PlayState) -> PlayState | None:
        stored = self.stored_games.read(self.stored)
        if not stored or not stored.now or stored == state.games:
            return None
        if stored.changed < state.games.changed:  # storage was full
            return None
        return replace(state.taken_up(stored), setting_up=state.setting_up, following=True)

    def resumed(self, state: PlayState) -> PlayState:
        stored = self.stored_games.read(self.stored)
        if stored and stored.now and not state.games.now:
            return state.taken_up(stored)
        return replace(state, holder=None, following=False)

    def saves(self, state: PlayState) -> Mapping[str, str | None]:
        text = state_json.encode(state.games)
        return self.stored_games.replaced(self.stored, text) if state.games.now else {}

    def _reviewed(self, state: PlayState) -> AnyView:
        view: AnyView = state.dealt.game.view(state.reviewed or state.dealt.people[0])
        return view

    def pending(self, state: PlayState) -> int | None:
        if state.setting_up or state.person_to_move is not None:
            return None
        if state.finished:
            return 0 if self.reviewer and self.reviewer.pending(self._reviewed(state)) else None
        if (pause := PACES[state.pace]) is None or state.following:
            return None
        latest = replace(state, told=max(len(state.dealt.moves) - 1, 0))
        sentences = len(told(*latest.on_show())) if state.lingering else 1
        return pause * min(1 + sentences, LONGEST_PAUSE)

    def advance(self, state: PlayState) -> PlayState:
        if not state.finished:
            return state.stepped(self.spec)
        if self.reviewer:
            self.reviewer.advance(self._reviewed(state))
        return state

    def draw(self, state: PlayState) -> Html:
        if state.pace not in PACES or not (state.setting_up or state.dealt.is_playable(self.spec)):
            raise LookupError("no taps lead here")
        if state.setting_up:
            return join(self._set_up(state))
        dealt = state.dealt
        words = dealt_games.player_words(self.words, dealt.seats, dealt.given_names)
        before, view = state.on_show()
        play = Play(
            state.picked,
            lambda picked: replace(state, picked=picked),
            state.played,
        )
        table = self.ui.felt(view, words, play if state.deciding else None)
        sentences = self._story(words, told(before, view), view.over)
        return join(
            files.unsaved_warning(words),
            tag(
                "div.stage.playing",
                tag("div", table, None if state.deciding else self._onward(state, words)),
                tag(
                    "div",
                    self.help(state, words, view) if state.deciding else None,
                    live(sentences),
                    self._tools(state, words, view),
                    self.extras(state, words),
                ),
                # The page scrolls to a table whose key is new.
                data_key=f"table-{dealt.seed}",
            ),
            self._review(state, words) if state.finished else None,
            self.ui.notice(view, words),
        )

    def _story(self, words: Words, phrases: list[Phrase], over: bool) -> Child:
        if over and phrases:
            verdict = tag("p.verdict.hint", words.say(phrases[-1]))
            return verdict, self._story(words, phrases[:-1], False)
        earlier, latest = phrases[:-LATEST], phrases[-LATEST:]
        folded = fold_out("earlier", words("game.earlier"), story(self.spec.name, words, earlier))
        return folded if earlier else None, story(self.spec.name, words, latest)

    def _onward(self, state: PlayState, words: Words) -> Child:
        if state.finished:
            return None
        if (seat := state.person_to_move) is not None:
            label = words("play.show", who=Seat(seat))
            show = button(
                "show", partial(replace, state, holder=seat), label, style="button.primary"
            )
            return tag("p.hint", words("play.pass", who=Seat(seat))), row(show, key="moves")
        step = partial(state.stepped, self.spec)
        return row(
            button("skip", partial(state.skipped, self.spec), words("game.skip")),
            button("next", step, words("ui.next"), style="button.primary"),
            key="moves",
        )

    def _tools(self, state: PlayState, words: Words, view: AnyView) -> Html:
        undone, before, label = state.undone(), state.games.before, words("ui.undo")
        if undone and len(state.dealt.people) > 1:
            label = words("play.undo", who=Seat(undone.person_to_move or 0))
        quiet = partial(button, style="button.quiet")
        anew = partial(button, style="button.primary") if state.finished else quiet
        return row(
            quiet("undo", (lambda: undone) if undone else None, label),
            anew("new", partial(state.setting_up_again, self.spec), words("game.new")),
            quiet("before", partial(state.left_for, before), words("play.before"))
            if before
            else None,
            take_away(words, Gate.of(view), icon=True, asks=True),
            key="tools",
        )

    def _review(self, state: PlayState, words: Words) -> Child:
        dealt, last = state.dealt, self._reviewed(state)

        def retry(rank: int, view: AnyView) -> Child:
            def again() -> PlayState:
                game = review.game_behind(dealt.positions, view)
                return state.left_for(replace(dealt.cut(len(game.moves)), seed=dealt.seed + 1))

            return button(f"retry:{rank}", again, words("review.retry"))

        people = {seat: words.say(Seat(seat)) for seat in dealt.people}
        whose = choice(
            "whose", words("review.whose"), people, last.seat, lambda s: replace(state, reviewed=s)
        )
        label = words("game.review")
        replay = gate.carry_to("records", "review", label, dealt.game, dealt.given_names)
        return (
            whose if len(people) > 1 else None,
            self.reviewer.draw(words, dealt.game, last.seat, retry) if self.reviewer else None,
            row(replay) if on_site() else None,
        )

    def _set_up(self, state: PlayState) -> Child:
        words, sets = self.words, self.spec.cards
        own = own_cards.parsed(self.spec, own_cards.text(self.spec, self.stored))

        def deal(cards: object = own) -> PlayState:
            return state.left_for(state.seating.dealt(self.spec, cards))

        again = None
        if sets and state.games.now:
            last = sets.of_view(state.dealt.game.view(0))
            if last != (own or sets.stand_in()):
                again = row(button("same-cards", partial(deal, last), words("play.same-cards")))

        def change(chosen: seating.Seating) -> PlayState:
            return replace(state, seating=chosen)

        back = button("back", partial(replace, state, setting_up=False), words("play.back"))
        return (
            seating.fields(self.spec, words, state.seating, change, self.fixed_opponents),
            again,
            row(
                back if state.games.now else None,
                button("deal", deal, words("game.deal"), style="button.primary"),
                key="moves",
            ),
            files.unsaved_warning(words),
            (files.unreadable(words, text) for text in self.stored_games.unreadable(self.stored)),
        )
