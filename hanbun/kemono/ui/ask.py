"""Kemono Kanjo's Ask: what to bid for this lot, and which of the bids shown takes it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from hanbun.core import checks
from hanbun.core.counting import replaced
from hanbun.errors import HanbunError
from hanbun.kemono.card_set import UNENTERED, CardSet
from hanbun.kemono.cards import BUNS, Value, read_value
from hanbun.kemono.rules import PLAYERS, Rules
from hanbun.kemono.spec import SPEC
from hanbun.kemono.table import Table
from hanbun.kemono.teaching.narration import ruling
from hanbun.kemono.ui import auction
from hanbun.kemono.ui.auction import FULL_HAND, STATUSES, Auction, Rival, hand_given
from hanbun.kemono.ui.cards_in_use import cards_in_use
from hanbun.kemono.ui.felt import bun, coin
from hanbun.kemono.view import View
from hanbun.widgets.panels.ask import AskPanel, Question
from hanbun.widgets.parts import own_cards
from hanbun.widgets.parts.advice import AdviceCard, every_move, listed
from hanbun.widgets.parts.felt import card
from hanbun.widgets.parts.keypad import keypad
from hanbun.widgets.parts.names import named, places
from hanbun.widgets.parts.story import story
from hanbun.widgets.parts.trays import Face, Tray, tray_row
from hanbun.widgets.runtime.html import Child, Html, button, tag
from hanbun.widgets.runtime.panel import worded
from hanbun.wording import Words

TOPICS = ("lot", "hands", "referee")
DIGITS = range(10)
# A box that was never entered may have a blue card of any of these values.
PLUSES = {Value(each.number, plus=True) for each in BUNS}


@dataclass(frozen=True)
class Asked(Question):
    topic: str = "lot"
    # Empty, or the one number.
    minimum: tuple[int, ...] = ()
    coins: tuple[int, ...] = ()
    round: int = 1
    # Clockwise from the reader, and enough for the largest table.
    hands: tuple[tuple[str, ...], ...] = (FULL_HAND,) * PLAYERS[-1]
    statuses: tuple[str, ...] = ("waiting",) * (PLAYERS[-1] - 1)
    # For the referee.
    bids: tuple[str, ...] = ()

    def auction(self, rules: Rules) -> Auction:
        rivals = tuple(map(Rival, self.hands[1 : self.players], self.statuses))
        return Auction(
            hand=self.hands[0],
            rivals=rivals,
            minimum=self.minimum[0],
            lot=sum(self.coins),
            coins=tuple(sorted(self.coins)),
            round=self.round,
            ties=rules.ties,
        )


class Ask(AskPanel[Asked]):
    def __init__(self, language: str, rules: object = None) -> None:
        super().__init__(SPEC, language, own_cards.watched(SPEC))
        self.rules = checks.instance_or_default(rules, Rules, auction.usual_rules(), "rules")
        assert SPEC.adviser
        self._adviser, self._advice = SPEC.adviser, AdviceCard(SPEC.adviser)

    def start(self) -> Asked:
        return Asked()

    @property
    def _cards(self) -> CardSet:
        """The box on the table, which is never the made-up one."""
        return cards_in_use(self.stored) if own_cards.text(SPEC, self.stored) else UNENTERED

    def _view(self, state: Asked) -> View | str:
        """The position, or else a sentence that says why there is none."""
        if not state.minimum or not state.coins or state.topic == "referee":
            return ""
        try:
            # As in the bid tool, the made-up cards stand in for the later lots where they fit.
            cards = cards_in_use(self.stored)
            return auction.position(state.auction(self.rules), cards, self.rules)
        except HanbunError as error:  # such as hands that are only half entered
            return worded(self.words, error)

    def pending(self, state: Asked) -> int | None:
        view = self._view(state)
        return 0 if isinstance(view, View) and not self._advice.knows(view) else None

    def advance(self, state: Asked) -> Asked:
        if isinstance(view := self._view(state), View):
            self._advice.advance(view)
        return state

    def value(self, state: Asked) -> object:
        view = self._view(state)
        return self._advice.on(view) if isinstance(view, View) else None

    def draw(self, state: Asked) -> Html:
        checks.number_in(state.players, PLAYERS, "players")
        top = self.topics(state, {topic: self.say(topic) for topic in TOPICS})
        match checks.one_of(state.topic, TOPICS, "topic"):
            case "lot":
                return self._lot(state, top)
            case "hands":
                return self._hands(state, top)
        return self._referee(state, top)

    def _answer(self, state: Asked) -> Child:
        view = self._view(state)
        if isinstance(view, str):
            return tag("p", view) if view else self.introduction(self.say(f"how-{state.topic}"))
        if not self._advice.knows(view):
            return tag("p.small", self.words("advice.coming"))
        advice, words = self._advice.on(view), self._naming(state, view)

        def reasons() -> Child:
            return (
                tag("p", words.say(advice.weight), words("sentence-gap"), self.say("assumes")),
                listed(words, self._adviser.explain(view, advice)),
                every_move(self._adviser, words, view, advice),
            )

        notice = own_cards.stand_in_notice(SPEC, words, view.cards)
        return self.verdict(state, words.say(advice.why), reasons), notice

    def _naming(self, state: Asked, view: View) -> Words:
        """Words that call each seat what its tray does."""
        order = [0, *(number + 1 for number in auction.clockwise(state.auction(self.rules)))]
        seats = (order[(seat - view.seat) % view.players] for seat in range(view.players))
        return named(self.words, (), (places(state.players)[step] for step in seats))

    def _row(self, state: Asked, tray: Tray[Any], opened: str, face: Face) -> Html:
        def open_(name: str) -> Asked:
            return state if name == opened else replace(state, tray=name)

        return tray_row(self.words, tray, opened, open_, face)

    def _numbers(self, of_the_set: Sequence[int]) -> list[int]:
        return sorted({*of_the_set} if self._cards.entered else DIGITS)

    def _bid_values(self) -> list[str]:
        cards = self._cards
        blues = {blue.value for blue in cards.blues} if cards.entered else PLUSES
        return [*map(str, (*BUNS, *sorted({*blues} - {*BUNS})))]

    def _with_minimum(
        self, state: Asked, tray: Tray[Any], values: Sequence[object], face: Face, most: int
    ) -> tuple[Child, str, Html]:
        """The trays, cue and keypad for a minimum bid, whose one tap leads on to `tray`."""

        def set_minimum(given: tuple[int, ...]) -> Asked:
            return replace(state, minimum=given[-1:], tray="", why=False)

        minimum = Tray("minimum", self.say("minimum"), state.minimum, set_minimum)
        opened = "minimum" if state.tray == "minimum" or not state.minimum else tray.name
        rows = (
            self._row(state, minimum, opened, partial(card, "red")),
            self._row(state, tray, opened, face),
        )
        if opened == "minimum":
            keys = keypad(self._numbers([red.minimum for red in self._cards.reds]), minimum.add)
        else:
            keys = keypad(values, tray.add if len(tray.cards) < most else None)
        return rows, self.say(f"cue-{opened}"), keys

    def _lot(self, state: Asked, top: Child) -> Html:
        cards, view = self._cards, self._view(state)
        lot = Tray(
            "coins", self.say("coins"), state.coins, lambda c: replace(state, coins=c, why=False)
        )
        values = self._numbers([each.points for each in cards.coins])
        rows, cue, keys = self._with_minimum(
            state, lot, values, partial(coin, cards), len(cards.coins)
        )
        rounds = Table.new(state.players, cards, self.rules).rounds
        # Spent cards may have put the round forward.
        now = view.table.round.number + 1 if isinstance(view, View) else min(state.round, rounds)
        later = partial(replace, state, round=now % rounds + 1, why=False)
        round_ = button(
            "round", later, self.say("round", round=now, rounds=rounds), style="key.steps"
        )
        statuses = tag("div.toolbar", (self._status(state, n) for n in range(state.players - 1)))
        return self.screen(
            top,
            (rows, statuses),
            self._answer(state),
            cue,
            keys,
            (round_, self.clear(state)),
            state.why,
        )

    def _status(self, state: Asked, rival: int) -> Html:
        status = checks.one_of(state.statuses[rival], STATUSES, "status")
        after = STATUSES[(STATUSES.index(status) + 1) % len(STATUSES)]
        return button(
            f"status:{rival}",
            partial(replace, state, statuses=replaced(state.statuses, rival, after)),
            tag("small", self.words.say(places(state.players)[rival + 1])),
            " ",
            self.words(f"kemono.odds.bids.status-{status}"),
            style="key.steps",
        )

    def _hands(self, state: Asked, top: Child) -> Html:
        def tray(number: int) -> Tray[str]:
            def hold(hand: tuple[str, ...]) -> Asked:
                hands = replaced(state.hands, number, hand_given(hand, "hand"))
                return replace(state, hands=hands, why=False)

            who = self.words.say(places(state.players)[number])
            return Tray(f"hand{number}", who, state.hands[number], hold)

        trays = [*map(tray, range(state.players))]
        opened = next((each for each in trays if each.name == state.tray), trays[0])
        return self.screen(
            top,
            [self._row(state, each, opened.name, bun) for each in trays],
            self._answer(state),
            self.say("cue-hands"),
            keypad(self._bid_values(), opened.add),
            self.clear(state),
            long=state.why,
        )

    def _referee(self, state: Asked, top: Child) -> Html:
        bids = Tray("bids", self.say("bids"), state.bids, lambda b: replace(state, bids=b))
        rows, cue, keys = self._with_minimum(state, bids, self._bid_values(), bun, state.players)
        answer: Child = tag("p", self.say("how-referee"))
        if state.minimum and state.bids:
            shown, ties = tuple(map(read_value, state.bids)), self.rules.ties
            finding, *steps = ruling(shown, state.minimum[0], ties)
            answer = tag("p.finding", self.words.say(finding)), story(SPEC.name, self.words, steps)
        return self.screen(top, rows, answer, cue, keys, self.clear(state))
