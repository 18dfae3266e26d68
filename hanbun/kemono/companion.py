"""Follows a real game, one tap at a time."""

from __future__ import annotations

from dataclasses import dataclass, replace

from hanbun.core.counting import without
from hanbun.core.notation import Fields
from hanbun.errors import IllegalMoveError
from hanbun.kemono import events
from hanbun.kemono.cards import Value, read_value
from hanbun.kemono.moves import Call
from hanbun.kemono.record import position_fields, read_event
from hanbun.kemono.table import Action, Phase
from hanbun.kemono.view import View


@dataclass(frozen=True)
class Companion:
    """What is only partly entered: `typed`, a face's first number, and `shown`, the first bids."""

    view: View
    seated: bool = True
    typed: str = ""
    shown: tuple[Value | None, ...] = ()

    @property
    def latest(self) -> View:
        return self.view

    @property
    def deciding(self) -> View | None:
        """The view, if this seat has a choice in it."""
        return self.view if len(self.view.legal_moves()) > 1 else None

    def enter(self, entry: str) -> Companion:
        """Take a number or `+` of a face, `shows VALUE`, or any line of a seat's record."""
        table = self.view.table
        if entry.isdecimal() or entry == "+":
            table.expect(Phase.RED, Phase.BLUE, Phase.COIN)
            if table.phase is not Phase.COIN and (entry == "+" or not self.typed):
                return replace(self, typed=self.typed + entry)
            face = f"{self.typed}x{entry}" if self.typed else entry
            entry = f"{table.phase.value[0]} {face}"
        if entry.startswith("shows "):
            table.expect(Phase.SHOW)
            bid, hand = read_value(entry.removeprefix("shows ")), table.hands[len(self.shown)]
            if bid not in hand:
                raise IllegalMoveError("not-in-hand", "K5", hand=hand, cards=(bid,))
            return replace(self, shown=(*self.shown, bid)).carry_on()
        return Companion(self.view.after(read_event(self.view, entry)), self.seated).carry_on()

    def carry_on(self) -> Companion:
        """Enter whatever could only be one thing."""
        view, table = self.view, self.view.table
        if table.legal_moves() == [Call.DONE]:
            return Companion(view.after(events.DoneBuying()), self.seated).carry_on()
        if table.phase is not Phase.SHOW:
            return self
        seat = len(self.shown)
        if seat == view.players:
            return Companion(view.after(events.BidsShown(self.shown)), self.seated)
        could_be: set[Value | None] = set(table.hands[seat])
        if table.round.actions[seat] is not Action.BID:
            could_be = {None}
        elif seat == view.seat and view.bid:
            could_be = {view.bid}
        if len(could_be) > 1:
            return self
        return replace(self, shown=(*self.shown, *could_be)).carry_on()

    def position(self) -> Fields:
        """The start of this round, for correcting."""
        view = start = self.view.at_start()
        for event in self.view.history:
            view = view.after(event)
            if not view.table.round.red:
                start = view
        table = start.table
        held = [coin for purse in table.purses for coin in purse]
        found = events.PositionSet(
            table.round.number,
            table.hands,
            table.purses,
            table.market,
            table.coins_left,
            table.blues_left,
            without(start.seen(), [*held, *table.market]),
        )
        return position_fields(found)
