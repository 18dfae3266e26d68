"""Who is ahead: each seat's points, from the offers seen. `docs/table.md` describes the method."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate
from math import ceil, exp, floor

from hanbun.core import checks
from hanbun.core.display import Grid, Part, Presentable
from hanbun.hanbunko.ai import balanced, habits
from hanbun.hanbunko.ai.balanced import Strategy
from hanbun.hanbunko.odds import hidden_shares
from hanbun.hanbunko.table import Turn
from hanbun.hanbunko.view import View, possible_sums
from hanbun.wording import Words

# The chance that the points lie below the range, and the same that they lie above it.
TAIL = 0.1

# A weight for each sum of some cards.
Sums = Mapping[int, float]


@dataclass(frozen=True)
class ScoreEstimate(Presentable):
    """An 80% range of a seat's points so far, and their mean. All are equal once it is known."""

    low: int
    mean: float
    high: int

    def _parts(self, words: Words) -> Sequence[Part]:
        return [words("hanbunko.shown.estimate", low=self.low, mean=self.mean, high=self.high)]


class ScoreEstimates(Presentable, tuple[ScoreEstimate, ...]):
    """One for each seat."""

    def _parts(self, words: Words) -> Sequence[Part]:
        head = ["shown.seat", *(f"hanbunko.shown.{key}" for key in ("low", "mean", "high"))]
        rows = [[*map(words.say, (seat, e.low, e.mean, e.high))] for seat, e in enumerate(self)]
        grid = Grid([*map(words, head)], rows, [estimate.mean for estimate in self])
        return [words("hanbunko.shown.estimates"), grid]


def score_estimates(view: View) -> ScoreEstimates:
    """Each seat's points so far, judged by the offers and habits that this view has seen.

    Args:
        view: What one seat has seen.

    Returns:
        For each seat, the `mean`, and the `low` and `high` ends of an 80% range.

    Raises:
        SetupError: `view` is no view of Hanbunko.
        UnsolvedError: The view's rules haven't been solved.
    """
    table = checks.instance(view, View, "view").table
    seen = _Seen(
        balanced.strategy(view.players, table.rules),
        view.seat,
        table.past,
        tuple(map(view.known_score, range(view.players))),
        tuple(pile.unshown for pile in table.piles),
    )
    return ScoreEstimates(_estimates(seen, tuple(view.unseen().items())))


@dataclass(frozen=True)
class _Seen:
    """What a seat knows of the piles. It changes only when a turn is settled."""

    strategy: Strategy
    seat: int
    past: tuple[Turn, ...]
    known_scores: tuple[tuple[int, int], ...]
    unshown: tuple[tuple[Turn, ...], ...]


@lru_cache(maxsize=128)
def _estimates(seen: _Seen, unseen: tuple[tuple[int, int], ...]) -> tuple[ScoreEstimate, ...]:
    pool = dict(unseen)
    piles = [_unknown_points(seen, seat) for seat in range(len(seen.known_scores))]
    # The piles and the cards in none of them add up to the pool, so each bounds the others.
    free = sum(pool.values()) - sum(unknown for _, unknown in seen.known_scores)
    moments = [_moments(pile) for pile in piles]
    all_mean, all_variance = (
        free * card + sum(of_piles)
        for card, *of_piles in zip(_moments(_one_card(seen.strategy)), *moments, strict=True)
    )
    excess = sum(card * copies for card, copies in pool.items()) - all_mean

    estimates = []
    for (points, unknown), pile, (mean, variance) in zip(
        seen.known_scores, piles, moments, strict=True
    ):
        spread = 2 * (all_variance - variance) + 1
        misfit = {n: (n - mean - excess) ** 2 / spread for n in possible_sums(pool, unknown)}
        least = min(misfit.values())
        weights = {points + n: pile.get(n, 0) * exp(least - gap) for n, gap in misfit.items()}
        estimates.append(_summary(weights))
    return tuple(estimates)


@lru_cache(maxsize=128)
def _unknown_points(seen: _Seen, seat: int) -> Sums:
    """The sum of a pile's unknown cards, as if each were drawn from a whole deck."""
    players, unknown = len(seen.known_scores), seen.known_scores[seat][1]
    # The seat's own shares are known, unless a shared record has left them out.
    turns = seen.unshown[seat]
    if sum(map(_unknown_cards, turns)) > unknown:
        turns = ()
    sums: Sums = {0: 1.0}
    if turns:
        belief = habits.elder_belief(seen.strategy, players, seen.past, seen.seat, seat)
        sums = _mixed((p, _added(seen.strategy, players, turns, h)) for h, p in belief.items())
    for _ in range(unknown - sum(map(_unknown_cards, turns))):
        sums = _convolved(sums, _one_card(seen.strategy))
    return sums


def _one_card(strategy: Strategy) -> Sums:
    rules = strategy.rules
    return {card: copies / len(rules.deck) for card, copies in rules.copies.items()}


def _unknown_cards(turn: Turn) -> int:
    return turn.hidden_size - len(turn.deduced)


@lru_cache(maxsize=1024)
def _added(strategy: Strategy, players: int, turns: tuple[Turn, ...], habit: str) -> Sums:
    """These turns' unknown cards together, under one habit. A new turn costs only its own step."""
    if not turns:
        return {0: 1.0}
    *earlier, turn = turns
    ways = habits.blend({habit: 1}, strategy, turn)
    last = _mixed(
        (ways.get(way, 0), sums) for way, sums in _behind(strategy, players, turn).items()
    )
    return _convolved(_added(strategy, players, tuple(earlier), habit), last)


@lru_cache(maxsize=256)
def _behind(strategy: Strategy, players: int, turn: Turn) -> Mapping[str, Sums]:
    """For each way of splitting, the weight of each sum of a hidden share's unknown cards."""
    sums: defaultdict[str, defaultdict[int, float]] = defaultdict(lambda: defaultdict(float))
    deduced = sum(turn.deduced)
    for kept, deals in hidden_shares(turn.offer, turn.known, (), turn.size, strategy.rules):
        for way, chance in habits.keep_chances(strategy, players, turn, kept).items():
            sums[way][sum(kept) - deduced] += deals * chance
    return sums


def _mixed(parts: Iterable[tuple[float, Sums]]) -> Sums:
    """Weighted parts together, as chances."""
    sums: defaultdict[int, float] = defaultdict(float)
    for share, part in parts:
        for total, weight in part.items():
            sums[total] += share * weight
    whole = sum(sums.values())
    return {total: weight / whole for total, weight in sums.items()}


def _convolved(first: Sums, second: Sums) -> Sums:
    sums: defaultdict[int, float] = defaultdict(float)
    for total, weight in first.items():
        for more, chance in second.items():
            sums[total + more] += weight * chance
    return sums


def _moments(chances: Sums) -> tuple[float, float]:
    """The mean and the variance."""
    mean = sum(total * chance for total, chance in chances.items())
    return mean, sum((total - mean) ** 2 * chance for total, chance in chances.items())


def _summary(weights: Sums) -> ScoreEstimate:
    """Of weights in ascending order of points. A lopsided range is stretched to hold the mean."""
    chances = _mixed([(1, weights)])
    running = list(zip(chances, accumulate(chances.values()), strict=True))
    low, high = (next(n for n, below in running if below >= cut) for cut in (TAIL, 1 - TAIL))
    mean = round(_moments(chances)[0], 6)
    return ScoreEstimate(min(low, floor(mean)), mean, max(high, ceil(mean)))
