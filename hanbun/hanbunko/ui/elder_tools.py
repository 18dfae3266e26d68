"""The elder's choices: how to split, and whether to call One More."""

from dataclasses import dataclass
from fractions import Fraction

from hanbun.core.counting import distribution, mean, without
from hanbun.hanbunko.cards import Cards
from hanbun.hanbunko.odds import check_hand, safe_keep_after_one_more
from hanbun.hanbunko.rules import HAND_SIZE, is_guilty, judge, physical_shares, safe_share, shares
from hanbun.hanbunko.ui.inputs import card_trays
from hanbun.widgets.panels.tool import Asked, Reading, Tool
from hanbun.widgets.parts.charts import Series, bars, parted
from hanbun.widgets.parts.controls import data_table
from hanbun.widgets.runtime.html import Child, Html, tag
from hanbun.wording import Words


@dataclass(frozen=True)
class Held(Asked):
    hand: Cards = ()
    gone: Cards = ()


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
        return Reading(sentence, chance, bars(words, self.say("axis"), series))

    def inputs(self, state: Held) -> Child:
        hand = state.hand
        splits = (
            splits_table(self.words, hand, len(hand) > HAND_SIZE),
            tag("p.small", self.say("key")),
        )
        return card_trays(self.words, state, "hand"), splits if len(hand) > 1 else None


def one_more_outlook(hand: Cards, gone: Cards) -> tuple[int, dict[int, Fraction], Fraction]:
    """The safe share now, its chances after One More, and the chance that it grows."""
    now = sum(safe_share(hand, False))
    after = safe_keep_after_one_more(hand, gone)
    return now, after, sum((chance for kept, chance in after.items() if kept > now), Fraction())


def _one_more_reading(words: Words, hand: Cards, gone: Cards) -> Reading:
    def say(key: str, **facts: object) -> str:
        return words(f"hanbunko.odds.one-more.{key}", **facts)

    now, after, chance = one_more_outlook(hand, gone)
    better = Series(say("better"), {kept: p for kept, p in after.items() if kept > now})
    same = Series(say("same"), {kept: p for kept, p in after.items() if kept == now}, "faint")
    worse = Series(say("worse"), {kept: p for kept, p in after.items() if kept < now}, "other")
    sentence = say("answer", now=now, mean=mean(after), chance=chance)
    return Reading(sentence, chance, bars(words, say("axis"), [worse, same, better]))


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
        return _one_more_reading(self.words, state.hand, state.gone)

    def inputs(self, state: Held) -> Child:
        return card_trays(self.words, state, "hand", "gone")
