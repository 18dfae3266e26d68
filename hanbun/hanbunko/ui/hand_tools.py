"""What a hand that is partly unseen may hold."""

import operator
from collections.abc import Mapping
from dataclasses import dataclass, replace
from fractions import Fraction

from hanbun.core import checks
from hanbun.core.counting import mean
from hanbun.errors import IllegalMoveError
from hanbun.hanbunko.cards import Cards
from hanbun.hanbunko.odds import gap_distribution, sizes, sum_distribution
from hanbun.hanbunko.rules import USUAL, Rules
from hanbun.hanbunko.ui.inputs import (
    Ruled,
    card_trays,
    cards_given,
    rules_or_sites,
    settings_for,
)
from hanbun.hanbunko.view import View
from hanbun.widgets.panels.tool import Reading, Tool
from hanbun.widgets.parts.charts import bars, parted
from hanbun.widgets.parts.controls import choice, numbers, slider
from hanbun.widgets.runtime.html import Child

TESTS = {"exactly": operator.eq, "at-least": operator.ge, "at-most": operator.le}


@dataclass(frozen=True)
class Hand(Ruled):
    size: int = USUAL.hand_size
    known: Cards = ()
    gone: Cards = ()


@dataclass(frozen=True)
class Sums(Hand):
    test: str = "at-least"
    target: int = 20


def _elders_hand(view: View) -> dict[str, object]:
    if view.over:
        raise IllegalMoveError("over")
    turn = view.table.turn
    known = turn.offer + view.kept_on(turn) if turn.offer else view.hand_on(turn)
    size = turn.size or view.rules.hand_size
    return {"size": size, "known": known, "gone": view.gone, "rules": view.rules}


def _targets(size: int, rules: Rules) -> range:
    return range(sum(rules.deck[-size:]) + 1)


class SumsTool(Tool[Sums, View]):
    game, name = "hanbunko", "sums"

    def start(self) -> Sums:
        return self.entered()

    def entered(
        self,
        size: object = None,
        known: object = (),
        gone: object = (),
        test: object = Sums.test,
        target: object = None,
        rules: object = None,
    ) -> Sums:
        rules = rules_or_sites(rules)
        cards = checks.number_in(rules.hand_size if size is None else size, sizes(rules), "cards")
        targets = _targets(cards, rules)
        target = min(Sums.target, targets[-1]) if target is None else target
        return Sums(
            settings=settings_for(rules),
            size=cards,
            known=cards_given(known, "known", rules),
            gone=cards_given(gone, "gone", rules),
            test=checks.one_of(test, TESTS, "test"),
            target=checks.number_in(target, targets, "target"),
        )

    def seen_in(self, view: View) -> Mapping[str, object]:
        return _elders_hand(view)

    def read(self, state: Sums) -> Reading:
        chances = sum_distribution(state.size, state.known, state.gone, rules=state.rules)
        wanted = self.say(f"is-{state.test}", target=state.target)
        inside, outside = parted(
            chances, lambda total: TESTS[state.test](total, state.target), wanted, self.say("rest")
        )
        chance = sum(inside.chances.values(), Fraction())
        sentence = self.say("answer", wanted=wanted, chance=chance, mean=mean(chances))
        return Reading(sentence, chances, bars(self.words, self.say("axis"), [inside, outside]))

    def inputs(self, state: Sums) -> Child:
        def resize(size: int) -> Sums:
            return replace(
                state, size=size, target=min(state.target, _targets(size, state.rules)[-1])
            )

        tests = {test: self.say(test) for test in TESTS}
        targets = _targets(state.size, state.rules)
        label, counts = self.say("target", target=state.target), numbers(sizes(state.rules))
        return (
            slider("target", label, targets, state.target, lambda n: replace(state, target=n)),
            choice("test", self.say("test"), tests, state.test, lambda t: replace(state, test=t)),
            choice("size", self.words("hanbunko.tray.size"), counts, state.size, resize),
            card_trays(self.words, state, ("known", "gone")),
            state.rules_note(self.words),
        )


class EvenTool(Tool[Hand, View]):
    game, name = "hanbunko", "even"

    def start(self) -> Hand:
        return self.entered()

    def entered(
        self, size: object = None, known: object = (), gone: object = (), rules: object = None
    ) -> Hand:
        rules = rules_or_sites(rules)
        size = rules.hand_size if size is None else size
        return Hand(
            settings=settings_for(rules),
            size=checks.number_in(size, sizes(rules)[1:], "cards"),
            known=cards_given(known, "known", rules),
            gone=cards_given(gone, "gone", rules),
        )

    def seen_in(self, view: View) -> Mapping[str, object]:
        return _elders_hand(view)

    def read(self, state: Hand) -> Reading:
        gaps = gap_distribution(state.size, state.known, state.gone, rules=state.rules)
        chance = gaps.get(0, Fraction())
        series = parted(gaps, lambda gap: gap == 0, self.say("even"), self.say("uneven"))
        sentence = self.say("answer", size=state.size, chance=chance)
        return Reading(sentence, chance, bars(self.words, self.say("axis"), series))

    def inputs(self, state: Hand) -> Child:
        label, counts = self.words("hanbunko.tray.size"), numbers(sizes(state.rules)[1:])
        return (
            choice("size", label, counts, state.size, lambda size: replace(state, size=size)),
            card_trays(self.words, state, ("known", "gone")),
            state.rules_note(self.words),
        )
