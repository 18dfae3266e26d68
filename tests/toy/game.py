"""T1: each round, everyone draws a secret card, then stays or folds. T2: the highest card of those
who stayed scores 2, and the others who stayed lose 1."""

from dataclasses import dataclass, replace
from enum import Enum

from hanbun.core import checks
from hanbun.core.position import BaseGame, BaseView
from hanbun.core.switches import Switch
from hanbun.core.text import fold
from hanbun.errors import IllegalMoveError, UnreadableMoveError
from hanbun.games import SelfDrawing

PLAYERS, DECK, ROUNDS, MOVES = range(2, 5), tuple(range(1, 13)), 3, ("stay", "fold")
SWITCHES = (Switch("penalty", "T2", (True, False)),)
Ending = Enum("Ending", ["LAST_ROUND"])


@dataclass(frozen=True)
class Rules:
    penalty: bool = True


@dataclass(frozen=True)
class Drew:
    card: int


@dataclass(frozen=True)
class Shown:
    """By seat, with 0 for those who folded."""

    cards: tuple[int, ...]


@dataclass(frozen=True)
class Table:
    rules: Rules
    scores: tuple[int, ...]
    said: tuple[str, ...] = ()
    settled: int = 0

    @classmethod
    def new(cls, players, rules):
        rules = checks.instance_or_default(rules, Rules, Rules(), "rules")
        return cls(rules, (0,) * checks.number_in(players, PLAYERS, "players"))

    @property
    def players(self):
        return len(self.scores)

    @property
    def ending(self):
        return Ending.LAST_ROUND if self.settled == ROUNDS else None

    @property
    def to_move(self):
        return None if self.ending or len(self.said) == self.players else len(self.said)

    def after(self, event):
        if self.ending:
            raise IllegalMoveError("over")
        if isinstance(event, Shown):
            best, loss = max(event.cards), -int(self.rules.penalty)
            gains = (0 if not card else 2 if card == best else loss for card in event.cards)
            scores = tuple(map(sum, zip(self.scores, gains, strict=True)))
            return Table(self.rules, scores, (), self.settled + 1)
        return replace(self, said=(*self.said, event)) if event in MOVES else self


def read_move(move):
    if isinstance(move, str) and fold(move) in MOVES:
        return fold(move)
    raise UnreadableMoveError("unreadable-move", given=checks.quoted(move), examples="stay, fold")


@dataclass(frozen=True, repr=False)
class View(SelfDrawing, BaseView):
    game_name = "toy"

    seat: int
    table: Table
    history: tuple = ()

    @property
    def scores(self):
        return self.table.scores

    @property
    def hand(self):
        return tuple(event.card for event in self.history if isinstance(event, Drew))[-1:]

    def legal_moves(self):
        return list(MOVES) if self.to_move == self.seat else []

    def after(self, event):
        return View(self.seat, self.table.after(event), (*self.history, event))

    def at_start(self):
        return View(self.seat, Table.new(self.players, self.table.rules))

    def public(self):
        return replace(self, history=tuple(e for e in self.history if not isinstance(e, Drew)))


@dataclass(frozen=True, repr=False)
class Game(SelfDrawing, BaseGame):
    game_name = View.game_name

    deck: tuple[int, ...]
    table: Table
    moves: tuple[str, ...] = ()
    # Each event, with the one seat that saw it, or `None` if all did.
    log: tuple = ()

    @classmethod
    def new(cls, players, seed=None, *, rules=None, deck=None):
        shuffled = checks.generator(seed).sample(DECK, len(DECK))
        return cls(tuple(deck or shuffled), Table.new(players, rules))._dealt()

    @property
    def scores(self):
        return self.table.scores

    @property
    def _hands(self):
        return self.deck[self.table.settled * self.players :][: self.players]

    def legal_moves(self):
        return [] if self.over else list(MOVES)

    def view(self, seat):
        seat = checks.number_in(seat, range(self.players), "seat")
        return View(seat, self.table, tuple(e for e, who in self.log if who in (None, seat)))

    def play(self, move):
        move = read_move(move)
        game = replace(self, moves=(*self.moves, move))._after(move)
        if game.to_move is not None:
            return game
        calls = zip(self._hands, game.table.said, strict=True)
        return game._after(Shown(tuple(card * (said == "stay") for card, said in calls)))._dealt()

    def _after(self, event):
        return replace(self, table=self.table.after(event), log=(*self.log, (event, None)))

    def _dealt(self):
        drawn = () if self.over else ((Drew(card), seat) for seat, card in enumerate(self._hands))
        return replace(self, log=(*self.log, *drawn))
