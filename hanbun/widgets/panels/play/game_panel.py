"""What every game on the page has: the set-up, the table, its story, and the review."""

from abc import abstractmethod
from collections.abc import Mapping
from dataclasses import replace
from functools import partial

from hanbun.core.spec import AnyView
from hanbun.kemono.ui import own_cards
from hanbun.records import dumps, links
from hanbun.teaching import review
from hanbun.widgets.game_ui import Kit
from hanbun.widgets.panels.play import dealt_games, seating
from hanbun.widgets.panels.play.state import PACES, Sitting
from hanbun.widgets.parts import files
from hanbun.widgets.parts.controls import Play, choice, fold_out, live, row, story
from hanbun.widgets.parts.review import Reviewer
from hanbun.widgets.runtime.assets import page_link
from hanbun.widgets.runtime.html import Child, Html, button, join, tag
from hanbun.widgets.runtime.panel import Panel
from hanbun.widgets.runtime.site_settings import on_site
from hanbun.wording import Phrase, Seat, Words

LATEST = 7
LONGEST_PAUSE = 6


class TablePanel(Panel[Sitting]):
    fixed_opponents = False

    def __init__(self, kit: Kit, name: str, language: str) -> None:
        self.slot = dealt_games.Slot(kit.course, f"{name}:1:{kit.course.name}")
        super().__init__(f"{kit.course.name}-{name}", language, (own_cards.PREFIX, self.slot.key))
        self.kit, self.course, self.reviewer = kit, kit.course, Reviewer()

    @abstractmethod
    def help(self, state: Sitting, words: Words, view: AnyView) -> Child:
        """What is said to someone who has a decision to make."""

    def extras(self, state: Sitting, words: Words) -> Child:
        """What stands under the table."""
        return None

    def overtaken(self, state: Sitting) -> Sitting | None:
        stored = self.slot.read(self.stored)
        if not stored or not stored.now or stored == state.kept:
            return None
        if stored.changed < state.kept.changed:  # storage was full
            return None
        return replace(state.taken_up(stored), setting_up=state.setting_up, following=True)

    def resumed(self, state: Sitting) -> Sitting:
        stored = self.slot.read(self.stored)
        if stored and stored.now and not state.kept.now:
            return state.taken_up(stored)
        return replace(state, holder=None, following=False)

    def saves(self, state: Sitting) -> Mapping[str, str]:
        return self.slot.saves(self.stored, state.kept)

    def _reviewed(self, state: Sitting) -> AnyView:
        view: AnyView = state.dealt.game.view(state.reviewed or state.dealt.people[0])
        return view

    def pending(self, state: Sitting) -> int | None:
        if state.setting_up or state.person_to_move is not None:
            return None
        if state.finished:
            return 0 if self.reviewer.pending(self.course, self._reviewed(state)) else None
        if (pause := PACES[state.pace]) is None or state.following:
            return None
        latest = replace(state, told=max(len(state.dealt.moves) - 1, 0))
        sentences = len(self.course.story(*latest.on_show(self.course))) if state.lingering else 1
        return pause * min(1 + sentences, LONGEST_PAUSE)

    def advance(self, state: Sitting) -> Sitting:
        if not state.finished:
            return state.stepped(self.course)
        self.reviewer.advance(self.course, self._reviewed(state))
        return state

    def draw(self, state: Sitting) -> Html:
        if state.pace not in PACES or not (
            state.setting_up or state.dealt.is_playable(self.course)
        ):
            raise LookupError("no taps lead here")
        if state.setting_up:
            return join(self._set_up(state))
        dealt = state.dealt
        words = Words(self.words.language, dealt_games.names(dealt.seats, dealt.given_names))
        before, view = state.on_show(self.course)
        play = Play(
            state.picked,
            lambda picked: replace(state, picked=picked),
            partial(state.played, self.course),
        )
        table = self.kit.felt(view, words, play if state.deciding else None)
        told = self._story(words, self.course.story(before, view), view.over)
        return join(
            files.unsaved_warning(words),
            tag(
                "div.stage.playing",
                tag("div", table, None if state.deciding else self._onward(state, words)),
                tag(
                    "div",
                    self.help(state, words, view) if state.deciding else None,
                    live(told),
                    self._tools(state, words),
                ),
                # The page scrolls to a table whose key is new.
                data_key=f"table-{dealt.seed}",
            ),
            self._review(state, words) if state.finished else None,
            self.extras(state, words),
            self.kit.notice(view, words),
        )

    def _story(self, words: Words, phrases: list[Phrase], over: bool) -> Child:
        if over and phrases:
            verdict = tag("p.verdict.hint", words.say(phrases[-1]))
            return verdict, self._story(words, phrases[:-1], False)
        earlier, latest = phrases[:-LATEST], phrases[-LATEST:]
        folded = fold_out("earlier", words("game.earlier"), story(words, earlier))
        return folded if earlier else None, story(words, latest)

    def _onward(self, state: Sitting, words: Words) -> Child:
        if state.finished:
            return None
        if (seat := state.person_to_move) is not None:
            label = words("play.show", who=Seat(seat))
            show = button(
                "show", partial(replace, state, holder=seat), label, style="button.primary"
            )
            return tag("p.hint", words("play.pass", who=Seat(seat))), row(show, key="moves")
        step = partial(state.stepped, self.course)
        return row(
            button("skip", partial(state.skipped, self.course), words("game.skip")),
            button("next", step, words("ui.next"), style="button.primary"),
            key="moves",
        )

    def _tools(self, state: Sitting, words: Words) -> Html:
        undone, before, label = state.undone(), state.kept.before, words("ui.undo")
        if undone and len(state.dealt.people) > 1:
            label = words("play.undo", who=Seat(undone.person_to_move or 0))
        actions = {
            "undo": (label, (lambda: undone) if undone else None),
            "new": (words("game.new"), partial(state.setting_up_again, self.course)),
        }
        if before:
            actions["before"] = words("play.before"), partial(state.left_for, before)
        tools = (button(n, act, text, style="button.quiet") for n, (text, act) in actions.items())
        return row(tools, key="tools")

    def _review(self, state: Sitting, words: Words) -> Child:
        dealt, last = state.dealt, self._reviewed(state)

        def retry(rank: int, view: AnyView) -> Child:
            def again() -> Sitting:
                game = review.game_behind(dealt.positions, view)
                return state.left_for(replace(dealt.cut(len(game.moves)), seed=dealt.seed + 1))

            return button(f"retry:{rank}", again, words("review.retry"))

        people = {seat: words.say(Seat(seat)) for seat in dealt.people}
        whose = choice(
            "whose", words("review.whose"), people, last.seat, lambda s: replace(state, reviewed=s)
        )
        link = page_link("records", links.pack(dumps(dealt.game, dealt.given_names)))
        return (
            whose if len(people) > 1 else None,
            self.reviewer.draw(self.course, words, dealt.game, last.seat, retry),
            row(tag("a.button", words("game.review"), href=link)) if on_site() else None,
        )

    def _set_up(self, state: Sitting) -> Child:
        words = self.words

        def deal() -> Sitting:
            return state.left_for(state.seating.dealt(self.course, own_cards.text(self.stored)))

        def change(chosen: seating.Seating) -> Sitting:
            return replace(state, seating=chosen)

        back = button("back", partial(replace, state, setting_up=False), words("play.back"))
        return (
            seating.fields(self.course, words, state.seating, change, self.fixed_opponents),
            row(
                back if state.kept.now else None,
                button("deal", deal, words("game.deal"), style="button.primary"),
                key="moves",
            ),
            files.unsaved_warning(words),
            self._unreadable(),
        )

    def _unreadable(self) -> Child:
        text, words = self.slot.unreadable(self.stored), self.words
        download = files.download(words("files.download-raw"), "unreadable.txt", text)
        return (tag("p.small", words("files.unreadable")), row(download)) if text else None
