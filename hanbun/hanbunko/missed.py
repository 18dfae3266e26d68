"""Catching up with a real table, after turns that nobody entered."""

from __future__ import annotations

from dataclasses import dataclass, replace

from hanbun.core.notation import number_in
from hanbun.hanbunko.cards import Cards, ascending
from hanbun.hanbunko.record import cards_in
from hanbun.hanbunko.rules import next_younger
from hanbun.hanbunko.view import View, turn_start

MISSED, CARRIED = "missed", "carried"


@dataclass(frozen=True)
class Gap:
    """The view that went stale, and what has been said of the turn that is now being played."""

    stale: View
    elder: int
    younger: int
    carried: Cards = ()
    # Whether the keypad enters carried cards.
    carrying: bool = False

    @classmethod
    def before_turn_of(cls, stale: View, elder: int) -> Gap:
        return cls(stale, elder, next_younger(stale.players, elder, elder))

    @property
    def view(self) -> View:
        """The stale turn's cards count as unseen again, since they may have gone anywhere."""
        start, table = turn_start(self.stale), self.stale.table
        # Every turn takes a card out of play, so the deck holds at most this many.
        deck = start.deck + len(start.carried) - len(self.carried) - 1
        deck = min(deck, table.rules.signal_at) if table.signalled else deck
        roles = replace(start, elder=self.elder, younger=self.younger, carried=self.carried)
        return self.stale.after(replace(roles, deck=max(deck, 1), missed=True))

    def enter(self, entry: str) -> Gap | None:
        """The gap after an entry, or `None` for one that plays on."""
        word, _, rest = entry.partition(" ")
        if word in ("elder", "younger"):
            seat = number_in(rest, range(self.stale.players), "seat")
            if word == "younger":
                return replace(self, younger=seat)
            return replace(self, elder=seat, younger=next_younger(self.stale.players, seat, seat))
        if entry == CARRIED:
            # H5: an elder who carries cards offers to the left.
            left = self.before_turn_of(self.stale, self.elder)
            return replace(self, carrying=False) if self.carrying else replace(left, carrying=True)
        if self.carrying and entry.isdecimal():
            return replace(
                self, carried=ascending(self.carried + cards_in(entry, self.stale.rules))
            )
        return None
