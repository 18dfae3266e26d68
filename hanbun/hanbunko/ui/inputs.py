"""The inputs that Hanbunko's odds tools share."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any, cast

from hanbun.core import checks
from hanbun.hanbunko.cards import COPIES, Cards, ascending, read_cards
from hanbun.hanbunko.rules import PLAYERS, Rules
from hanbun.hanbunko.spec import SPEC
from hanbun.hanbunko.ui.felt import sweet
from hanbun.widgets.parts.controls import choice, numbers, yes_no
from hanbun.widgets.parts.switches import defaults, rules_of
from hanbun.widgets.parts.trays import Tray, trays
from hanbun.widgets.runtime.html import Html
from hanbun.wording import Words


def cards_given(given: object, name: str) -> Cards:
    return ascending(read_cards(given, name))


def players_given(given: object) -> int:
    return checks.number_in(given, PLAYERS, "players", "H1")


def card_trays(words: Words, state: Any, *fields: str) -> Html:
    """A tray for each of these fields of a tool's state."""

    def change(field: str, cards: Cards) -> object:
        return replace(state, **{field: ascending(cards)})

    every = [
        Tray(field, words(f"hanbunko.tray.{field}"), getattr(state, field), partial(change, field))
        for field in fields
    ]
    return trays(words, every, state.tray, lambda name: replace(state, tray=name), COPIES, sweet)


def players_row(words: Words, chosen: int, choose: Callable[[int], object]) -> Html:
    return choice("players", words("ui.players"), numbers(PLAYERS), chosen, choose)


def site_rules() -> Rules:
    return cast(Rules, rules_of(SPEC, defaults(SPEC)))


def one_more_choice(words: Words, state: Any) -> Html:
    label = words("hanbunko.tray.one-more")
    return choice(
        "one-more", label, yes_no(words), state.one_more, lambda on: replace(state, one_more=on)
    )
