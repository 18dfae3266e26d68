"""The part of Ask that a page answers before Python has started: an offer after a shown card."""

from collections.abc import Hashable

from hanbun.hanbunko.ai import balanced, first_verdicts
from hanbun.hanbunko.cards import Cards
from hanbun.hanbunko.rules import PLAYERS, USUAL
from hanbun.hanbunko.ui.ask import Ask, Asked
from hanbun.widgets.runtime.answers import Part, tabulated
from hanbun.widgets.runtime.html import Html

CARDS = ("known", "one_more", "offer")


def _in_order(known: Cards, one_more: bool, offer: Cards) -> bool:
    """Whether the shown card came first, and the offer leaves the elder something."""
    return not offer or (bool(known) and len(offer) < USUAL.hand_size + one_more)


def _tables(ask: Ask) -> dict[str, object]:
    stored = {players: first_verdicts.stored(players, ask.may_call) for players in PLAYERS}

    def verdict(players: int, known: Cards, one_more: bool, offer: Cards) -> Hashable:
        if not _in_order(known, one_more, offer):
            return None
        return (players, stored[players][1][known[0], one_more, offer]) if offer else ()

    def answer(state: Asked) -> Html:
        if not state.offer:
            return ask.answer(state)
        phrases, numbers = stored[state.players]
        return ask.advised(state, phrases[numbers[state.known[0], state.one_more, state.offer]])

    def keys(known: Cards, one_more: bool, offer: Cards) -> Hashable:
        # Only the key that fills an offer says anything of One More.
        called = one_more and len(offer) == USUAL.hand_size - 1
        return (bool(known), called, offer) if _in_order(known, one_more, offer) else None

    def offered(known: Cards, offer: Cards) -> Hashable:
        return (bool(known), offer) if known or not offer else None

    def assemble(top: Html, known: Html, offer: Html, *rest: Html) -> Html:
        answer, cue, keys, buttons = rest
        return ask.screen(top, (known, offer), answer, cue, keys, buttons)

    offers = [
        offer for offer in balanced.offers(USUAL) if len(offer) < USUAL.hand_size + ask.may_call
    ]
    values: dict[str, list[Hashable]] = {
        "players": [*PLAYERS],
        "known": [(), *((card,) for card in USUAL.copies)],
        "one_more": [False, True] if ask.may_call else [False],
        "offer": [(), *offers],
    }
    parts = [
        Part(ask.top, ("players",)),
        Part(ask.known_tray, ("known",)),
        Part(ask.offer_tray, ("known", "offer"), offered),
        Part(answer, ("players", *CARDS), verdict),
        Part(ask.cue, ("known",), bool),
        Part(ask.keys, CARDS, keys),
        Part(ask.buttons, CARDS, lambda known, called, offer: (bool(known), called, len(offer))),
    ]
    return tabulated(ask.start(), values, parts, assemble)


class AskAhead(Ask):
    def stored_answers(self) -> dict[str, object] | None:
        """The stored verdicts hold for the usual numbers alone."""
        return _tables(self) if balanced.has_usual_numbers(self.rules) else None
