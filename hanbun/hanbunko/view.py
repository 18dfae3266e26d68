"""One seat's knowledge: the public table, plus the cards that the seat drew."""

from __future__ import annotations

from dataclasses import dataclass, replace

from hanbun import checks
from hanbun.counting import without
from hanbun.errors import IllegalMoveError
from hanbun.hanbunko.cards import Cards, ascending, remaining
from hanbun.hanbunko.events import Drew, Event, Offered
from hanbun.hanbunko.moves import Move
from hanbun.hanbunko.rules import Rules
from hanbun.hanbunko.table import Phase, Table, Turn
from hanbun.playing import BaseView


@dataclass(frozen=True, repr=False)
class View(BaseView[Move]):
    seat: int
    table: Table
    history: tuple[Event, ...] = ()

    @classmethod
    def new(cls, players: int, seat: int, rules: Rules | None = None) -> View:
        table = Table.new(players, rules)
        return cls(checks.number_in(seat, range(table.players), "seat"), table)

    def at_start(self) -> View:
        return View.new(self.players, self.seat, self.table.rules)

    def public(self) -> View:
        return replace(self, history=tuple(e for e in self.history if not isinstance(e, Drew)))

    def after(self, event: Event) -> View:
        table = self.table
        if isinstance(event, Drew):
            this_draw = (event.seat, event.turn) == (self.seat, table.turn.number)
            if not this_draw or not 0 < len(event.cards) <= self.unread:
                raise IllegalMoveError("no-such-draw", "H3")
        else:
            table = table.after(event)
        if isinstance(event, Offered) and self.hand and not self.unread:
            check_in_hand(event.cards, self.hand)
        view = replace(self, table=table, history=(*self.history, event))
        view.unseen()  # refuses a card of which every copy has been seen
        return view

    def hand_on(self, turn: Turn) -> Cards:
        """The cards that this seat knows the elder to have held on a turn."""
        drawn = (
            card
            for event in self.history
            if isinstance(event, Drew) and event.turn == turn.number
            for card in event.cards
        )
        return ascending([*turn.known, *drawn])

    def kept_on(self, turn: Turn) -> Cards:
        """The cards that this seat knows to have been in a turn's hidden share."""
        if turn.verdict:
            return turn.verdict.kept
        return without(self.hand_on(turn), turn.offer) if turn.elder == self.seat else turn.deduced

    @property
    def hand(self) -> Cards:
        """This seat's hand: empty unless it is the elder and has yet to split."""
        turn = self.table.turn
        return self.hand_on(turn) if turn.elder == self.seat and not turn.offer else ()

    @property
    def unread(self) -> int:
        """How many of the cards in this seat's hand no event has named yet."""
        return self.table.turn.size - len(self.hand) if self.hand else 0

    @property
    def gone(self) -> Cards:
        """The cards known to be in score piles or discarded."""
        table = self.table
        if table.turned is not None:
            unshown = [card for cards in table.turned for card in cards]
        else:
            turns = (turn for pile in table.piles for turn in pile.unshown)
            unshown = [card for turn in turns for card in self.kept_on(turn)]
        return ascending([*table.scored, *table.discards, *unshown])

    def unseen(self) -> dict[int, int]:
        """The copies of each value that this seat can't place: in the deck or face down."""
        table, turn = self.table, self.table.turn
        if table.phase is Phase.ANSWER:
            in_play = turn.offer + self.kept_on(turn)
        elif turn.offer:  # the last turn was answered, so its cards are gone
            in_play = ()
        elif self.over and table.rules.last_hand == "scored" and turn.elder == table.last_seat:
            in_play = without(self.hand_on(turn), turn.carried)
        else:
            in_play = self.hand_on(turn)
        return remaining(self.gone + in_play)

    def seen_score(self, seat: int) -> tuple[int, int]:
        """The points that this seat saw go into a pile, and how many cards went in unseen."""
        pile = self.table.piles[seat]
        if self.table.turned is not None:
            return pile.points + sum(self.table.turned[seat]), 0
        seen = [card for turn in pile.unshown if seat == self.seat for card in self.kept_on(turn)]
        return pile.points + sum(seen), pile.face_down - len(seen)

    def known_score(self, seat: int) -> tuple[int, int]:
        """Like `seen_score`, but counting the cards that can be deduced as well."""
        pile = self.table.piles[seat]
        if self.table.turned is not None:
            return self.seen_score(seat)
        known = [card for turn in pile.unshown for card in self.kept_on(turn)]
        return pile.points + sum(known), pile.face_down - len(known)

    @property
    def scores(self) -> tuple[int | None, ...]:
        """Each seat's points, or `None` while its pile holds cards that this seat didn't see."""
        seen = map(self.seen_score, range(self.players))
        return tuple(None if unseen else points for points, unseen in seen)

    def legal_moves(self) -> list[Move]:
        if self.to_move != self.seat or self.unread:
            return []
        return self.table.legal_moves(self.hand)


def check_in_hand(cards: Cards, hand: Cards) -> None:
    if missing := without(cards, hand):
        raise IllegalMoveError("not-in-hand", "H4", hand=hand, cards=missing)
