"""One seat's knowledge: the public table, plus the value of its own bid."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, replace
from typing import Self, TypeVar

from hanbun.core import checks
from hanbun.core.counting import without
from hanbun.core.position import BaseView
from hanbun.errors import ImpossibleCardsError
from hanbun.games import SelfDrawing
from hanbun.kemono.card_set import CardSet
from hanbun.kemono.cards import Card, Value
from hanbun.kemono.events import BidPlaced, BidsShown, Event, PositionSet, Turned
from hanbun.kemono.moves import Move
from hanbun.kemono.rules import Rules
from hanbun.kemono.table import Action, Table

KindT = TypeVar("KindT", bound=Card)


@dataclass(frozen=True, repr=False)
class View(SelfDrawing, BaseView[Move]):
    game_name = "kemono"

    seat: int
    cards: CardSet
    table: Table
    history: tuple[Event, ...] = ()

    @classmethod
    def new(cls, players: int, seat: int, cards: CardSet, rules: Rules | None = None) -> Self:
        table = Table.new(players, cards, rules)
        return cls(checks.number_in(seat, range(table.players), "seat"), cards, table)

    def at_start(self) -> Self:
        return self.new(self.players, self.seat, self.cards, self.table.rules)

    def public(self) -> Self:
        """A bid is hidden while it lies face down, and for good if a new position swept it away."""
        history, shown = [], False
        for event in reversed(self.history):
            if isinstance(event, BidsShown | PositionSet):
                shown = isinstance(event, BidsShown)
            elif isinstance(event, BidPlaced) and not shown:
                event = BidPlaced(event.seat)
            history.append(event)
        return replace(self, history=tuple(reversed(history)))

    def after(self, event: Event) -> Self:
        table = self.table.after(event)
        if isinstance(event, Turned) and self.cards.entered:
            card = event.card
            if self.seen().count(card) >= self.cards.pile(type(card)).count(card):
                raise ImpossibleCardsError("none-left", "K1", name=card.name)
        if isinstance(event, BidsShown) and self.bid and event.bids[self.seat] != self.bid:
            raise ImpossibleCardsError("not-your-bid", "K8", bid=self.bid)
        return replace(self, table=table, history=(*self.history, event))

    @property
    def bid(self) -> Value | None:
        """This seat's card that lies face down, if one does."""
        if self.over or self.table.round.actions[self.seat] is not Action.BID:
            return None
        placed = (event for event in reversed(self.history) if isinstance(event, BidPlaced))
        return next(event.value for event in placed if event.seat == self.seat)

    @property
    def hand(self) -> tuple[Value, ...]:
        return without(self.table.hands[self.seat], [self.bid] if self.bid else [])

    def seen(self) -> list[Card]:
        """Every card that has turned up."""
        cards: list[Card] = []
        for event in self.history:
            if isinstance(event, Turned):
                cards.append(event.card)
            elif isinstance(event, PositionSet):
                cards = list(event.seen)
        return cards

    def unseen(self, kind: type[KindT]) -> tuple[KindT, ...]:
        """The cards of a kind that have yet to turn up.

        Args:
            kind: The type of a coin, a red card or a blue card.

        Returns:
            The cards, the set-aside red card included.
        """
        left = Counter(self.cards.pile(kind)) - Counter(self.seen())
        return tuple(card for card in left.elements() if isinstance(card, kind))

    @property
    def scores(self) -> tuple[int, ...]:
        return self.table.scores

    def legal_moves(self) -> list[Move]:
        return self.table.legal_moves() if self.to_move == self.seat else []
