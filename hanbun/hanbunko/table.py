"""The public state of a game, advanced by observed events alone. It never sees the deck."""

from __future__ import annotations

from dataclasses import dataclass, replace
from enum import Enum

from hanbun.core import checks
from hanbun.core.counting import replaced, without
from hanbun.errors import IllegalMoveError, ImpossibleCardsError
from hanbun.hanbunko import events
from hanbun.hanbunko.cards import Cards, ascending
from hanbun.hanbunko.moves import Call, Keep, Move
from hanbun.hanbunko.rules import (
    PLAYERS,
    Ending,
    Rules,
    Verdict,
    check_share_size,
    next_younger,
    rules_given,
    shares,
)
from hanbun.wording import Seat


class Phase(Enum):
    """What the table is waiting for. The value is the rule that says so."""

    SHOW = "H2"
    SPLIT = "H4"
    ANSWER = "H5"
    OVER = "H14"


@dataclass(frozen=True)
class Turn:
    """What everyone has seen of one turn."""

    number: int
    elder: int
    younger: int
    carried: Cards = ()
    shown: int | None = None
    size: int = 0
    one_more: bool = False
    offer: Cards = ()
    verdict: Verdict | None = None

    @property
    def known(self) -> Cards:
        """The cards that everyone knows the elder's hand to include."""
        return self.carried if self.shown is None else (self.shown,)

    @property
    def hidden_size(self) -> int:
        return self.size - len(self.offer)

    @property
    def deduced(self) -> Cards:
        """Known cards that weren't offered, and so must be in the hidden share."""
        return without(self.known, self.offer)


@dataclass(frozen=True)
class Pile:
    """A score pile: the cards that went in face up, and the turns whose shares went in unshown."""

    points: int = 0
    size: int = 0
    unshown: tuple[Turn, ...] = ()
    # Cards that went in before the position was set, and of which nothing is known.
    unfollowed: int = 0
    # The face-up cards, but for those that went in before the position was set.
    shown: Cards = ()

    @property
    def face_down(self) -> int:
        return self.unfollowed + sum(turn.hidden_size for turn in self.unshown)


@dataclass(frozen=True)
class Table:
    players: int
    rules: Rules
    piles: tuple[Pile, ...]
    deck: int
    turn: Turn = Turn(0, elder=0, younger=1)
    phase: Phase = Phase.SHOW
    scored: Cards = ()
    discards: Cards = ()
    past: tuple[Turn, ...] = ()
    ending: Ending | None = None
    turned: tuple[Cards, ...] | None = None
    counted: tuple[int, ...] | None = None
    # As in `PositionSet`.
    missed: bool = False

    @classmethod
    def new(cls, players: int, rules: Rules | None = None) -> Table:
        players = checks.number_in(players, PLAYERS, "players", "H1")
        rules = rules_given(rules)
        return cls(players, rules, (Pile(),) * players, len(rules.deck))

    @property
    def last_seat(self) -> int:
        return self.players - 1

    @property
    def signalled(self) -> bool:
        return self.deck <= self.rules.signal_at

    @property
    def settled(self) -> int:
        """The number of offers answered so far."""
        return len(self.past)

    @property
    def to_move(self) -> int | None:
        if self.phase is Phase.OVER:
            return None
        return self.turn.younger if self.phase is Phase.ANSWER else self.turn.elder

    @property
    def ending_after_answer(self) -> Ending | None:
        """H12, H13: how the game ends once this turn's offer is answered, if it does."""
        if self.signalled and self.turn.younger == self.last_seat:
            return Ending.LAST_SEAT_ANSWERED
        return None if self.deck else Ending.DECK_RAN_OUT

    def one_more_refusal(self) -> IllegalMoveError | None:
        """H9: why the elder may not call One More now, if they may not."""
        if not self.rules.one_more:
            return IllegalMoveError("one-more-off", "H9")
        if self.turn.one_more:
            return IllegalMoveError("one-more-twice", "H9")
        return None if self.deck else IllegalMoveError("one-more-empty", "H9")

    def legal_moves(self, hand: Cards) -> list[Move]:
        """The moves open to whoever is to move, if the elder holds `hand`."""
        if self.phase is Phase.ANSWER:
            return [Call.ACCEPT, Call.DOUBT]
        if self.phase is not Phase.SPLIT:
            return []
        splits: list[Move] = [Keep(kept) for kept in shares(hand)]
        return splits if self.one_more_refusal() else [Call.ONE_MORE, *splits]

    def expect(self, phase: Phase) -> None:
        if self.phase is phase:
            return
        if self.ending:
            raise IllegalMoveError("over", self.ending.value)
        raise IllegalMoveError(
            f"waiting-to-{self.phase.name.lower()}",
            self.phase.value,
            elder=Seat(self.turn.elder),
            younger=Seat(self.turn.younger),
        )

    def after(self, event: events.PublicEvent) -> Table:
        match event:
            case events.Shown(card):
                self.expect(Phase.SHOW)
                return self._draw(replace(self.turn, shown=card), self.rules.hand_size)
            case events.CalledOneMore():
                self.expect(Phase.SPLIT)
                if refusal := self.one_more_refusal():
                    raise refusal
                return self._draw(replace(self.turn, one_more=True), 1)
            case events.Offered(cards):
                self.expect(Phase.SPLIT)
                return self._offer(ascending(cards))
            case events.Accepted():
                self.expect(Phase.ANSWER)
                return self._accept()
            case events.Doubted(kept):
                self.expect(Phase.ANSWER)
                return self._doubt(ascending(kept))
            case events.PilesTurned(unshown):
                self.expect(Phase.OVER)
                return self._turn_piles(unshown)
            case events.ScoresCounted(scores):
                self.expect(Phase.OVER)
                return self._count(scores)
            case events.CrosswiseUp():
                if self.ending:
                    raise IllegalMoveError("over", self.ending.value)
                table = replace(self, deck=min(self.deck, self.rules.signal_at))
                return table._draw(self.turn, 0) if self.phase is Phase.SPLIT else table
            case events.PositionSet():
                return self._set(event)

    def _turn_piles(self, unshown: tuple[Cards, ...]) -> Table:
        if self.turned is not None or self.counted:
            raise IllegalMoveError("over", "H14")
        sizes = tuple(pile.face_down for pile in self.piles)
        if tuple(map(len, unshown)) != sizes:
            raise ImpossibleCardsError("pile-sizes", "H14", sizes=sizes)
        return replace(self, turned=unshown)

    def _count(self, scores: tuple[int, ...]) -> Table:
        if self.counted:
            raise IllegalMoveError("over", "H14")
        if len(scores) != self.players:
            raise ImpossibleCardsError("score-count", "H14", players=self.players)
        if sum(scores) > (most := self.rules.copies.worth):
            raise ImpossibleCardsError("too-many-points", "H1", points=sum(scores), most=most)
        return replace(self, counted=scores)

    def _set(self, found: events.PositionSet) -> Table:
        if found.elder == found.younger:
            raise IllegalMoveError("own-younger", "H4")
        if len(found.carried) > (full := self.rules.hand_size):
            raise ImpossibleCardsError("too-many-known", known=len(found.carried), size=full)
        placed = found.deck + len(found.carried + found.gone) + sum(found.unseen)
        if placed > (size := len(self.rules.deck)):
            raise ImpossibleCardsError("too-many-placed", "H1", placed=placed, size=size)
        piles = zip(found.points, found.unseen, strict=True)
        table = Table(
            self.players,
            self.rules,
            tuple(Pile(points, unseen, unfollowed=unseen) for points, unseen in piles),
            found.deck,
            self.turn,
            scored=found.gone,
            past=self.past,
            missed=found.missed,
        )
        return table._begin_turn(found.elder, found.younger - 1, found.carried)

    def _draw(self, turn: Turn, wanted: int) -> Table:
        count = min(wanted, self.deck)
        turn = replace(turn, size=turn.size + count)
        table = replace(self, turn=turn, deck=self.deck - count, phase=Phase.SPLIT)
        # H11. Once the signal is up, the last seat can't become the elder without ending the game.
        if table.signalled and turn.elder == self.last_seat:
            if self.rules.last_hand == "scored":
                table = table._score(turn.elder, turn.carried)
            return table._end(Ending.LAST_SEAT_DREW)
        # H13: one card can't be split.
        return table._end(Ending.DECK_RAN_OUT) if turn.size == 1 else table

    def _offer(self, offer: Cards) -> Table:
        turn = replace(self.turn, offer=offer)
        check_share_size(offer, turn.size)
        if len(turn.deduced) > turn.hidden_size:
            raise ImpossibleCardsError(
                "impossible-offer", "H4", offer=offer, known=turn.known, size=turn.size
            )
        return replace(self, turn=turn, phase=Phase.ANSWER)

    def _accept(self) -> Table:
        """H5: the hidden share is scored unshown, and the offer becomes the next elder's hand."""
        turn, pile = self.turn, self.piles[self.turn.elder]
        pile = replace(pile, size=pile.size + turn.hidden_size, unshown=(*pile.unshown, turn))
        table = replace(self, piles=replaced(self.piles, turn.elder, pile), past=(*self.past, turn))
        if ending := self.ending_after_answer:
            return table._score(turn.younger, turn.offer)._end(ending)
        return table._begin_turn(turn.younger, turn.younger, carried=turn.offer)

    def _doubt(self, kept: Cards) -> Table:
        turn = self.turn
        if len(kept) != turn.hidden_size:
            raise ImpossibleCardsError("hidden-size", "H6", size=turn.hidden_size)
        if missing := without(turn.deduced, kept):
            raise ImpossibleCardsError("hidden-lacks", "H6", cards=missing)
        verdict = self.rules.judge(kept, turn.offer, turn.one_more)
        turn = replace(turn, verdict=verdict)
        discards = self.discards + verdict.discarded
        table = replace(self, turn=turn, past=(*self.past, turn), discards=discards)
        table = table._score(turn.elder, verdict.to_elder)._score(turn.younger, verdict.to_younger)
        if ending := self.ending_after_answer:
            return table._end(ending)
        return table._begin_turn(turn.younger if verdict.guilty else turn.elder, turn.younger)

    def _begin_turn(self, elder: int, last_asked: int, carried: Cards = ()) -> Table:
        younger = next_younger(self.players, elder, last_asked)
        turn = Turn(self.turn.number + 1, elder, younger, carried, size=len(carried))
        if carried:
            return self._draw(turn, self.rules.hand_size - len(carried))  # H3
        return replace(self, turn=turn, phase=Phase.SHOW)

    def _score(self, seat: int, cards: Cards) -> Table:
        pile = self.piles[seat]
        points, size = pile.points + sum(cards), pile.size + len(cards)
        pile = replace(pile, points=points, size=size, shown=pile.shown + cards)
        return replace(self, piles=replaced(self.piles, seat, pile), scored=self.scored + cards)

    def _end(self, ending: Ending) -> Table:
        return replace(self, phase=Phase.OVER, ending=ending)
