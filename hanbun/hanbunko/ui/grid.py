"""Doubt or accept, by the offer and the card that was shown."""

from collections.abc import Mapping, Sequence
from functools import cache

from hanbun.core.advice import AnyAdvice, is_toss_up
from hanbun.core.counting import draws, replaced
from hanbun.hanbunko.cards import Cards, ascending
from hanbun.hanbunko.rules import Rules
from hanbun.hanbunko.situations import situation
from hanbun.hanbunko.spec import SPEC
from hanbun.hanbunko.view import View
from hanbun.widgets.panels.grid import Exploring, GridPanel, Layout, Mark
from hanbun.wording import Phrase

# The cards in the offer.
USUAL_SIZE = 2
ROWS = 10


@cache
def typical_offers(size: int, rules: Rules) -> list[Cards]:
    """The likeliest cards for each sum, from the lowest sum that isn't a rarity."""
    by_ways = sorted(draws(rules.copies, size), key=lambda drawn: drawn[1])
    by_sum = {sum(cards): ascending(cards) for cards, _ in by_ways}
    common = [total for total in sorted(by_sum) if total >= 2 * (size - 1)]
    return [by_sum[total] for total in common or sorted(by_sum)][:ROWS]


class DoubtGrid(GridPanel[View]):
    def __init__(self, language: str) -> None:
        super().__init__(SPEC, language)

    @property
    def _rules(self) -> Rules:
        assert isinstance(self.rules, Rules)
        return self.rules

    def options(self) -> Mapping[str, Sequence[str]]:
        sizes = {"size": [str(size) for size in range(1, self._rules.hand_size)]}
        called = {"called": [self.words("no"), self.words("yes")]}
        return sizes | called if self._rules.one_more else sizes

    def start(self) -> Exploring:
        return Exploring(replaced(super().start().settings, 0, USUAL_SIZE - 1))

    def layout(self, players: int, settings: tuple[int, ...], cards: object) -> Layout[View]:
        offers, shown = typical_offers(settings[0] + 1, self._rules), [*self._rules.copies]
        called = any(settings[1:])

        def view(row: int, column: int) -> View:
            offer, known = offers[row], [shown[column]]
            return situation(players, offer=offer, known=known, one_more=called, rules=self._rules)

        def describe(row: int, column: int) -> str:
            key = "offered" if shown[column] in offers[row] else "kept"
            return self.say(key, offer=offers[row], shown=shown[column])

        return Layout(["+".join(map(str, offer)) for offer in offers], shown, view, describe)

    def mark(self, view: View, advice: AnyAdvice) -> Mark:
        move, close = str(advice.choices[0].move), is_toss_up(advice.choices)
        sign = "≈" * close + self.say(f"sign.{move}")
        style = "even" if close else "warm" if move == "doubt" else "cool"
        guilty = self.words.format_field(float(advice.guilty or 0), "%")
        return Mark(sign, guilty, style, Phrase(f"hanbunko.{move}"))
