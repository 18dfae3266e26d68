"""Hanbunko's What if page: the limit, the hand and the deck, and what a hand can then keep."""

from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction
from functools import partial
from typing import cast

from hanbun.hanbunko.cards import COPIES, DECK_SIZES, VALUES
from hanbun.hanbunko.odds import even_split_chance, safe_sums, sum_distribution
from hanbun.hanbunko.rules import ONE_MORE_LIMITS, Rules
from hanbun.hanbunko.spec import SPEC
from hanbun.hanbunko.ui.felt import sweet
from hanbun.widgets.panels.what_if.panel import Change, WhatIfPanel
from hanbun.widgets.panels.what_if.question import Variant
from hanbun.widgets.parts.controls import fold_out, menu, stepper
from hanbun.widgets.runtime.html import Child, tag

# The box holds each value in fours.
NEW_COPIES = 4


def _rules(variant: Variant) -> Rules:
    return cast(Rules, variant.rules(SPEC))


class WhatIf(WhatIfPanel):
    def __init__(self, language: str) -> None:
        super().__init__(SPEC, language)

    def exact(self, variant: Variant, players: int) -> Mapping[str, Fraction]:
        rules = _rules(variant)
        figures = {"safe": safe_sums(rules, one_more=False).mean}
        if rules.one_more:
            figures["safe-after"] = safe_sums(rules, one_more=True).mean
        return figures | {
            "hand": sum_distribution(rules.hand_size, rules=rules).mean,
            "even-chance": even_split_chance(rules.hand_size, rules=rules),
        }

    def fields(self, variant: Variant, change: Change) -> Child:
        words, rules = self.words, _rules(variant)

        def limit_to(limit: int) -> object:
            return change(self.with_rules(variant, replace(rules, one_more_limit=limit)))

        label = words("hanbunko.switch.one_more_limit.label")
        limit = stepper("limit", words, label, ONE_MORE_LIMITS, rules.one_more_limit, limit_to)
        others = self.switch_rows(("one_more", "signal", "last_hand"), variant, change)
        deck = words("hanbunko.what-if.deck", cards=len(rules.deck), points=rules.copies.worth)
        return (
            tag("div.dial", tag("span.label", label), limit) if rules.one_more else None,
            self.switch_rows(["hand_size"], variant, change),
            fold_out("deck", deck, self._deck(variant, change)),
            fold_out("switches", words("what-if.switches"), others),
        )

    def _deck(self, variant: Variant, change: Change) -> Child:
        words, rules = self.words, _rules(variant)

        def holding(card: int, copies: int) -> object:
            deck = {**rules.copies, card: copies}
            return change(self.with_rules(variant, replace(rules, copies=deck)))  # type: ignore[arg-type]

        def line(card: int) -> Child:
            label, copies = words("hanbunko.what-if.copies", card=card), rules.copies.get(card, 0)
            span, hold = range(DECK_SIZES.stop), partial(holding, card)
            return tag(
                "div", sweet(card), stepper(f"copies:{card}", words, label, span, copies, hold)
            )

        def add(card: str) -> object:
            return holding(int(card), NEW_COPIES) if card else change(variant)

        listed = sorted({*COPIES, *rules.copies})
        new = {"": ""} | {str(card): str(card) for card in VALUES if card not in listed}
        return (
            tag("div.copies", map(line, listed)),
            menu("add", words("hanbunko.what-if.add"), new, "", add),
        )
