"""The inputs that Hanbunko's odds tools share."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, TypeVar, cast

from hanbun.core import checks
from hanbun.hanbunko.cards import COPIES, Cards, ascending, read_cards
from hanbun.hanbunko.rules import HAND_SIZE, PLAYERS, Rules
from hanbun.hanbunko.spec import SPEC
from hanbun.hanbunko.ui.felt import sweet
from hanbun.widgets.parts.controls import choice, numbers, yes_no
from hanbun.widgets.parts.switches import defaults, rules_of
from hanbun.widgets.parts.trays import Tray, trays
from hanbun.widgets.runtime.html import Html
from hanbun.wording import Words

S = TypeVar("S")


def cards_given(given: object, name: str) -> Cards:
    return ascending(read_cards(given, name))


def players_given(given: object) -> int:
    return checks.number_in(given, PLAYERS, "players", "H1")


def next_tray(state: Any) -> str:
    """Where the younger's next card goes: the first is the one shown, and the rest the offer."""
    return str(state.tray) or ("offer" if state.known else "known")


def with_offer(state: S, offer: Cards) -> S:
    """An offer of four cards can only follow One More, so that needs no tap of its own."""
    called = {"one_more": True} if len(offer) == HAND_SIZE and site_rules().one_more else {}
    return cast(S, replace(cast(Any, state), offer=ascending(offer), **called))


def card_trays(
    words: Words,
    state: Any,
    fields: Sequence[str],
    opened: str = "",
    **changes: Callable[[Cards], object],
) -> Html:
    """A tray for each of these fields of a tool's state. `changes` has any field's own setter."""

    def change(field: str, cards: Cards) -> object:
        return replace(state, **{field: ascending(cards)})

    def tray(field: str) -> Tray[int]:
        setter = changes.get(field, partial(change, field))
        return Tray(field, words(f"hanbunko.tray.{field}"), getattr(state, field), setter)

    opened = next(name for name in (opened, state.tray, fields[0]) if name in fields)

    def open_(name: str) -> object:
        return state if name == opened else replace(state, tray=name)

    return trays(words, [*map(tray, fields)], opened, open_, COPIES, sweet)


def players_row(words: Words, chosen: int, choose: Callable[[int], object]) -> Html:
    return choice("players", words("ui.players"), numbers(PLAYERS), chosen, choose)


def site_rules() -> Rules:
    return cast(Rules, rules_of(SPEC, defaults(SPEC)))


def one_more_choice(words: Words, state: Any) -> Html:
    label = words("hanbunko.tray.one-more")
    return choice(
        "one-more", label, yes_no(words), state.one_more, lambda on: replace(state, one_more=on)
    )
