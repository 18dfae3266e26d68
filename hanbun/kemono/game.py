"""A whole game: the piles and bids that the table can't see, and the events they give rise to."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from random import Random

from hanbun.core import checks
from hanbun.core.counting import replaced, without
from hanbun.core.position import BaseGame
from hanbun.core.text import fold
from hanbun.errors import SetupError
from hanbun.games import SelfDrawing
from hanbun.kemono import events
from hanbun.kemono.card_set import CardSet, stand_in
from hanbun.kemono.cards import Blue, CardT, Coin, Red, Value
from hanbun.kemono.flow import Flow, new_table
from hanbun.kemono.moves import Bid, Buy, Call, Move, read_move
from hanbun.kemono.rules import Rules
from hanbun.kemono.table import BLUE, COIN, DECIDING, OVER, RED, Table
from hanbun.kemono.view import View

_RESTING = (*DECIDING, OVER)
# Events never change, and looking one up is several times as quick as making it.
_turned = lru_cache(maxsize=2048)(events.Turned)
_bought = lru_cache(maxsize=1024)(events.Bought)
_bids_shown = lru_cache(maxsize=4096)(events.BidsShown)
_bid_placed = lru_cache(maxsize=256)(events.BidPlaced)


@dataclass(frozen=True, repr=False)
class Game(SelfDrawing, BaseGame[Move, View]):
    game_name = View.game_name

    cards: CardSet
    reds: tuple[Red, ...]
    blues: tuple[Blue, ...]
    coins: tuple[Coin, ...]
    table: Table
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
    ) -> Game:
        """Start a game, with the stand-in set unless `cards` is given.

        A pile is all its cards' names, top first; `reds[0]` is set aside. The seed shuffles the
        piles that aren't given.
        """
        cards = checks.instance_or_default(cards, CardSet, stand_in(), "cards")
        table = new_table(players, cards, rules)
        chance = checks.generator(seed)
        game = cls(
            cards,
            _pile(cards.reds, reds, "reds", chance),
            _pile(cards.blues, blues, "blues", chance),
            _pile(cards.coins, coins, "coins", chance),
            table,
            (None,) * table.players,
        )
        return game._carried_on(Flow(table), game._bids, [], ())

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

    def play(self, move: Move | str) -> Game:
        move = read_move(move)
        flow, bids = Flow(self.table), self._bids
        event: events.Event
        if isinstance(move, Bid):
            event = _bid_placed(flow.actor, move.value)
            bids = replaced(bids, flow.actor, move.value)
            flow.bid(flow.actor, move.value)
        elif isinstance(move, Buy):
            move = Buy(flow.buy(move.name).name)
            event = _bought(move.name)
        elif move is Call.PASS:
            event = events.Passed()
            flow.pass_()
        else:
            event = events.DoneBuying()
            flow.stop_buying()
        return self._carried_on(flow, bids, [event], (*self.moves, move))

    def _carried_on(
        self,
        flow: Flow,
        bids: tuple[Value | None, ...],
        log: list[events.Event],
        moves: tuple[Move, ...],
    ) -> Game:
        """Do what needs no decision: turn up cards and show the bids."""
        while flow.phase not in _RESTING:
            if flow.phase is COIN:
                flow.turn_coin(coin := self.coins[-flow.coins_left])
                log.append(_turned(coin))
            elif flow.phase is RED:
                flow.turn_red(red := self.reds[-flow.reds_left])
                log.append(_turned(red))
            elif flow.phase is BLUE:
                flow.turn_blue(blue := self.blues[-flow.blues_left])
                log.append(_turned(blue))
            else:
                flow.show(bids)
                log.append(_bids_shown(bids))
                bids = (None,) * len(bids)
        # The same as `dataclasses.replace`, which would take a third of the time of a move.
        game, fields = object.__new__(Game), self.__dict__.copy()
        fields["table"], fields["_bids"] = flow.table(), bids
        fields["_log"], fields["moves"] = self._log + tuple(log), moves
        object.__setattr__(game, "__dict__", fields)
        return game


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
