"""What to do: each move's worth on the counted deck. `docs/advice.md` describes the method."""

from collections.abc import Iterable
from functools import lru_cache
from math import exp, log

from hanbun.core import checks
from hanbun.core.advice import Advice, Choice, merit, ranked, weighed
from hanbun.core.beliefs import Belief
from hanbun.core.counting import without
from hanbun.core.position import check_turn
from hanbun.errors import IllegalMoveError
from hanbun.hanbunko.ai import balanced, habits
from hanbun.hanbunko.ai.payoffs import EndPayoffs, OpenPayoffs, Payoffs, Worth, in_last_turns
from hanbun.hanbunko.cards import Cards, ascending
from hanbun.hanbunko.events import CalledOneMore
from hanbun.hanbunko.moves import Call, Keep, Move
from hanbun.hanbunko.odds import hidden_shares
from hanbun.hanbunko.rules import ONE_MORE_LIMIT, Verdict, judge, shares
from hanbun.hanbunko.table import Phase, Table
from hanbun.hanbunko.view import View
from hanbun.wording import Phrase

# In the last turns, each of this many points that a doubt gains multiplies its odds by e.
SWAY = 2.0
# Worths closer than this are within the model's error.
CLOSE = 0.3

_judge = lru_cache(maxsize=50_000)(judge)


def _mean(weighted: Iterable[tuple[float, Worth]]) -> Worth:
    pairs = list(weighted)
    total = sum(weight for weight, _ in pairs)
    return Worth(*(sum(weight * worth[i] for weight, worth in pairs) / total for i in (0, 1)))


def advise(view: View, *, adapt: bool = False) -> Advice[Move]:
    """Advice for the seat that is to move, against balanced rivals.

    With `adapt`, it is against the habits that the rivals have shown in this game.
    """
    check_turn(checks.instance(view, View, "view"))
    if not view.legal_moves():
        raise IllegalMoveError("hand-not-entered", "H2")
    adviser = _Adviser(view, adapt)
    return adviser.answer() if view.table.phase is Phase.ANSWER else adviser.split()


class _Adviser:
    def __init__(self, view: View, adapt: bool) -> None:
        self.view, self.table, self.turn = view, view.table, view.table.turn
        self.strategy = balanced.strategy(view.players, view.table.rules.one_more)
        self.state = habits.state_of(self.turn, view.players)
        self.ending = in_last_turns(view.table)
        self.mixes = habits.is_solved(self.turn) and not self.ending
        self.belief: Belief = {habits.BALANCED: 1.0}
        if adapt:
            elder = self.turn.elder == view.seat
            learn = habits.younger_belief if elder else habits.elder_belief
            rival = self.turn.younger if elder else self.turn.elder
            self.belief = learn(self.strategy, view.players, view.table.past, view.seat, rival)

    def payoffs(self, table: Table, seat: int) -> Payoffs:
        if self.ending:
            return EndPayoffs(self.view, table, seat, self.strategy)
        return OpenPayoffs(table, seat, self.strategy)

    def _choice(self, move: Move, worth: Worth, mix: float) -> Choice[Move]:
        return Choice(
            move, worth.lead, mix if self.mixes else None, worth.win if self.ending else None
        )

    def _advice(
        self, choices: tuple[Choice[Move], ...], reason: str, **facts: object
    ) -> Advice[Move]:
        return Advice(choices, Phrase(f"hanbunko.why.{reason}", **facts), weighed(choices, CLOSE))

    def answer(self) -> Advice[Move]:
        turn, view = self.turn, self.view
        payoffs = self.payoffs(self.table, view.seat)
        # Shares that no doubt or acceptance can tell apart are weighed once.
        alike: dict[tuple[int, int], tuple[float, Verdict]] = {}
        for kept, deals in hidden_shares(turn.offer, turn.known, view.gone, turn.size):
            weight = deals * habits.keep_chance(
                self.belief, self.strategy, view.players, turn, kept
            )
            verdict = _judge(kept, turn.offer, turn.one_more)
            key = sum(kept), sum(verdict.to_elder)
            alike[key] = weight + alike.get(key, (0.0,))[0], verdict
        cases = alike.values()
        guilty = sum(weight for weight, v in cases if v.guilty) / sum(weight for weight, _ in cases)
        doubts = self.strategy.doubt(self.state, turn.one_more, turn.offer)
        accepting = _mean((weight, payoffs.accepted(v.kept, turn.offer)) for weight, v in cases)
        doubting = _mean((weight, payoffs.doubted(verdict)) for weight, verdict in cases)
        choices = ranked(
            [
                self._choice(Call.ACCEPT, accepting, 1 - doubts),
                self._choice(Call.DOUBT, doubting, doubts),
            ]
        )
        reason = str(choices[0].move)
        if reason == "doubt" and all(verdict.guilty for _, verdict in cases):
            reason = "proof"
        return self._advice(choices, reason, guilty=guilty)

    def split(self) -> Advice[Move]:
        hand, table = self.view.hand, self.table
        splitter = _Splitter(self, table)
        calls = Call.ONE_MORE in table.legal_moves(hand)
        scale = balanced.ELDER_SCALE
        calling = self.strategy.one_more(self.state, hand) / scale if calls and self.mixes else 0.0
        choices = [
            self._choice(
                Keep(kept),
                splitter.worth(hand, kept),
                (1 - calling) * self.strategy.keep(self.state, hand, kept) / scale
                if self.mixes
                else 0,
            )
            for kept in shares(hand)
        ]
        if calls:
            choices.append(self._choice(Call.ONE_MORE, self._one_more(hand), calling))
        ordered = ranked(choices)
        if not isinstance(best := ordered[0].move, Keep):
            return self._advice(ordered, "one-more", limit=ONE_MORE_LIMIT)
        offer = without(hand, best.cards)
        doubts, reason = splitter.doubts(offer), "safe"
        if _judge(best.cards, offer, self.turn.one_more).guilty:
            reason = "bluff" if doubts < 0.5 else "brazen"
        return self._advice(ordered, reason, kept=best.cards, offer=offer, doubts=doubts)

    def _one_more(self, hand: Cards) -> Worth:
        table, seat = self.table.after(CalledOneMore()), self.view.seat
        if table.ending:
            scored = table.piles[seat].points - self.table.piles[seat].points
            return EndPayoffs(self.view, self.table, seat, self.strategy).ended(scored)
        splitter = _Splitter(self, table)

        def best(grown: Cards) -> Worth:
            worths = (splitter.worth(grown, kept) for kept in shares(grown))
            return max(worths, key=lambda worth: merit(*worth))

        pool = self.view.unseen().items()
        return _mean((copies, best(ascending((*hand, card)))) for card, copies in pool if copies)


class _Splitter:
    """The worth of any split, with One More called or not."""

    def __init__(self, adviser: _Adviser, table: Table) -> None:
        self._adviser, self._turn = adviser, table.turn
        self._payoffs = adviser.payoffs(table, table.turn.elder)
        self._doubts: dict[Cards, float] = {}
        self._youngers = None
        if adviser.ending:
            younger = table.turn.younger
            self._youngers = (
                adviser.payoffs(table, younger),
                OpenPayoffs(table, younger, adviser.strategy),
            )

    def doubts(self, offer: Cards) -> float:
        if offer not in self._doubts:
            adviser, turn = self._adviser, self._turn
            usual = adviser.strategy.doubt(adviser.state, turn.one_more, offer)
            usual = self._swayed(usual if habits.is_solved(turn) else 0.5, offer)
            self._doubts[offer] = habits.doubt_chance(
                adviser.belief, usual, turn.known, offer, turn.one_more
            )
        return self._doubts[offer]

    def _swayed(self, doubts: float, offer: Cards) -> float:
        """The tables know no end, so shift their chance by what the end adds to a doubt."""
        if not self._youngers:
            return doubts
        close_calls = [_judge((sum(offer) + step,), offer, False) for step in (0, 1)]
        real, usual = (
            sum(payoffs.doubted(v).lead - payoffs.accepted(v.kept, offer).lead for v in close_calls)
            / 2
            for payoffs in self._youngers
        )
        doubts = min(max(doubts, habits.SLIP), 1 - habits.SLIP)
        return 1 / (1 + exp(log((1 - doubts) / doubts) - (real - usual) / SWAY))

    def worth(self, hand: Cards, kept: Cards) -> Worth:
        offer = without(hand, kept)
        doubts, verdict = self.doubts(offer), _judge(kept, offer, self._turn.one_more)
        accepted, doubted = self._payoffs.accepted(kept, offer), self._payoffs.doubted(verdict)
        return Worth(*(a + doubts * (d - a) for a, d in zip(accepted, doubted, strict=True)))
