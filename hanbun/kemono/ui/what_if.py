"""Kemono Kanjo's What if page: the switches and the cards' faces, and the lots that follow."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache, partial
from itertools import starmap
from typing import cast

from hanbun.core.counting import distribution, replaced, ways_by_sum
from hanbun.kemono import card_file
from hanbun.kemono.card_set import CardSet, stand_in
from hanbun.kemono.cards import BUNS, NUMBERS, Blue, Card, Coin, Red, Value, worth
from hanbun.kemono.metals import METALS
from hanbun.kemono.odds import rival_model
from hanbun.kemono.outcomes import bids
from hanbun.kemono.rules import Fate, Rules, Ties, fates
from hanbun.kemono.spec import SPEC
from hanbun.widgets.panels.what_if.panel import Change, WhatIfPanel
from hanbun.widgets.panels.what_if.question import Variant
from hanbun.widgets.parts.controls import fold_out, stepper
from hanbun.widgets.runtime.html import Child, tag

# Past this many red cards, counting the coins that a game lays would take seconds.
MOST_REDS = 40
# Each kind's two numbers, by their headings, and the range of each.
COLUMNS: Mapping[str, Mapping[str, range]] = {
    "coin": {"points": NUMBERS, "copies": range(1, len(NUMBERS))},
    "red": {"minimum": NUMBERS, "lays": range(card_file.MAX_LOT + 1)},
    "blue": {"price": NUMBERS, "bid": range(2 * len(NUMBERS))},
}


def _cards(variant: Variant) -> CardSet:
    return cast(CardSet, variant.card_set(SPEC))


@lru_cache(maxsize=64)
def _first_round(players: int, minimum: int, ties: Ties) -> tuple[Fraction, Fraction]:
    """The chances of no winner and of a void, if everyone bids any bun that can win."""
    bidder = rival_model(BUNS, minimum, "sensible", Fraction(1))
    ends = bids([bidder] * players).map(lambda made: frozenset(fates(made, minimum, ties)))
    return ends.chance(lambda end: Fate.WINS not in end), ends.chance(lambda end: Fate.VOID in end)


def _by_name(card: Card) -> tuple[int, str]:
    return METALS.index(card.name) if card.name in METALS else len(METALS), card.name


def _bid_of(step: int) -> Value:
    """Bids in their order: 3, 3+, 4."""
    return Value(step // 2, bool(step % 2))


def _numbers(card: Card, copies: int) -> tuple[int, int]:
    match card:
        case Coin(points):
            return points, copies
        case Red(minimum, coins):
            return minimum, coins
        case Blue(price, value):
            return price, 2 * value.number + value.plus


def _with_numbers(card: Card, copies: int, first: int, second: int) -> list[Card]:
    match card:
        case Coin():
            return [Coin(first, card.name)] * second
        case Red():
            return [Red(first, second, card.name)] * copies
        case Blue():
            return [Blue(first, _bid_of(second), card.name)] * copies


class WhatIf(WhatIfPanel):
    def __init__(self, language: str) -> None:
        super().__init__(SPEC, language)

    def exact(self, variant: Variant, players: int) -> Mapping[str, Fraction]:
        cards, rules = _cards(variant), cast(Rules, variant.rules(SPEC))
        coins, reds = len(cards.coins), len(cards.reds)
        coin = Fraction(worth(cards.coins), coins)
        figures = {"lot": coin * sum(min(red.coins, coins) for red in cards.reds) / reds}
        if reds <= MOST_REDS:
            rounds = min(rules.rounds or reds, reds - 1)  # K2: one is set aside
            laid = distribution(ways_by_sum(Counter(r.coins for r in cards.reds), rounds).items())
            figures["laid"] = coin * laid.map(partial(min, coins)).mean
        # Every minimum that no bun meets is alike.
        minimums = (min(red.minimum, BUNS[-1].number + 1) for red in cards.reds)
        unwon, void = zip(*(_first_round(players, m, rules.ties) for m in minimums), strict=True)
        return figures | {
            "unwon-chance": Fraction(sum(unwon), reds),
            "void-chance": Fraction(sum(void), reds),
        }

    def fields(self, variant: Variant, change: Change) -> Child:
        cards = _cards(variant)
        piles = zip(COLUMNS, map(cards.pile, (Coin, Red, Blue)), strict=True)
        return (
            self.switch_rows((switch.name for switch in SPEC.switches), variant, change),
            [self._pile(kind, pile, variant, change) for kind, pile in piles if pile],
        )

    def _pile(self, kind: str, pile: Sequence[Card], variant: Variant, change: Change) -> Child:
        words, copies, every = self.words, Counter(pile), _cards(variant).every
        titles = [words(f"kemono.shown.{title}") for title in COLUMNS[kind]]

        def set_number(card: Card, place: int, number: int) -> object:
            numbers = replaced(_numbers(card, copies[card]), place, number)
            others = (other for other in every if other != card or type(other) is not type(card))
            cards = CardSet.of([*others, *_with_numbers(card, copies[card], *numbers)])
            text = "" if cards == stand_in() else card_file.write(cards.every)
            return change(replace(variant, cards=text))

        def line(row: int, card: Card) -> Child:
            name = words(f"kemono.what-if.metal.{card.name}") if card.name in METALS else card.name
            steppers = (
                stepper(
                    f"{kind}:{row}:{column}",
                    words,
                    f"{name}: {titles[place]}",
                    span,
                    number,
                    partial(set_number, card, place),
                    str(_bid_of(number)) if column == "bid" else "",
                )
                for place, (column, span) in enumerate(COLUMNS[kind].items())
                for number in [_numbers(card, copies[card])[place]]
            )
            return tag("small", name), steppers

        # By name, since a change of face must not move a row from under the finger.
        lines = starmap(line, enumerate(sorted(copies, key=_by_name)))
        head = (tag("small", title, aria_hidden=True) for title in ("", *titles))
        return fold_out(kind, words(f"editor.{kind}.title"), tag("div.dials", head, lines))
