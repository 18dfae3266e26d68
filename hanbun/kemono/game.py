"""A whole game: the piles and bids that the table can't see, and the events they give rise to."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace
from random import Random
from typing import Self

from hanbun.core import checks
from hanbun.core.counting import replaced, without
from hanbun.core.position import BaseGame
from hanbun.core.text import fold
from hanbun.errors import SetupError
from hanbun.games import SelfDrawing
from hanbun.kemono import events
from hanbun.kemono.card_set import CardSet, stand_in
from hanbun.kemono.cards import Blue, Card, CardT, Coin, Red, Value
from hanbun.kemono.faces import face_of
from hanbun.kemono.moves import Bid, Buy, Call, Move, read_move
from hanbun.kemono.rules import Rules
from hanbun.kemono.table import Phase, Table
from hanbun.kemono.view import View


@dataclass(frozen=True, repr=False)
class Game(SelfDrawing, BaseGame[Move, View]):
    game_name = View.game_name

    cards: CardSet
    reds: tuple[Red, ...]
    blues: tuple[Blue, ...]
    coins: tuple[Coin, ...]
    table: Table
    # What each seat put face down when it last acted, if anything.
    _bids: tuple[Value | None, ...]
    _log: tuple[events.Event, ...] = ()
    moves: tuple[Move, ...] = ()

    @classmethod
    def new(
        cls,
        players: int,
        seed: int | str | None = None,
        *,
        cards: CardSet | None = None,
        reds: Iterable[str] | None = None,
        blues: Iterable[str] | None = None,
        coins: Iterable[str] | None = None,
        rules: Rules | None = None,
    ) -> Self:
        """Start a game. A pile is given as all its cards' names, top first.

        Args:
            players: From 2 to 4.
            seed: Shuffles the piles that aren't given. Without it, each game differs.
            cards: The card set. The default is the made-up one.
            reds: The red pile. Its first card is set aside.
            blues: The blue pile.
            coins: The pile of coins.
            rules: The default is the usual rules.

        Returns:
            The game, with its first lot laid.

        Raises:
            SetupError: If an argument is wrong, or a pile isn't the set's.
        """
        cards = checks.instance_or_default(cards, CardSet, stand_in(), "cards")
        table = Table.new(players, cards, rules)
        chance = checks.generator(seed)
        game = cls(
            cards,
            _pile(cards.reds, reds, "reds", chance),
            _pile(cards.blues, blues, "blues", chance),
            _pile(cards.coins, coins, "coins", chance),
            table,
            (None,) * table.players,
        )
        return game._carry_on()

    @property
    def start(self) -> events.PositionSet | None:
        """The position that it began from, if that wasn't the deal."""
        return first if isinstance(first := self._log[0], events.PositionSet) else None

    def begun_from(self, found: events.PositionSet) -> Self:
        """The game in which the last cards of these piles are left to turn up, at that position."""
        table = Table.new(self.players, self.cards, self.rules).after(found)
        out: tuple[Card, ...] = (
            *self.reds[: len(self.reds) - table.reds_left],
            *self.blues[: len(self.blues) - table.blues_left],
            *self.coins[: len(self.coins) - table.coins_left],
        )
        if missing := without(map(face_of, found.seen), map(face_of, out)):
            raise SetupError("still-in-deck", "K2", cards=missing)
        fresh = replace(self, table=table, _bids=(None,) * self.players, _log=(found,), moves=())
        return fresh._carry_on()

    @property
    def rules(self) -> Rules:
        return self.table.rules

    @property
    def scores(self) -> tuple[int, ...]:
        return self.table.scores

    def legal_moves(self) -> list[Move]:
        return self.table.legal_moves()

    def view(self, seat: int) -> View:
        seat = checks.number_in(seat, range(self.players), "seat")
        seen = (
            events.BidPlaced(e.seat) if isinstance(e, events.BidPlaced) and e.seat != seat else e
            for e in self._log
        )
        return View(seat, self.cards, self.table, tuple(seen))

    def play(self, move: Move | str) -> Self:
        move, table = read_move(move), self.table
        bid: Value | None = None
        event: events.Event
        match move:
            case Bid(value):
                event, bid = events.BidPlaced(table.actor, value), value
            case Buy(name):
                table.expect(Phase.ACT, Phase.BUY)
                move = Buy(table.for_sale(name).name)  # as the card spells it
                event = events.Bought(move.name)
            case Call.PASS:
                event = events.Passed()
            case Call.DONE:
                event = events.DoneBuying()
        return replace(
            self,
            table=table.after(event),
            _bids=replaced(self._bids, table.actor, bid),
            _log=(*self._log, event),
            moves=(*self.moves, move),
        )._carry_on()

    def _carry_on(self) -> Self:
        """Do what needs no decision: turn up cards and show the bids."""
        game = self
        while event := game._due():
            game = replace(game, table=game.table.after(event), _log=(*game._log, event))
        return game

    def _due(self) -> events.Event | None:
        """What the table is waiting for, unless that is a move."""
        match self.table.phase:
            case Phase.BLUE:
                return events.Turned(self.blues[-self.table.blues_left])
            case Phase.RED:
                return events.Turned(self.reds[-self.table.reds_left])
            case Phase.COIN:
                return events.Turned(self.coins[-self.table.coins_left])
            case Phase.SHOW:
                return events.BidsShown(self._bids)
        return None


def _pile(cards: tuple[CardT, ...], names: object, pile: str, chance: Random) -> tuple[CardT, ...]:
    # Shuffle even a given pile, so that giving one leaves the others as the seed made them.
    shuffled = tuple(chance.sample(cards, len(cards)))
    return shuffled if names is None else ordered_pile(cards, names, pile)


def ordered_pile(cards: tuple[CardT, ...], names: object, pile: str) -> tuple[CardT, ...]:
    by_name = {fold(card.name): card for card in cards}
    ordered = []
    for name in checks.items_of(names, pile):
        if not isinstance(name, str) or fold(name) not in by_name:
            raise SetupError("pile-unknown", "K2", pile=pile, given=checks.quoted(name))
        ordered.append(by_name[fold(name)])
    if wrong := without(ordered, cards) + without(cards, ordered):
        card = wrong[0]
        counts = {"copies": cards.count(card), "given": ordered.count(card)}
        raise SetupError("pile-copies", "K2", pile=pile, name=card.name, **counts)
    return tuple(ordered)
