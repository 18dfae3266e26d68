"""A whole game: the deck that the table can't see, and the events that it gives rise to."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import islice

from hanbun.core import checks
from hanbun.core.counting import replaced, without
from hanbun.core.position import BaseGame
from hanbun.errors import SetupError
from hanbun.games import SelfDrawing
from hanbun.hanbunko import events
from hanbun.hanbunko.cards import Cards, Copies, ascending
from hanbun.hanbunko.moves import Call, Keep, Move, read_move
from hanbun.hanbunko.rules import Rules
from hanbun.hanbunko.table import Phase, Table
from hanbun.hanbunko.view import View, check_in_hand


@dataclass(frozen=True, repr=False)
class Game(SelfDrawing, BaseGame[Move, View]):
    game_name = View.game_name

    deck: Cards
    table: Table
    _unshown: tuple[Cards, ...]
    _hand: Cards = ()
    _log: tuple[events.Event, ...] = ()
    moves: tuple[Move, ...] = ()

    @classmethod
    def new(
        cls,
        players: int,
        seed: int | str | None = None,
        *,
        deck: Iterable[int] | None = None,
        rules: Rules | None = None,
    ) -> Game:
        """Start a game.

        Args:
            players: The number of players, from 3 to 5.
            seed: The same seed gives the same shuffle. Without one, the shuffle is random.
            deck: The top cards in drawing order, or all of them. The rest are shuffled beneath.
            rules: The rules, if not the usual ones.

        Returns:
            The game at seat 0's first split.

        Raises:
            SetupError: An argument is out of range, or `deck` has more copies than the rules do.
            ImpossibleCardsError: `deck` has a value that the rules' deck lacks.
        """
        table = Table.new(players, rules)
        top = () if deck is None else _read_top(deck, table.rules.copies)
        rest = without(table.rules.deck, top)
        cards = top + tuple(checks.generator(seed).sample(rest, len(rest)))
        return cls(cards, table, ((),) * table.players)._carry_on()

    @property
    def start(self) -> events.PositionSet | None:
        """The position that it began from, if that wasn't the deal."""
        return first if isinstance(first := self._log[0], events.PositionSet) else None

    def begun_from(self, found: events.PositionSet) -> Game:
        """The game in which the last cards of this deck are left to draw, at that position.

        The cards above them are those that the position names, and then each pile's unseen ones.
        """
        out = self.deck[: len(self.deck) - found.deck]
        named = found.gone + found.carried
        if missing := without(named, out):
            raise SetupError("still-in-deck", "H1", cards=missing)
        table = replace(Table.new(self.players, self.rules), deck=found.deck)
        rest = iter(without(out, named))
        unshown = tuple(ascending(islice(rest, cards)) for cards in found.unseen)
        return Game(self.deck, table, unshown)._after(replace(found, missed=False))._carry_on()

    @property
    def rules(self) -> Rules:
        return self.table.rules

    @property
    def scores(self) -> tuple[int, ...]:
        piles = zip(self.table.piles, self._unshown, strict=True)
        return tuple(pile.points + sum(unshown) for pile, unshown in piles)

    def legal_moves(self) -> list[Move]:
        return self.table.legal_moves(self._hand)

    def view(self, seat: int) -> View:
        seat = checks.number_in(seat, range(self.players), "seat")
        seen = (e for e in self._log if not isinstance(e, events.Drew) or e.seat == seat)
        return View(seat, self.table, tuple(seen))

    def play(self, move: Move | str) -> Game:
        move = read_move(move)
        game, turn = replace(self, moves=(*self.moves, move)), self.table.turn
        kept = without(self._hand, turn.offer)
        match move:
            case Call.ONE_MORE:
                game = game._after(events.CalledOneMore())
            case Keep(cards):
                self.table.expect(Phase.SPLIT)
                check_in_hand(cards, self._hand)
                game = game._after(events.Offered(without(self._hand, cards)))
            case Call.ACCEPT:
                pile = ascending(self._unshown[turn.elder] + kept)
                game = replace(game, _unshown=replaced(self._unshown, turn.elder, pile))
                game = game._after(events.Accepted())
            case Call.DOUBT:
                game = game._after(events.Doubted(kept))
        return game._carry_on()

    def _carry_on(self) -> Game:
        """Do what needs no decision: show a fresh hand's top card, or turn the piles over."""
        game = self
        if game.table.phase is Phase.SHOW:
            game = game._after(events.Shown(game.deck[-game.table.deck]))
        return game._after(events.PilesTurned(game._unshown)) if game.over else game

    def _after(self, event: events.PublicEvent) -> Game:
        """Advance the table, and hand the elder whatever that took from the deck."""
        table = self.table.after(event)
        turn, log = table.turn, (*self._log, event)
        drawn = self.deck[len(self.deck) - self.table.deck : len(self.deck) - table.deck]
        held = self._hand if turn.number == self.table.turn.number else turn.carried
        if private := drawn[1:] if isinstance(event, events.Shown) else drawn:
            log = (*log, events.Drew(turn.elder, turn.number, ascending(private)))
        return replace(self, table=table, _hand=ascending(held + drawn), _log=log)


def _read_top(deck: object, copies: Copies) -> Cards:
    cards = copies.read(deck, "deck")
    for card, most in copies.items():
        if cards.count(card) > most:
            raise SetupError("deck-copies", "H1", card=card, copies=most, given=cards.count(card))
    return cards
