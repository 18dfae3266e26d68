"""What to do: each move's worth on the counted deck. `docs/advice.md` describes the method."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property
from math import exp, log

from hanbun.core import checks
from hanbun.core.advice import Advice, Choice, gap, merit, ranked
from hanbun.core.beliefs import Belief
from hanbun.core.counting import without
from hanbun.core.position import check_turn
from hanbun.errors import IllegalMoveError
from hanbun.hanbunko.ai import balanced, habits, verdict
from hanbun.hanbunko.ai.doubt_outcomes import doubt_outcomes, judged
from hanbun.hanbunko.ai.hidden import Shares, likely_shares
from hanbun.hanbunko.ai.payoffs import (
    EndPayoffs,
    OpenPayoffs,
    Payoffs,
    Worth,
    in_last_turns,
    mean_worth,
)
from hanbun.hanbunko.cards import Cards, ascending
from hanbun.hanbunko.events import CalledOneMore
from hanbun.hanbunko.moves import Call, Keep, Move
from hanbun.hanbunko.odds import Elder, check_elder, doubt_odds, odds_if_offered
from hanbun.hanbunko.rules import shares
from hanbun.hanbunko.table import Phase, Table
from hanbun.hanbunko.view import View

# In the last turns, each of this many points that a doubt gains multiplies its odds by e.
SWAY = 2.0


def advise(view: View, *, adapt: bool = True, elder: Elder | None = None) -> Advice[Move]:
    """Advice for the seat that is to move, as every page gives it.

    Args:
        view: What that seat knows.
        adapt: Whether rivals are taken to have common habits, and those that this game has shown.
            Otherwise they play the balanced strategy, and the sentence says so.
        elder: How the elder is taken to split, as in `doubt_odds`, in place of what `adapt` says.
            It counts only where the seat answers an offer, and then the sentence names it. An offer
            that it would never make is taken for a slip, made at random.

    Returns:
        Every legal move with its worth, the best first, and the reason for the best.

    Raises:
        IllegalMoveError: The seat has no move to make.
        UnsolvedError: The view's rules are a variant that `solve` has not been given.
        SetupError: An argument is of the wrong type, or a balanced elder has a short hand.
    """
    check_turn(checks.instance(view, View, "view"))
    if not view.legal_moves():
        raise IllegalMoveError("hand-not-entered", "H2")
    adviser = _Adviser(view, checks.one_of(adapt, (False, True), "adapt"))
    answering = view.table.phase is Phase.ANSWER
    if elder is not None:
        check_elder(elder)
        if answering:
            return adviser.answer_to(elder)
    advice = adviser.answer(likely_shares(view, adapt)) if answering else adviser.split()
    return advice if adapt else advice.against_balanced()


def mixed(choices: Iterable[Choice[Move]]) -> tuple[Choice[Move], ...]:
    """The best first. Moves that can't be told from it share the mix, the nearer the more."""
    ordered = ranked(choices)
    weights = [max(1 - gap(ordered[0], choice), 0) for choice in ordered]
    return tuple(replace(c, mix=w / sum(weights)) for c, w in zip(ordered, weights, strict=True))


class _Adviser:
    def __init__(self, view: View, adapt: bool) -> None:
        self.view, self.table, self.turn = view, view.table, view.table.turn
        self.strategy = balanced.strategy(view.players, view.rules)
        self.state = balanced.state_of(self.turn, view.players)
        self.ending = in_last_turns(view.table)
        self.adapt = adapt

    @cached_property
    def younger_belief(self) -> Belief:
        view = self.view
        if not self.adapt:
            return {habits.BALANCED: 1.0}
        return habits.younger_belief(
            self.strategy, view.players, self.table.past, view.seat, self.turn.younger
        )

    def payoffs(self, table: Table, seat: int) -> Payoffs:
        if self.ending:
            return EndPayoffs(self.view, table, seat, self.strategy)
        return OpenPayoffs(table, seat, self.strategy)

    def _choice(self, move: Move, worth: Worth) -> Choice[Move]:
        return Choice(move, worth.lead, win=worth.win if self.ending else None)

    def answer(self, hidden: Shares) -> Advice[Move]:
        payoffs = self.payoffs(self.table, self.view.seat)
        outcomes = doubt_outcomes(payoffs, self.turn, hidden, self.view.rules)
        choices = (self._choice(call, outcomes.worth(call)) for call in (Call.ACCEPT, Call.DOUBT))
        return verdict.on_answer(mixed(choices), outcomes)

    def answer_to(self, elder: Elder) -> Advice[Move]:
        view = self.view
        named = odds_if_offered(self.turn, view.gone, elder, view.rules, view.players)
        hidden = {kept: float(p) for kept, p in (named or doubt_odds(view)).shares.items()}
        return verdict.assuming(self.answer(hidden), elder, would_offer=bool(named))

    def split(self) -> Advice[Move]:
        hand, table = self.view.hand, self.table
        splitter = _Splitter(self, table)
        choices = [self._choice(Keep(kept), splitter.worth(hand, kept)) for kept in shares(hand)]
        if Call.ONE_MORE in table.legal_moves(hand):
            choices.append(self._choice(Call.ONE_MORE, self._one_more(hand)))
        ordered = mixed(choices)
        if not isinstance(best := ordered[0].move, Keep):
            ends = bool(table.after(CalledOneMore()).ending)
            return verdict.on_one_more(ordered, ends, table.rules)
        doubts = splitter.doubts(without(hand, best.cards))
        return verdict.on_split(ordered, hand, self.turn.one_more, doubts, table.rules)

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
        return mean_worth((n, best(ascending((*hand, card)))) for card, n in pool if n)


class _Splitter:
    """The worth of any split, with One More called or not."""

    def __init__(self, adviser: _Adviser, table: Table) -> None:
        self._adviser, self._turn, self._rules = adviser, table.turn, table.rules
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
            usual = self._swayed(usual if balanced.is_full(turn, self._rules) else 0.5, offer)
            self._doubts[offer] = habits.doubt_chance(
                adviser.younger_belief, usual, turn.known, offer, turn.one_more, self._rules
            )
        return self._doubts[offer]

    def _swayed(self, doubts: float, offer: Cards) -> float:
        """The tables know no end, so shift their chance by what the end adds to a doubt."""
        if not self._youngers:
            return doubts
        close_calls = [judged(self._rules, (sum(offer) + step,), offer, False) for step in (0, 1)]
        real, usual = (
            sum(payoffs.doubted(v).lead - payoffs.accepted(v.kept, offer).lead for v in close_calls)
            / 2
            for payoffs in self._youngers
        )
        doubts = min(max(doubts, habits.SLIP), 1 - habits.SLIP)
        return 1 / (1 + exp(log((1 - doubts) / doubts) - (real - usual) / SWAY))

    def worth(self, hand: Cards, kept: Cards) -> Worth:
        offer = without(hand, kept)
        doubts, found = self.doubts(offer), judged(self._rules, kept, offer, self._turn.one_more)
        accepted, doubted = self._payoffs.accepted(kept, offer), self._payoffs.doubted(found)
        return Worth(*(a + doubts * (d - a) for a, d in zip(accepted, doubted, strict=True)))
