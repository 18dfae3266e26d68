"""Hanbunko's Ask: whether to doubt, how to split, and what a doubt has found."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import lru_cache, partial

from hanbun.core import checks
from hanbun.core.advice import Advice
from hanbun.hanbunko.ai.advice import advise
from hanbun.hanbunko.ai.balanced import is_solved
from hanbun.hanbunko.cards import Cards, ascending
from hanbun.hanbunko.events import Doubted
from hanbun.hanbunko.moves import Move
from hanbun.hanbunko.odds import check_hand
from hanbun.hanbunko.rules import Rules
from hanbun.hanbunko.situations import situation
from hanbun.hanbunko.spec import SPEC
from hanbun.hanbunko.teaching import narration, reasons
from hanbun.hanbunko.ui.felt import sweet, sweets
from hanbun.hanbunko.ui.inputs import next_tray, rules_or_sites, with_offer
from hanbun.hanbunko.view import View
from hanbun.widgets.panels.ask import AskPanel, Question
from hanbun.widgets.parts.advice import every_move, listed, without_advice
from hanbun.widgets.parts.controls import choice
from hanbun.widgets.parts.keypad import keypad
from hanbun.widgets.parts.story import story
from hanbun.widgets.parts.switches import own_rules_note
from hanbun.widgets.parts.trays import Tray, tray_row
from hanbun.widgets.runtime.html import Child, Html, button, join, tag
from hanbun.wording import Phrase

TOPICS = ("younger", "elder")


@dataclass(frozen=True)
class Asked(Question):
    topic: str = "younger"
    # The younger's question.
    known: Cards = ()
    one_more: bool = False
    offer: Cards = ()
    # For the referee: the cards turned over, but for the known ones that must be among them.
    turned: Cards | None = None
    # The elder's: the hand as it was tapped, and how many of its first cards were seen.
    hand: Cards = ()
    seen: int = 1


def _view(state: Asked, rules: Rules) -> View | None:
    """The position, once enough of it has been entered."""
    at = partial(situation, state.players, rules=rules)
    if state.topic == "elder":
        check_hand(rules.hand_size + 1, state.hand, (), rules)
        whole = len(state.hand) >= rules.hand_size
        return at(hand=state.hand, known=state.hand[: state.seen]) if whole else None
    check_hand(rules.hand_size, state.known, (), rules)
    if state.known and state.offer:
        return at(known=state.known, offer=state.offer, one_more=state.one_more)
    return None


_advice = lru_cache(maxsize=1)(advise)


def _left_to_turn(view: View, turned: Cards) -> int:
    view.rules.copies.remaining(view.placed + turned)  # refuses a copy too many
    return view.table.turn.hidden_size - len(view.table.turn.deduced + turned)


class Ask(AskPanel[Asked]):
    def __init__(self, language: str, rules: object = None) -> None:
        super().__init__(SPEC, language)
        self.rules = rules_or_sites(rules)
        self.may_call, self.full = self.rules.one_more, self.rules.hand_size

    def start(self) -> Asked:
        return Asked()

    def value(self, state: Asked) -> Advice[Move] | None:
        view = _view(state, self.rules)
        return _advice(view) if view and is_solved(view.players, view.rules) else None

    def draw(self, state: Asked) -> Html:
        if checks.one_of(state.topic, TOPICS, "topic") == "elder":
            return self._for_elder(state)
        trays = self.known_tray(state), self.offer_tray(state)
        if state.turned is None:
            middle = trays, self.answer(state), self.cue(state), self.keys(state)
            return self.screen(self.top(state), *middle, self.buttons(state), state.why)
        return self._referee(state, state.turned, trays)

    def top(self, state: Asked) -> Html:
        return join(self.topics(state, {topic: self.say(topic) for topic in TOPICS}))

    def answer(self, state: Asked) -> Html:
        view = _view(state, self.rules)
        if not view:
            note = own_rules_note(SPEC, self.words, self.rules)
            return join(self.introduction(self.say(f"how-{state.topic}")), note)
        if not is_solved(view.players, view.rules):
            assert SPEC.adviser
            return without_advice(SPEC.adviser, self.words, view)
        return self.advised(state, _advice(view).why, partial(self._reasons, view))

    def advised(self, state: Asked, why: Phrase, reasons: Callable[[], Child] = tuple) -> Html:
        return self.verdict(state, self.words.say(why), reasons)

    def _reasons(self, view: View) -> Child:
        assert SPEC.adviser
        words, advice = self.words, _advice(view)
        return (
            tag("p", words.say(advice.weight), words("sentence-gap"), self.say("assumes")),
            listed(words, reasons.on_this_turn(view, advice)),
            every_move(SPEC.adviser, words, view, advice),
        )

    # The younger's question

    def _tray(self, state: Asked, name: str) -> Tray[int]:
        def change(cards: Cards) -> Asked:
            asking = replace(state, turned=None, why=False)
            if name == "offer":
                return with_offer(asking, self.rules, cards)
            return replace(asking, known=ascending(cards))

        return Tray(name, self.words(f"hanbunko.tray.{name}"), getattr(state, name), change)

    def _row(self, state: Asked, name: str) -> Html:
        def open_(name: str) -> Asked:
            usual = next_tray(replace(state, tray=""))
            return replace(
                state, tray="" if name == usual or not state.known else name, turned=None
            )

        opened = next_tray(state) if state.turned is None else ""
        return tray_row(self.words, self._tray(state, name), opened, open_, sweet)

    def known_tray(self, state: Asked) -> Html:
        return self._row(state, "known")

    def offer_tray(self, state: Asked) -> Html:
        return self._row(state, "offer")

    def cue(self, state: Asked) -> Html:
        carrying = next_tray(state) == "known" and state.known
        return join(self.say("cue-carried" if carrying else f"cue-{next_tray(state)}"))

    def keys(self, state: Asked) -> Html:
        tray = self._tray(state, next_tray(state))
        most = self.full if tray.name == "known" else self.full - 1 + self.may_call
        return keypad(self.rules.copies, tray.add if len(tray.cards) < most else None)

    def buttons(self, state: Asked) -> Html:
        def call() -> Asked:
            return replace(state, one_more=not state.one_more, tray="", turned=None)

        def turn_over() -> Asked:
            return replace(state, turned=() if state.turned is None else None, tray="", why=False)

        one_more = button(
            "one more",
            call if len(state.offer) < self.full else None,
            self.words("hanbunko.one-more"),
            style="option",
            aria_pressed=state.one_more,
        )
        referee = button(
            "referee",
            turn_over if state.known and state.offer else None,
            self.say("turn-over"),
            style="option",
            aria_pressed=state.turned is not None,
        )
        return join(one_more if self.may_call else None, referee, self.clear(state))

    # The referee

    def _referee(self, state: Asked, turned: Cards, trays: Child) -> Html:
        view = _view(state, self.rules)
        assert view
        left, deduced = _left_to_turn(view, turned), view.table.turn.deduced
        tray = Tray("turned", self.say("turned"), turned, lambda c: replace(state, turned=c))
        tray = replace(tray, extra=tag("div.cards.deduced", sweets(deduced)) if deduced else None)
        if left > 0:
            answer: Child = tag("p", self.say("deduced", cards=deduced)) if deduced else None
        else:
            doubted = view.after(Doubted(ascending(deduced + turned)))
            finding, *steps = narration.ruling(doubted.table.past[-1], self.rules)
            answer = tag("p.finding", self.words.say(finding)), story(SPEC.name, self.words, steps)
        return self.screen(
            self.top(state),
            (trays, tray_row(self.words, tray, tray.name, lambda _: state, sweet)),
            answer,
            self.words("hanbunko.companion.cue-hidden", left=left),
            keypad(self.rules.copies, tray.add),
            self.buttons(state),
            long=not left,
        )

    # The elder's question

    def _for_elder(self, state: Asked) -> Html:
        hand = state.hand

        def hold(cards: Cards) -> Asked:
            return replace(state, hand=cards, seen=min(state.seen, len(cards)) or 1, why=False)

        tray = Tray("hand", self.words("hanbunko.tray.hand"), hand, hold)
        firsts = {n: " ".join(map(str, hand[:n])) for n in range(1, len(hand[: self.full]) + 1)}
        seen = choice(
            "seen", self.say("seen"), firsts, state.seen, lambda n: replace(state, seen=n)
        )
        has_room = len(hand) < self.full + self.may_call
        cue = "first" if not hand else "hand" if len(hand) < self.full else "extra"
        return self.screen(
            self.top(state),
            (tray_row(self.words, tray, tray.name, lambda _: state, sweet), seen if hand else None),
            self.answer(state),
            self.say(f"cue-{cue}" if has_room else "cue-done", left=self.full - len(hand)),
            keypad(self.rules.copies, tray.add if has_room else None),
            self.clear(state),
            long=state.why,
        )
