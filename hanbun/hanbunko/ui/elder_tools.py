"""The elder's choices: how to split, and whether to call One More."""

from dataclasses import dataclass, replace
from fractions import Fraction
from functools import partial

from hanbun.core.counting import distribution, mean, without
from hanbun.hanbunko.ai.advice import advise
from hanbun.hanbunko.ai.verdict import best_share
from hanbun.hanbunko.cards import DECK, Cards, ascending
from hanbun.hanbunko.events import CalledOneMore, Drew, PositionSet
from hanbun.hanbunko.moves import Call
from hanbun.hanbunko.odds import check_hand, one_more_outlook
from hanbun.hanbunko.rules import HAND_SIZE, is_guilty, judge, physical_shares, safe_share, shares
from hanbun.hanbunko.teaching import reasons
from hanbun.hanbunko.ui.inputs import card_trays, players_row, site_rules
from hanbun.hanbunko.view import View
from hanbun.widgets.panels.tool import Asked, Reading, Tool
from hanbun.widgets.parts.advice import listed
from hanbun.widgets.parts.charts import Series, bars, parted
from hanbun.widgets.parts.controls import data_table
from hanbun.widgets.runtime.html import Child, Html, button, tag
from hanbun.wording import Words


@dataclass(frozen=True)
class Held(Asked):
    hand: Cards = ()
    gone: Cards = ()
    seen: Cards = ()
    players: int = 3

    @property
    def known(self) -> Cards:
        """The seen cards that are still in the hand. An elder has always shown at least one."""
        return without(self.seen, without(self.seen, self.hand))[:HAND_SIZE] or self.hand[:1]

    def view(self, may_call: bool) -> View:
        """The first seat's, with level scores, and all other cards in the deck."""
        called, level = len(self.hand) > HAND_SIZE, (0,) * self.players
        rules = replace(site_rules(), one_more=may_call or called)
        deck = len(DECK) - len(self.gone + self.known)
        view = View.new(self.players, 0, rules)
        view = view.after(PositionSet(0, 1, deck, self.known, level, level, self.gone))
        if called:
            view = view.after(CalledOneMore())
        drawn = without(self.hand, self.known)
        return view.after(Drew(0, view.table.turn.number, drawn)) if drawn else view


def _advised(words: Words, view: View, exact: str, chance: Fraction, chart: Html) -> Reading:
    """The verdict leads, and the exact answer to the tool's question stands over its chart."""
    advice = advise(view, adapt=True)
    sentence = words.say(advice.why)
    if advice.choices[0].move is Call.ONE_MORE:
        instead = words("hanbunko.odds.instead", kept=best_share(advice.choices))
        sentence += words("sentence-gap") + instead
    details = listed(words, reasons.on_a_hand(view, advice))
    return Reading(sentence, chance, (tag("p", exact), chart), details)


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
    return seen if toggles else None, players


def splits_table(words: Words, hand: Cards, one_more: bool) -> Html:
    """Every split, the richest share first, with what each side gets from either answer."""

    def share(cards: Cards) -> Child:
        parts = tag("small", f" ({'+'.join(map(str, cards))})") if len(cards) > 1 else None
        return tag("b", sum(cards)), parts

    def line(kept: Cards) -> list[Child]:
        offer = without(hand, kept)
        verdict = judge(kept, offer, one_more)
        finding = "guilty" if verdict.guilty else "innocent"
        return [
            share(kept),
            share(offer),
            tag(f"span.{finding}", words(f"hanbunko.{finding}")),
            f"{sum(verdict.to_elder)} / {sum(verdict.to_younger)}",
        ]

    head = [words(f"hanbunko.odds.splits.{key}") for key in ("keep", "offer", "finding", "points")]
    return data_table(head, map(line, sorted(shares(hand), key=sum, reverse=True)), "splits")


class SplitsTool(Tool[Held]):
    game, name = "hanbunko", "splits"

    def start(self) -> Held:
        return Held(hand=(2, 3, 4, 7))

    def question(self, state: Held) -> str:
        return self.say("question", hand=state.hand)

    def read(self, state: Held) -> Reading:
        check_hand(HAND_SIZE + 1, state.hand, state.gone)
        hand, words = state.hand, self.words
        if len(hand) < 2:
            return Reading(self.say("need"), Fraction(), None)
        one_more = len(hand) > HAND_SIZE
        series = parted(
            distribution((sum(kept), 1) for kept in physical_shares(hand)),
            lambda kept: is_guilty(kept, sum(hand) - kept, one_more),
            words("hanbunko.guilty"),
            words("hanbunko.innocent"),
        )
        chance = sum(series[0].chances.values(), Fraction())
        sentence = self.say("answer", chance=chance, kept=safe_share(hand, one_more))
        chart = bars(words, self.say("axis"), series)
        if len(hand) < HAND_SIZE:  # still being entered, or the last turn, where the scores decide
            return Reading(sentence, chance, chart)
        return _advised(words, state.view(site_rules().one_more), sentence, chance, chart)

    def inputs(self, state: Held) -> Child:
        hand = state.hand
        splits = (
            splits_table(self.words, hand, len(hand) > HAND_SIZE),
            tag("p.small", self.say("key")),
        )
        return (
            card_trays(self.words, state, "hand"),
            _table_inputs(self.words, state),
            splits if len(hand) > 1 else None,
        )


def _one_more_reading(words: Words, state: Held) -> Reading:
    def say(key: str, **facts: object) -> str:
        return words(f"hanbunko.odds.one-more.{key}", **facts)

    now, after, chance = one_more_outlook(state.hand, state.gone)
    better = Series(say("better"), {kept: p for kept, p in after.items() if kept > now})
    same = Series(say("same"), {kept: p for kept, p in after.items() if kept == now}, "faint")
    worse = Series(say("worse"), {kept: p for kept, p in after.items() if kept < now}, "other")
    sentence = say("answer", now=now, mean=mean(after), chance=chance)
    chart = bars(words, say("axis"), [worse, same, better])
    reading = _advised(words, state.view(may_call=True), sentence, chance, chart)
    if site_rules().one_more:
        return reading
    return replace(reading, sentence=say("left-out") + words("sentence-gap") + reading.sentence)


class OneMoreTool(Tool[Held]):
    game, name = "hanbunko", "one-more"

    def start(self) -> Held:
        return Held(hand=(1, 2, 4, 6))

    def question(self, state: Held) -> str:
        return self.say("question", hand=state.hand, now=sum(safe_share(state.hand, False)))

    def read(self, state: Held) -> Reading:
        check_hand(HAND_SIZE, state.hand, state.gone)
        check_hand(HAND_SIZE + 1, state.hand, state.gone)  # One More needs a card to draw
        if len(state.hand) < HAND_SIZE:
            return Reading(self.say("need", size=HAND_SIZE), Fraction(), None)
        return _one_more_reading(self.words, state)

    def inputs(self, state: Held) -> Child:
        return card_trays(self.words, state, "hand", "gone"), _table_inputs(self.words, state)
