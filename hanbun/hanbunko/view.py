"""One seat's knowledge: the public table, plus the cards that the seat drew."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace
from itertools import pairwise

from hanbun.core import checks
from hanbun.core.counting import replaced, without
from hanbun.core.position import BaseView
from hanbun.errors import IllegalMoveError
from hanbun.games import SelfDrawing
from hanbun.hanbunko.cards import Cards, ascending
from hanbun.hanbunko.events import Drew, Event, Offered, PilesTurned, PositionSet, ScoresCounted
from hanbun.hanbunko.moves import Move
from hanbun.hanbunko.rules import Rules
from hanbun.hanbunko.table import Phase, Table, Turn


@dataclass(frozen=True, repr=False)
class View(SelfDrawing, BaseView[Move]):
    game_name = "hanbunko"

    seat: int
    table: Table
    history: tuple[Event, ...] = ()

    @classmethod
    def new(cls, players: int, seat: int, rules: Rules | None = None) -> View:
        table = Table.new(players, rules)
        return cls(checks.number_in(seat, range(table.players), "seat"), table)

    @property
    def rules(self) -> Rules:
        return self.table.rules

    def at_start(self) -> View:
        return View.new(self.players, self.seat, self.table.rules)

    def public(self) -> View:
        """Once the piles have been turned over, every score is public."""
        public = self._public_play()
        if self._saw_piles_turned() and (self.table.counted or public.scores != self.scores):
            final = tuple(self.known_score(seat)[0] for seat in range(self.players))
            return public._with(ScoresCounted(final))
        return public

    def _saw_piles_turned(self) -> bool:
        """A slip can end a game and name a winner, but it can't tell a rival's hidden points."""
        if self.table.turned is not None or not self.table.counted:
            return self.table.turned is not None
        uncounted = replace(self, table=replace(self.table, counted=None))
        return any(uncounted.scores[seat] is None for seat in self.seats_around[1:])

    def _public_play(self) -> View:
        if not any(isinstance(event, PositionSet | ScoresCounted) for event in self.history):
            return replace(self, history=tuple(e for e in self.history if not isinstance(e, Drew)))
        own = public = self.at_start()
        for event in self.history:
            if isinstance(event, PositionSet):
                public = public._with(_made_public(event, own, public))
            # Turned piles wouldn't account for the cards that a position left out.
            # Scores would give this seat's away, if a position reopened the game.
            elif not isinstance(event, Drew | PilesTurned | ScoresCounted):
                public = public._with(event)
            own = own._with(event)
        return public

    def _with(self, event: Event) -> View:
        """`after`, for an event that has been checked already."""
        table = self.table if isinstance(event, Drew) else self.table.after(event)
        return View(self.seat, table, (*self.history, event))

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

    @property
    def seats_around(self) -> list[int]:
        """Every seat, clockwise from this one."""
        return [(self.seat + step) % self.players for step in range(self.players)]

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
        """The cards that this seat can't place: those in the deck or face down.

        Returns:
            The copies of each value.
        """
        return self.rules.copies.remaining(self.placed)

    @property
    def placed(self) -> Cards:
        """The cards that are gone, or known to be in play."""
        table, turn = self.table, self.table.turn
        if table.phase is Phase.ANSWER:
            in_play = turn.offer + self.kept_on(turn)
        elif turn.offer:  # the last turn was answered, so its cards are gone
            in_play = ()
        elif self.over and table.rules.last_hand == "scored" and turn.elder == table.last_seat:
            in_play = without(self.hand_on(turn), turn.carried)
        else:
            in_play = self.hand_on(turn)
        return self.gone + in_play

    def seen_score(self, seat: int) -> tuple[int, int]:
        """The points that this seat saw go into a pile, and how many cards went in unseen."""
        pile = self.table.piles[seat]
        if self.table.counted:
            return self.table.counted[seat], 0
        if self.table.turned is not None:
            return pile.points + sum(self.table.turned[seat]), 0
        seen = [card for turn in pile.unshown if seat == self.seat for card in self.kept_on(turn)]
        return pile.points + sum(seen), pile.face_down - len(seen)

    def known_score(self, seat: int) -> tuple[int, int]:
        """Like `seen_score`, but counting the cards that can be deduced as well."""
        pile = self.table.piles[seat]
        if self.table.counted or self.table.turned is not None:
            return self.seen_score(seat)
        known = [card for turn in pile.unshown for card in self.kept_on(turn)]
        return pile.points + sum(known), pile.face_down - len(known)

    def known_cards(self, seat: int) -> Cards:
        """The cards that this seat saw or deduced go into a pile since the position was set."""
        pile = self.table.piles[seat]
        return ascending([*pile.shown, *(c for turn in pile.unshown for c in self.kept_on(turn))])

    def shown_score(self, seat: int) -> tuple[int, int]:
        """What was seen; and at the end, when it can settle the winner, what can be deduced."""
        return self.known_score(seat) if self.over else self.seen_score(seat)

    @property
    def scores(self) -> tuple[int | None, ...]:
        """Each seat's points, or `None` while its pile holds cards that this seat didn't see."""
        if self.table.missed and not self.table.counted:
            return (None,) * self.players
        seen = map(self.shown_score, range(self.players))
        return tuple(None if unseen else points for points, unseen in seen)

    def legal_moves(self) -> list[Move]:
        if self.to_move != self.seat or self.unread:
            return []
        return self.table.legal_moves(self.hand)


def possible_sums(pool: Mapping[int, int], size: int) -> list[int]:
    """Each sum that `size` of the pool's cards can make, ascending."""
    # Bit n of `sums[count]` is set when that many cards can add up to n.
    sums = [1] + [0] * size
    for card, copies in pool.items():
        for _ in range(min(copies, size)):
            sums[1:] = [same | fewer << card for fewer, same in pairwise(sums)]
    return [total for total in range(sums[size].bit_length()) if sums[size] >> total & 1]


def score_bounds(view: View, seat: int) -> tuple[int, int]:
    """The least and the most that a pile can hold."""
    points, unknown = view.known_score(seat)
    sums = possible_sums(view.unseen(), unknown) if unknown else [0]
    return points + sums[0], points + sums[-1]


def turn_start(view: View) -> PositionSet:
    """The start of this turn as the seat knows it, or of the last one if the game is over."""
    while view.over:  # the last turn's cards may have been scored
        view = view.at_start().after_all(view.history[:-1])
    turn = view.table.turn
    points, unseen = zip(*map(view.known_score, range(view.players)), strict=True)
    deck = view.table.deck + turn.size - len(turn.carried)
    found = PositionSet(turn.elder, turn.younger, deck, turn.carried, points, unseen, view.gone)
    return replace(found, missed=view.table.missed)


def _made_public(found: PositionSet, own: View, public: View) -> PositionSet:
    """A position without what only its seat may know, given both views just before it was set.

    The seat's points and the gone cards mix the hidden with the open, and what was typed into
    them could be either. So they are cut back to what everyone had been seen to know.
    """
    seat, mine, everyones = own.seat, turn_start(own), turn_start(public)
    secret = without(mine.gone, everyones.gone)
    taken_back = without(everyones.gone, without(found.gone, secret))
    gone = without(everyones.gone, taken_back)
    face_down = everyones.unseen[seat] - mine.unseen[seat]
    unseen = found.unseen[seat] + min(face_down, len(found.gone) - len(gone))
    return replace(
        found,
        points=replaced(found.points, seat, everyones.points[seat]),
        unseen=replaced(found.unseen, seat, unseen),
        gone=gone,
    )


def check_in_hand(cards: Cards, hand: Cards) -> None:
    if missing := without(cards, hand):
        raise IllegalMoveError("not-in-hand", "H4", hand=hand, cards=missing)
