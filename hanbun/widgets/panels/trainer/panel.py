"""The trainer: choose on the table, then see the verdict. The browser keeps the progress."""

from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from random import Random
from typing import Self

from hanbun.core.position import AnyPosition, AnyView, view_of
from hanbun.core.work import finish
from hanbun.errors import HanbunError, IllegalMoveError
from hanbun.teaching.drills import Order, answer_of, dealing, mistakes_open
from hanbun.teaching.progress import Progress
from hanbun.teaching.review import Judged
from hanbun.teaching.story import told
from hanbun.widgets.game_ui import AnyUI
from hanbun.widgets.panels.take_away import Embed, take_away
from hanbun.widgets.panels.trainer.dealer import Dealer
from hanbun.widgets.panels.trainer.verdict import record, verdict
from hanbun.widgets.parts import drill_links, files, gate, own_cards, switches
from hanbun.widgets.parts.advice import AdviceCard
from hanbun.widgets.parts.controls import fold_out, live, row
from hanbun.widgets.parts.felt import Play
from hanbun.widgets.parts.gate import Gate
from hanbun.widgets.parts.names import by_animal
from hanbun.widgets.parts.seating import players_choice
from hanbun.widgets.parts.story import story
from hanbun.widgets.parts.thumb import thumb_note
from hanbun.widgets.runtime import state_json
from hanbun.widgets.runtime.html import Child, Html, button, join, tag
from hanbun.widgets.runtime.panel import Panel, Saving
from hanbun.widgets.runtime.stored import StoredValue
from hanbun.wording import Phrase, Words

ANY_KIND = ""
MOST_TOLD = 60


@dataclass(frozen=True)
class Drilling:
    drill: str
    # A new drill's number. A repeat has none, and nor has one that was given.
    number: int | None = None
    repeat: bool = False
    # What to deal next.
    kind: str = ANY_KIND
    players: int = 3
    picked: tuple[int, ...] = ()
    move: str = ""
    # Whether the move has gone into the progress, and what it did to the rating if it was rated.
    counted: bool = False
    change: int | None = None
    # This drill stays on show until the next is dealt.
    leaving: bool = False
    private: bool = False


@lru_cache(maxsize=1)
def _so_far(game: str, drill: str) -> list[Phrase]:
    view = drill_links.unpacked(game, drill)
    return told(view.at_start(), view)[-MOST_TOLD:]


@lru_cache(maxsize=1)
def _read_progress(text: str) -> Progress:
    return state_json.decode(text, Progress)


class TrainerPanel(Panel[Drilling]):
    linked = opens_from_storage = True

    def __init__(self, ui: AnyUI, language: str) -> None:
        spec = ui.spec
        assert spec.adviser
        assert spec.training
        self.ui, self.spec, self.adviser, self.training = ui, spec, spec.adviser, spec.training
        key = f"train:1:{spec.name}"
        self.stored_progress = StoredValue(key, _read_progress, f"{key}:unreadable")
        super().__init__(f"{spec.name}-train", language, (*own_cards.watched(spec), key))
        self.advice, self.dealer = AdviceCard(spec.adviser), Dealer()

    def opened_on(self, drill: AnyPosition | str) -> Self:
        """On a position, or on the link to one."""
        if not isinstance(drill, str):
            drill = drill_links.packed(view_of(drill, self.spec.name))
        return self.preset_to(self.from_link(Drilling(""), drill.rpartition("#")[2].strip()))

    def start(self) -> Drilling:
        first = Drilling("", number=0)
        return replace(first, drill=drill_links.packed(finish(dealing(self._order(first, 0)))))

    def resumed(self, state: Drilling) -> Drilling:
        """The page's first drill is for a new reader with the usual cards."""
        if state.number is None or state.move:
            return state
        cards, wanted = self.spec.cards, self._order(state, state.number).cards
        other_cards = cards and cards.of_view(self._view(state)) != (wanted or cards.stand_in())
        return self._onward(state) if other_cards or state.number < self.progress.dealt else state

    def from_link(self, state: Drilling, fragment: str) -> Drilling:
        view = drill_links.unpacked(self.spec.name, fragment)
        return Drilling(drill_links.packed(view), kind=state.kind, players=view.players)

    def value(self, state: Drilling) -> AnyView | Judged:
        return self._judged(state) if state.counted else self._view(state)

    @property
    def progress(self) -> Progress:
        """Read afresh for each answer, so that two tabs add to one record."""
        return self.stored_progress.read(self.stored) or Progress()

    def _view(self, state: Drilling) -> AnyView:
        return drill_links.unpacked(self.spec.name, state.drill)

    def _judged(self, state: Drilling) -> Judged:
        view = self._view(state)
        advice = self.advice.on(view)
        return Judged(view, advice, advice.choice(state.move))

    def _order(self, state: Drilling, number: int) -> Order:
        spec, kinds = self.spec, self.training.kinds
        return Order(
            spec.name,
            number,
            state.kind or kinds[number % len(kinds)],
            state.players,
            switches.site_rules(spec),
            own_cards.parsed(spec, own_cards.text(spec, self.stored)),
        )

    def _next(self, state: Drilling) -> Drilling | None:
        """A miss that is due, or else a new drill, if it is ready."""
        progress, fresh = self.progress, partial(Drilling, kind=state.kind, players=state.players)
        for repeat in progress.due():
            if state.kind in (ANY_KIND, repeat.kind):
                with suppress(HanbunError):  # it was damaged in storage
                    drill_links.unpacked(self.spec.name, repeat.drill)
                    return fresh(repeat.drill, repeat=True)
        drill = self.dealer.ready(self._order(state, progress.dealt))
        return fresh(drill, number=progress.dealt) if drill else None

    def _onward(self, state: Drilling) -> Drilling:
        return self._next(state) or replace(state, leaving=True)

    def _to_deal(self, state: Drilling) -> bool:
        return state.leaving or (state.counted and not self._next(state))

    def pending(self, state: Drilling) -> int | None:
        waiting = not self.advice.knows(self._view(state)) or (state.move and not state.counted)
        return 0 if waiting or (not self.preset and self._to_deal(state)) else None

    def advance(self, state: Drilling) -> Drilling | Saving[Drilling]:
        view = self._view(state)
        if (state.move and not state.counted) or not (state.leaving or self.advice.knows(view)):
            self.advice.advance(view)
            return self._counted(state)
        if not self._next(state):
            self.dealer.advance(self._order(state, self.progress.dealt))
        return self._onward(state) if state.leaving else state

    def _played(self, state: Drilling, move: str) -> Drilling | Saving[Drilling]:
        view = self._view(state)
        if move not in map(str, view.legal_moves()):
            if game := self.adviser.imagine(view, Random(0)):
                game.play(move)  # for the rules' own refusal
            raise IllegalMoveError("not-a-choice")
        return self._counted(replace(state, move=move))

    def _counted(self, state: Drilling) -> Drilling | Saving[Drilling]:
        """Put the move into the progress, once there is a move and the advice is known."""
        if state.counted or not state.move or not self.advice.knows(self._view(state)):
            return state
        answer, before = answer_of(self._judged(state)), self.progress
        if state.number is None:
            after = before.after_known(state.drill, answer)
        else:
            after = before.after_new(state.number, state.drill, answer)
        was, now = before.rating(answer.kind), after.rating(answer.kind)
        return Saving(
            replace(state, counted=True, change=None if was == now else now.points - was.points),
            self.stored_progress.replaced(self.stored, state_json.encode(after)),
        )

    def _is_reachable(self, state: Drilling) -> bool:
        moves = map(str, self._view(state).legal_moves())
        return (
            state.kind in (ANY_KIND, *self.training.kinds)
            and state.players in self.spec.players
            and (state.move in moves if state.move else not state.counted)
        )

    def draw(self, state: Drilling) -> Html:
        view = self._view(state)
        if not self._is_reachable(state):
            raise LookupError("no taps lead here")
        words = by_animal(self.words, view)
        play = Play(
            state.picked, lambda picked: replace(state, picked=picked), partial(self._played, state)
        )
        table = self.ui.felt(view, words, None if state.move or state.leaving else play)
        so_far = story(self.spec.name, words, _so_far(self.spec.name, state.drill))
        unreadable = self.stored_progress.unreadable(self.stored)
        return join(
            files.unsaved_warning(words),
            tag(
                "div.stage.playing",
                tag("div", self._heading(state, words), table),
                tag(
                    "div",
                    self._outcome(state, words),
                    fold_out("so-far", words("train.so-far"), so_far),
                    self._sharing(state, words),
                ),
                # The page scrolls to a table whose key is new.
                data_key=f"drill-{state.drill[-12:]}",
            ),
            None if self.preset else self._training(state, words),
            (files.unreadable(words, text) for text in unreadable),
            self.ui.notice(view, words),
        )

    def _training(self, state: Drilling, words: Words) -> Child:
        return (
            self._kinds(state),
            players_choice(self.spec, words, state.players, partial(self._seating, state)),
            record(self.spec.name, self.training.kinds, words, self.progress),
        )

    def _seating(self, state: Drilling, players: int) -> Drilling:
        return self._onward(replace(state, players=players))

    def _heading(self, state: Drilling, words: Words) -> Child:
        view = self._view(state)
        kind, clues = self.training.kind_of(view), list(self.training.clues(view))
        if state.number is None:
            source = words("train.repeat" if state.repeat else "train.given")
        else:
            source = words("train.number", number=state.number + 1)
            if state.kind not in (ANY_KIND, kind) and not state.leaving:
                clues.insert(0, Phrase("train.no-such-kind"))
        return (
            tag("p.kicker", tag("b", words(f"{self.spec.name}.kind.{kind}")), source),
            tag("p.small.clues", words("sentence-gap").join(map(words.say, clues))),
        )

    def _outcome(self, state: Drilling, words: Words) -> Child:
        view = self._view(state)
        if state.leaving:
            return live(tag("p.small", words("train.dealing")))
        if not state.move:
            return live()
        if not state.counted or not self.advice.knows(view):
            return live(tag("p.small", words("advice.coming")))
        judged = self._judged(state)
        onward = button(
            "next", partial(self._onward, state), words("ui.next"), style="button.primary"
        )
        again = button("retry", lambda: self.preset, words("ui.retry"))
        return (
            live(
                verdict(self.adviser, words, judged),
                self.advice.card(words, view),
                None if self.preset else self._consequences(state),
            ),
            row(again if self.preset else onward, key="moves"),
            thumb_note(words, view, judged.advice),
        )

    def _consequences(self, state: Drilling) -> Html:
        words, progress, said = self.words, self.progress, []
        if state.change is not None:
            rating = progress.rating(self.training.kind_of(self._view(state))).points
            said.append(words("train.rated", rating=rating, change=float(state.change)))
        if any(repeat.drill == state.drill for repeat in progress.repeats):
            said.append(words("train.comes-back"))
        elif state.repeat and mistakes_open(self._judged(state).advice):
            said.append(words("train.learnt"))
        return tag("p.small", words("sentence-gap").join(said))

    def _sharing(self, state: Drilling, words: Words) -> Child:
        view, name = self._view(state), self.spec.name
        # Any other may be from a game that the reader is still playing.
        made_up = state.number is not None or self.preset
        shared = Gate.of_example(view) if made_up else Gate.of(view, state.private)
        link = embed = None
        if len(shared.position.legal_moves()) > 1:
            link = gate.link(words("train.link"), self.address, f"{name}-train", shared)
            embed = Embed(words(f"{name}.kind.{self.training.kind_of(view)}"), shared.fragment)
        question = shared.question(words, lambda private: replace(state, private=private))
        picture = take_away(words, shared, embed)
        return fold_out("share", words("train.share"), question, link, picture)

    def _kinds(self, state: Drilling) -> Html:
        """The ratings, each of which is also the way to train only its kind."""
        words, label = self.words, self.words("train.kinds")

        def option(kind: str) -> Html:
            name = words(f"{self.spec.name}.kind.{kind}" if kind else "train.any-kind")
            return button(
                f"kind:{kind}",
                lambda: self._onward(replace(state, kind=kind)),
                name,
                (" ", tag("b", self.progress.rating(kind).points)) if kind else None,
                style="option",
                aria_pressed=kind == state.kind,
            )

        options = map(option, (ANY_KIND, *self.training.kinds))
        return tag(
            "div.field",
            tag("div.label", label, aria_hidden=True),
            tag("div.options.ratings", options, role="group", aria_label=label),
            data_key="kinds",
        )
