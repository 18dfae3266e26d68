"""What a turn's possible results are worth to one seat, counting what follows.

For most of a game that comes from the balanced strategy's values. In the last turns it comes from
playing the real rules to the end, with average turns in place of cards.
"""

from collections.abc import Iterable
from functools import lru_cache
from math import erf, prod, sqrt
from typing import NamedTuple

from hanbun.core.position import lead
from hanbun.hanbunko import events
from hanbun.hanbunko.ai.balanced import DISCOUNT, Strategy
from hanbun.hanbunko.cards import Cards
from hanbun.hanbunko.rules import Verdict, next_younger
from hanbun.hanbunko.table import Phase, Pile, Table, Turn
from hanbun.hanbunko.view import View

# With this many cards or fewer above the signal, the real end of the game takes over.
LAST_CARDS = 8
# A normal distribution as five equally likely points.
_QUANTILES = (-1.40, -0.53, 0.0, 0.53, 1.40)


class Worth(NamedTuple):
    lead: float
    win: float = 0.0


def mean_worth(weighted: Iterable[tuple[float, Worth]]) -> Worth:
    pairs = list(weighted)
    total = sum(weight for weight, _ in pairs)
    return Worth(*(sum(weight * worth[i] for weight, worth in pairs) / total for i in (0, 1)))


def in_last_turns(table: Table) -> bool:
    return table.deck - table.rules.signal_at <= LAST_CARDS


class OpenPayoffs:
    """The game goes on for long enough that its end doesn't matter."""

    def __init__(self, table: Table, seat: int, strategy: Strategy) -> None:
        turn, players = table.turn, table.players
        self._values, self._from_younger = strategy.values, (seat - turn.younger) % players
        self._offers, rules = strategy.layout.offers, table.rules
        self._elder, self._younger = (
            1 if seat == s else -1 / (players - 1) for s in (turn.elder, turn.younger)
        )

        def fresh(elder: int, younger: int) -> float:
            distance, states = (younger - elder) % players, strategy.layout.states
            worths = (
                n * self._values[states[(card,), distance]][(seat - elder) % players]
                for card, n in rules.copies.items()
            )
            return DISCOUNT * sum(worths) / len(rules.deck)

        self._after_doubt = {
            True: fresh(turn.younger, next_younger(players, turn.younger, turn.younger)),
            False: fresh(turn.elder, next_younger(players, turn.elder, turn.younger)),
        }

    def accepted(self, kept: Cards, offer: Cards) -> Worth:
        return Worth(
            self._elder * sum(kept)
            + DISCOUNT * self._values[self._offers[offer]][self._from_younger]
        )

    def doubted(self, verdict: Verdict) -> Worth:
        now = self._elder * sum(verdict.to_elder) + self._younger * sum(verdict.to_younger)
        return Worth(now + self._after_doubt[verdict.guilty])


class Future(NamedTuple):
    """Each seat's points still to come."""

    means: tuple[float, ...]
    variances: tuple[float, ...]


def _bare(table: Table) -> Table:
    """Only what decides how the game runs on, with the elder's hand drawn but nameless."""
    if table.phase is Phase.SHOW:
        table = table.after(events.Shown(0))
    turn = Turn(
        0, table.turn.elder, table.turn.younger, size=table.turn.size, one_more=table.turn.one_more
    )
    phase = Phase.OVER if table.ending else Phase.SPLIT
    return Table(
        table.players,
        table.rules,
        (Pile(),) * table.players,
        table.deck,
        turn,
        phase,
        ending=table.ending,
    )


def _settled(table: Table, offered: int, result: str) -> Table:
    """A bare table after a turn with this result, played with ones and zeros."""
    hidden = table.turn.size - offered
    table = table.after(events.Offered((int(result == "accepted"),) * offered))
    if result == "accepted":
        return table.after(events.Accepted())
    return table.after(events.Doubted((int(result == "guilty"),) * hidden))


@lru_cache(maxsize=20_000)
def _future(table: Table, strategy: Strategy) -> Future:
    means, squares = [0.0] * table.players, [0.0] * table.players
    if table.ending:
        return Future(tuple(means), tuple(squares))
    turn, total = table.turn, sum(outcome.chance for outcome in strategy.outcomes)
    called = table if table.one_more_refusal() else table.after(events.CalledOneMore())
    cases: dict[tuple[bool, int, str], tuple[Table, Future]] = {}
    for outcome in strategy.outcomes:
        # Nobody calls One More into the end of the game.
        hand = called if outcome.one_more and not called.ending else table
        offered = min(outcome.offered, hand.turn.size - 1)
        # After a doubt, the size of the offer no longer matters.
        case = hand is called, offered if outcome.result == "accepted" else 1, outcome.result
        if case not in cases:
            after = _settled(hand, *case[1:])
            cases[case] = after, _future(_bare(after), strategy)
        after, later = cases[case]
        scale = min(1, hand.turn.size / (table.rules.hand_size + outcome.one_more))
        scored = outcome.result != "accepted" or after.piles[turn.younger].points > 0
        gains = {turn.elder: outcome.elder * scale, turn.younger: outcome.younger * scale * scored}
        for seat in range(table.players):
            mean = gains.get(seat, 0) + later.means[seat]
            means[seat] += outcome.chance / total * mean
            squares[seat] += outcome.chance / total * (mean**2 + later.variances[seat])
    squares[turn.elder] += strategy.figures["turn_variance"]
    return Future(
        tuple(means), tuple(max(0.0, s - m**2) for m, s in zip(means, squares, strict=True))
    )


def _below(gap: float, variance: float) -> float:
    """The chance that a normal spread falls short of `gap`. A tie counts half."""
    return (1 + erf(gap / sqrt(2 * variance + 0.01))) / 2


class EndPayoffs:
    """The last turns. Unknown cards in piles, and turns to come, are taken to vary normally."""

    def __init__(self, view: View, table: Table, seat: int, strategy: Strategy) -> None:
        self._table, self._seat, self._strategy = _bare(table), seat, strategy
        pool = [card for card, copies in view.unseen().items() for _ in range(copies)] or [0]
        mean = sum(pool) / len(pool)
        spread = sum((card - mean) ** 2 for card in pool) / len(pool)
        known = [view.known_score(other) for other in range(view.players)]
        self._scores = [
            points + cards * (mean + strategy.figures["hidden_bonus"]) for points, cards in known
        ]
        # The cards that missed turns took out of play may lie in anyone's pile.
        strayed = len(pool) - table.deck - table.turn.size - sum(cards for _, cards in known)
        unsure = table.missed * max(strayed, 0) / view.players * (spread + mean**2)
        self._variances = [cards * spread + unsure for _, cards in known]
        self._futures: dict[tuple[int, str], tuple[Future, bool, bool]] = {}

    def _after(self, offered: int, result: str) -> tuple[Future, bool, bool]:
        """What is to come; whether an accepted offer is scored; whether it is played on."""
        if (offered, result) not in self._futures:
            after = _settled(self._table, offered, result)
            scored = after.piles[self._table.turn.younger].points > 0
            self._futures[offered, result] = (
                _future(_bare(after), self._strategy),
                scored,
                not after.ending,
            )
        return self._futures[offered, result]

    def accepted(self, kept: Cards, offer: Cards) -> Worth:
        future, scored, played_on = self._after(len(offer), "accepted")
        strategy = self._strategy
        richer = (
            strategy.turn_points[strategy.layout.offers[offer]] - strategy.figures["turn_points"]
        )
        return self.worth(sum(kept), sum(offer) * scored + richer * played_on, future)

    def doubted(self, verdict: Verdict) -> Worth:
        future, _, _ = self._after(1, "guilty" if verdict.guilty else "innocent")
        return self.worth(sum(verdict.to_elder), sum(verdict.to_younger), future)

    def worth(self, to_elder: float, to_younger: float, future: Future) -> Worth:
        turn, seat, gains = self._table.turn, self._seat, list(future.means)
        gains[turn.elder] += to_elder
        gains[turn.younger] += to_younger
        finals = [score + gain for score, gain in zip(self._scores, gains, strict=True)]
        variances = [
            now + later for now, later in zip(self._variances, future.variances, strict=True)
        ]
        others = [other for other in range(len(finals)) if other != seat]
        mine = (finals[seat] + quantile * sqrt(variances[seat]) for quantile in _QUANTILES)
        wins = [prod(_below(score - finals[o], variances[o]) for o in others) for score in mine]
        return Worth(lead(gains, seat), sum(wins) / len(wins))

    def ended(self, to_elder: int) -> Worth:
        """The game stops before any split."""
        nothing = (0.0,) * self._table.players
        return self.worth(to_elder, 0, Future(nothing, nothing))


Payoffs = OpenPayoffs | EndPayoffs
