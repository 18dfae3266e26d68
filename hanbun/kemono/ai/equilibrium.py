"""Finds how each seat plays the round, by regret matching+.

Seats act in turn. Each sees what those before it did, but not which card they bid. A seat may be
held to a habit for a share of the time, and then plays as well as it can for the rest.
"""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from itertools import accumulate, pairwise
from operator import mul
from typing import NamedTuple

from hanbun.core.work import Work
from hanbun.kemono.ai.options import Option

# The multiplications for one round, which set its time, and the limits to the steps that they buy.
EFFORT = 600_000
STEPS = range(20, 161)
# Every option is taken this often, so that there is an answer to each, and none is ruled out.
TREMBLE = 0.001


class Player(NamedTuple):
    options: Sequence[Option]
    # The chance that it takes each option out of habit. The rest of the time it is free to choose.
    habit: Sequence[float]
    # Whether it is to find its best play for each thing that it may be seen to do, one by one.
    each_opening: bool = False


class _Decision:
    """One seat's choice, after one run of things seen."""

    def __init__(self, player: Player, picks: Sequence[int]) -> None:
        useful = [not player.options[pick].needless for pick in picks]
        self._allowed = useful if any(useful) else [True] * len(picks)
        self._even = [allowed / sum(self._allowed) for allowed in self._allowed]
        self._fixed = [(1 - TREMBLE) * player.habit[pick] + TREMBLE / len(picks) for pick in picks]
        self._free = 1 - sum(self._fixed)
        self._regrets = self._totals = [0.0] * len(picks)
        self.mix = self._even

    def chances(self) -> list[float]:
        return [x + self._free * share for x, share in zip(self._fixed, self.mix, strict=True)]

    def learn(self, values: Sequence[float], weight: int) -> None:
        mean = sum(map(mul, values, self.mix))
        gains = zip(self._regrets, values, self._allowed, strict=True)
        self._regrets = [max(old + value - mean, 0.0) * allowed for old, value, allowed in gains]
        self.mix = self._scaled(self._regrets)
        self._totals = [x + weight * share for x, share in zip(self._totals, self.mix, strict=True)]

    def settle(self) -> None:
        """It is the average of the mixes that nears the equilibrium."""
        self.mix = self._scaled(self._totals)

    def _scaled(self, weights: Sequence[float]) -> list[float]:
        total = sum(weights)
        return [weight / total for weight in weights] if total > 0 else self._even


class _Seat:
    """Its moves are numbered: each option of its first decision, then of its second, and so on."""

    def __init__(self, player: Player, seen: Sequence[Hashable], picks: Sequence[int]) -> None:
        found: defaultdict[Hashable, dict[int, list[int]]] = defaultdict(dict)
        for ending, (sight, pick) in enumerate(zip(seen, picks, strict=True)):
            found[sight].setdefault(pick, []).append(ending)
        self.decisions = [_Decision(player, [*each]) for each in found.values()]
        self._sizes = [*pairwise(accumulate(map(len, found.values()), initial=0))]
        by_move = [endings for each in found.values() for endings in each.values()]
        self._spans = [*pairwise(accumulate(map(len, by_move), initial=0))]
        # The endings in the order of this seat's moves, and its move in each ending.
        self.order = [ending for endings in by_move for ending in endings]
        moves = {ending: move for move, endings in enumerate(by_move) for ending in endings}
        self.moves = [moves[ending] for ending in range(len(picks))]

    def chances(self) -> list[float]:
        return [chance for decision in self.decisions for chance in decision.chances()]

    def learn(self, weighted: Sequence[float], weight: int) -> None:
        values = [sum(weighted[start:end]) for start, end in self._spans]
        for decision, (start, end) in zip(self.decisions, self._sizes, strict=True):
            if end - start > 1:
                decision.learn(values[start:end], weight)


class Solution(NamedTuple):
    """By seat and ending: the chance that the seat does its part in that ending."""

    chances: list[list[float]]
    # The same when it is free to choose.
    mixes: list[list[float]]


def solving(
    players: Sequence[Player], picks: Sequence[Sequence[int]], payoffs: Sequence[Sequence[float]]
) -> Work[Solution]:
    """`picks` and `payoffs` are by seat and ending."""
    seats: list[_Seat] = []
    seen: list[tuple[int, ...]] = [()] * len(picks[0])
    for player, own in zip(players, picks, strict=True):
        sights = [option.seen_as for option in player.options]
        before, seen = seen, [(*old, sights[pick]) for old, pick in zip(seen, own, strict=True)]
        seats.append(_Seat(player, seen if player.each_opening else before, own))
        yield
    # For each seat, in its own order of the endings: its payoffs, and the others' moves.
    tasks = [
        (
            turn,
            [payoffs[turn][ending] for ending in seat.order],
            {n: [o.moves[e] for e in seat.order] for n, o in enumerate(seats) if o is not seat},
        )
        for turn, seat in enumerate(seats)
        if len(players[turn].options) > 1
    ]
    steps = EFFORT // (len(seen) * len(seats) * (len(seats) - 1))
    chances = [seat.chances() for seat in seats]
    for step in range(1, min(max(steps, STEPS[0]), STEPS[-1]) + 1):
        for turn, weighted, others in tasks:
            for other, moves in others.items():
                weighted = [*map(mul, weighted, map(chances[other].__getitem__, moves))]
            seats[turn].learn(weighted, step**2)
            chances[turn] = seats[turn].chances()
            yield
    solution = Solution([], [])
    for seat in seats:
        for decision in seat.decisions:
            decision.settle()
        mix = [share for decision in seat.decisions for share in decision.mix]
        for found, by_move in zip(solution, (seat.chances(), mix), strict=True):
            found.append([by_move[move] for move in seat.moves])
    return solution
