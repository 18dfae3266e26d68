"""The elder's choices: how to split, and whether to call One More."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import partial

from hanbun.core.counting import distribution, mean, without
from hanbun.core.position import check_turn
from hanbun.errors import SetupError
from hanbun.hanbunko.ai.advice import advise
from hanbun.hanbunko.ai.balanced import is_solved
from hanbun.hanbunko.ai.verdict import best_share
from hanbun.hanbunko.cards import Cards, ascending
from hanbun.hanbunko.events import CalledOneMore
from hanbun.hanbunko.moves import Call
from hanbun.hanbunko.odds import check_hand, one_more_outlook
from hanbun.hanbunko.rules import (
    Rules,
    physical_shares,
    shares,
)
from hanbun.hanbunko.situations import situation
from hanbun.hanbunko.teaching import reasons
from hanbun.hanbunko.ui.inputs import (
    Ruled,
    card_trays,
    cards_given,
    players_given,
    players_row,
    rules_or_sites,
    settings_for,
)
from hanbun.hanbunko.view import View, check_in_hand
from hanbun.widgets.panels.tool import Reading, Tool
from hanbun.widgets.parts.advice import listed, unsolved_note
from hanbun.widgets.parts.charts import Series, bars, parted
from hanbun.widgets.parts.controls import data_table
from hanbun.widgets.runtime.html import Child, Html, button, tag
from hanbun.wording import Words


@dataclass(frozen=True)
class Held(Ruled):
    hand: Cards = ()
    gone: Cards = ()
    seen: Cards = ()
    players: int = 3

    @property
    def known(self) -> Cards:
        """The seen cards that are still in the hand. An elder has always shown at least one."""
        held = without(self.seen, without(self.seen, self.hand))
        return held[: self.rules.hand_size] or self.hand[:1]

    @property
    def called(self) -> bool:
        return len(self.hand) > self.rules.hand_size

    def view(self, may_call: bool) -> View:
        """The first seat's, with level scores, and all other cards in the deck."""
        rules = replace(self.rules, one_more=may_call or self.called)
        return situation(
            self.players, hand=self.hand, known=self.known, gone=self.gone, rules=rules
        )


class ElderTool(Tool[Held, View]):
    game = "hanbunko"

    def start(self) -> Held:
        return Held()

    def entered(
        self,
        hand: object = (),
        known: object = (),
        gone: object = (),
        players: object = 3,
        rules: object = None,
    ) -> Held:
        rules = rules_or_sites(rules)
        held, seen = cards_given(hand, "hand", rules), cards_given(known, "known", rules)
        check_in_hand(seen, held)
        check_hand(rules.hand_size, seen, (), rules)  # One More's card is never shown
        return Held(
            settings=settings_for(rules),
            hand=held,
            gone=cards_given(gone, "gone", rules),
            seen=seen,
            players=players_given(players),
        )

    def seen_in(self, view: View) -> Mapping[str, object]:
        check_turn(view)
        if not view.hand or view.unread:
            raise SetupError("no-hand-to-split")
        cards = {"hand": view.hand, "known": view.table.turn.known, "gone": view.gone}
        return {**cards, "players": view.players, "rules": view.rules}

    def advised(self, state: Held, may_call: bool, exact: str, chart: Html) -> Reading:
        """The verdict leads, and the exact answer to the tool's question stands over its chart."""
        words, given = self.words, self.given_view(state)
        view = given or state.view(may_call)
        if not is_solved(view.players, view.rules):
            return Reading(exact, None, (unsolved_note(words), chart))
        advice = advise(view)
        sentence = words.say(advice.why)
        if advice.choices[0].move is Call.ONE_MORE:
            instead = words("hanbunko.odds.instead", kept=best_share(advice.choices))
            sentence += words("sentence-gap") + instead
        note = tag("p.small", words("tool.as-given")) if given else None
        shown = note, tag("p", exact), chart
        return Reading(
            sentence, advice, shown, lambda: listed(words, reasons.on_this_turn(view, advice))
        )


def _trays(words: Words, state: Held, *others: str) -> Html:
    def hold(hand: Cards) -> Held:
        """As in Ask, the first card to be tapped is the one that was shown."""
        return replace(state, hand=ascending(hand), seen=state.seen if state.hand else hand)

    return card_trays(words, state, ("hand", *others), hand=hold)


def _table_inputs(words: Words, state: Held) -> Child:
    """What the verdict needs besides the hand."""

    def toggle(index: int, card: int) -> Html:
        on = state.hand[:index].count(card) < state.known.count(card)
        seen = without(state.known, [card]) if on else ascending((*state.known, card))
        change = partial(replace, state, seen=seen)
        return button(f"seen:{index}", change, card, style="option", aria_pressed=on)

    label = words("hanbunko.tray.seen")
    toggles = [toggle(index, card) for index, card in enumerate(state.hand)]
    seen = tag(
        "div.field",
        tag("div.label", label, aria_hidden=True),
        tag("div.options", toggles, role="group", aria_label=label),
        data_key="seen",
    )
    players = players_row(words, state.players, lambda n: replace(state, players=n))
    return seen if toggles else None, players, state.rules_note(words)


def splits_table(words: Words, hand: Cards, one_more: bool, rules: Rules) -> Html:
    """Every split, the richest share first, with what each side gets from either answer."""

    def share(cards: Cards) -> Child:
        parts = tag("small", f" ({'+'.join(map(str, cards))})") if len(cards) > 1 else None
        return tag("b", sum(cards)), parts

    def line(kept: Cards) -> list[Child]:
        offer = without(hand, kept)
        verdict = rules.judge(kept, offer, one_more)
        finding = "guilty" if verdict.guilty else "innocent"
        return [
            share(kept),
            share(offer),
            tag(f"span.{finding}", words(f"hanbunko.{finding}")),
            f"{sum(verdict.to_elder)} / {sum(verdict.to_younger)}",
        ]

    head = [words(f"hanbunko.odds.splits.{key}") for key in ("keep", "offer", "finding", "points")]
    return data_table(head, map(line, sorted(shares(hand), key=sum, reverse=True)), "splits")


class SplitsTool(ElderTool):
    name = "splits"

    def read(self, state: Held) -> Reading:
        hand, words, rules, one_more = state.hand, self.words, state.rules, state.called
        check_hand(rules.hand_size + 1, hand, state.gone, rules)
        if len(hand) < 2:
            return Reading(self.say("need"))
        series = parted(
            distribution((sum(kept), 1) for kept in physical_shares(hand)),
            lambda kept: rules.is_guilty(kept, sum(hand) - kept, one_more),
            words("hanbunko.guilty"),
            words("hanbunko.innocent"),
        )
        chance = sum(series[0].chances.values(), Fraction())
        key = "hanbunko.odds.splits.answer"
        sentence = words.say(reasons.safe_to_keep(key, hand, one_more, rules, chance=chance))
        chart = bars(words, self.say("axis"), series)
        # A short hand is still being entered, or is the last turn's, where the scores decide.
        if len(hand) < rules.hand_size and not self.given_view(state):
            return Reading(sentence, None, chart)
        return self.advised(state, rules.one_more, sentence, chart)

    def inputs(self, state: Held) -> Child:
        hand = state.hand
        splits = (
            splits_table(self.words, hand, state.called, state.rules),
            tag("p.small", self.say("key")),
        )
        return (
            _trays(self.words, state, *(["gone"] if state.gone else [])),
            _table_inputs(self.words, state),
            splits if len(hand) > 1 else None,
        )


class OneMoreTool(ElderTool):
    name = "one-more"

    def seen_in(self, view: View) -> Mapping[str, object]:
        seen = super().seen_in(view)
        view.after(CalledOneMore())  # refuses a call that the rules don't allow here
        return seen

    def read(self, state: Held) -> Reading:
        rules, full = state.rules, state.rules.hand_size
        check_hand(full, state.hand, state.gone, rules)
        check_hand(full + 1, state.hand, state.gone, rules)  # One More needs a card to draw
        if len(state.hand) < full:
            return Reading(self.say("need", size=full))
        say, words = self.say, self.words
        now, after, chance = one_more_outlook(state.hand, state.gone, rules)
        better = Series(say("better"), {kept: p for kept, p in after.items() if kept > now})
        same = Series(say("same"), {kept: p for kept, p in after.items() if kept == now}, "faint")
        worse = Series(say("worse"), {kept: p for kept, p in after.items() if kept < now}, "other")
        sentence = say("answer", now=now, mean=mean(after), chance=chance)
        chart = bars(words, say("axis"), [worse, same, better])
        reading = self.advised(state, True, sentence, chart)
        if rules.one_more:
            return reading
        return replace(reading, sentence=say("left-out") + words("sentence-gap") + reading.sentence)

    def inputs(self, state: Held) -> Child:
        return _trays(self.words, state, "gone"), _table_inputs(self.words, state)
