"""The inputs that Hanbunko's odds tools share."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, TypeVar, cast

from hanbun.core import checks
from hanbun.hanbunko.cards import Cards, ascending
from hanbun.hanbunko.rules import PLAYERS, Rules
from hanbun.hanbunko.spec import SPEC
from hanbun.hanbunko.ui.felt import sweet
from hanbun.widgets.panels.tool import Entered
from hanbun.widgets.parts import switches
from hanbun.widgets.parts.controls import choice, numbers, yes_no
from hanbun.widgets.parts.switches import Settings
from hanbun.widgets.parts.trays import Tray, trays
from hanbun.widgets.runtime.html import Child, Html
from hanbun.wording import Words

S = TypeVar("S")


def site_rules() -> Rules:
    return cast(Rules, switches.site_rules(SPEC))


@dataclass(frozen=True)
class Ruled(Entered):
    """A tool's state. It has `settings` only if it was opened on other rules than the site's."""

    settings: Settings = ()

    @property
    def rules(self) -> Rules:
        return cast(Rules, switches.rules_of(SPEC, self.settings or switches.defaults(SPEC)))

    def rules_note(self, words: Words) -> Child:
        return switches.own_rules_note(SPEC, words, self.rules)


def rules_or_sites(given: object) -> Rules:
    return checks.instance_or_default(given, Rules, site_rules(), "rules")


def settings_for(rules: Rules) -> Settings:
    return () if rules == site_rules() else switches.settings_of(SPEC, rules)


def cards_given(given: object, name: str, rules: Rules) -> Cards:
    return ascending(rules.copies.read(given, name))


def players_given(given: object) -> int:
    return checks.number_in(given, PLAYERS, "players", "H1")


def next_tray(state: Any) -> str:
    """Where the younger's next card goes: the first is the one shown, and the rest the offer."""
    return str(state.tray) or ("offer" if state.known else "known")


def with_offer(state: S, rules: Rules, offer: Cards) -> S:
    """An offer of a whole hand can only follow One More, so that needs no tap of its own."""
    called = {"one_more": True} if len(offer) == rules.hand_size and rules.one_more else {}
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

    return trays(words, [*map(tray, fields)], opened, open_, state.rules.copies, sweet)


def players_row(words: Words, chosen: int, choose: Callable[[int], object]) -> Html:
    return choice("players", words("ui.players"), numbers(PLAYERS), chosen, choose)


def one_more_choice(words: Words, state: Any) -> Html:
    label = words("hanbunko.tray.one-more")
    return choice(
        "one-more", label, yes_no(words), state.one_more, lambda on: replace(state, one_more=on)
    )
