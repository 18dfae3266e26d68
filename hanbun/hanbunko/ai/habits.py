"""Models of how a rival splits and doubts, and how well each fits what this game has shown."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache

from hanbun.core.beliefs import Belief, learn
from hanbun.core.counting import without
from hanbun.hanbunko.ai.balanced import Strategy, in_tables, is_full, state_of
from hanbun.hanbunko.ai.splitting import MIXES, thumb_chance, ways_to_keep
from hanbun.hanbunko.cards import Cards, ascending
from hanbun.hanbunko.odds import hidden_shares
from hanbun.hanbunko.rules import Rules
from hanbun.hanbunko.table import Turn

BALANCED = "balanced"
# Every habit slips now and then, so that no offer or answer is impossible.
SLIP = 0.02
# The chance that an elder has just changed their ways, as one who is caught may.
CHANGE = 0.06
# The prior chance that a younger doubts as the balanced strategy does.
TRUST = 0.5
# How often an elder who slips is taken to call One More.
CALLS = 0.3

# An elder who doesn't play the balanced strategy has one mix of splits, and one rate of calling
# One More. The priors were chosen on the styles that `benchmarks/calibration.py` lists as tuned.
_MIX_PRIORS = {
    "random": 0.08,
    "honest": 0.27,
    "sly": 0.045,
    "greedy": 0.055,
    "best-two": 0.075,
    "shaves": 0.095,
    "shaves-at-times": 0.05,
    "in-need": 0.03,
}
_RATE_PRIORS = {0.03: 0.4, 0.2: 0.35, 0.8: 0.25}
_PLAIN = {f"{mix} {rate}": (mix, rate) for mix in _MIX_PRIORS for rate in _RATE_PRIORS}
_ELDERS = {"wary": ("wary", 0.9), "thumb": ("thumb", 0.8), **_PLAIN}
ELDER_PRIOR: Belief = {BALANCED: 0.1, "wary": 0.17, "thumb": 0.03} | {
    habit: _MIX_PRIORS[mix] * _RATE_PRIORS[rate] for habit, (mix, rate) in _PLAIN.items()
}
# From the offer's sum, and whether the known cards prove guilt, to the chance of a doubt.
_DOUBTERS: dict[str, Callable[[int, bool], float]] = {
    "never": lambda offer, proof: 0,
    "always": lambda offer, proof: 1,
    "random": lambda offer, proof: 0.5,
    "with proof": lambda offer, proof: proof,
    "sometimes": lambda offer, proof: proof or 0.25,
    "often": lambda offer, proof: proof or 0.6,
    "tiny offers": lambda offer, proof: proof or offer < 5,
    "small offers": lambda offer, proof: proof or offer < 8,
}
_YOUNGER_PRIOR: Belief = {BALANCED: TRUST} | dict.fromkeys(_DOUBTERS, (1 - TRUST) / len(_DOUBTERS))

# A number for each way of splitting, the balanced strategy included.
ByWay = Mapping[str, float]


def _called(rate: float, turn: Turn) -> float:
    return rate if turn.one_more else 1 - rate


def blend(belief: Belief, strategy: Strategy, turn: Turn) -> ByWay:
    """The weight of each way of splitting, once the elder has called or not as on this turn."""
    weights = defaultdict(float, random=SLIP * _called(CALLS, turn))
    for habit, weight in belief.items():
        if habit == BALANCED and in_tables(turn, strategy.rules):
            weights[BALANCED] += (1 - SLIP) * weight  # the tables hold its calls
            continue
        mix, rate = _ELDERS.get(habit, ("sly", CALLS))
        if habit != BALANCED and not strategy.rules.one_more:
            rate = 0
        for way, part in MIXES[mix].items():
            called = 1 if way == BALANCED else _called(rate, turn)
            weights[way] += (1 - SLIP) * weight * part * called
    return weights


def blended(weights: ByWay, values: ByWay) -> float:
    return sum(weights.get(way, 0) * value for way, value in values.items())


def keep_chances(strategy: Strategy, players: int, turn: Turn, kept: Cards) -> ByWay:
    """Each way's chance to split as on this turn, if `kept` is the hidden share."""
    hand = ascending(kept + turn.offer)
    by_thumb = thumb_chance(hand, turn.known, kept, turn.one_more, strategy.rules)
    plain = {**ways_to_keep(hand, kept, turn.one_more, strategy.rules), "thumb": by_thumb}
    if not in_tables(turn, strategy.rules):
        return plain
    return {**plain, BALANCED: float(strategy.play(state_of(turn, players), hand, kept))}


def keep_chance(belief: Belief, strategy: Strategy, players: int, turn: Turn, kept: Cards) -> float:
    """The chance that an elder with this turn's hand calls and splits as it did."""
    return blended(blend(belief, strategy, turn), keep_chances(strategy, players, turn, kept))


@dataclass(frozen=True)
class Evidence:
    """What an offer says while its hidden share stays hidden, from a full deck."""

    chance: ByWay
    # By card: that chance, times the mean number of unknown copies in the share.
    copies: Mapping[int, ByWay]


@lru_cache(maxsize=2000)
def evidence(strategy: Strategy, players: int, turn: Turn) -> Evidence:
    shares = hidden_shares(turn.offer, turn.known, (), turn.size, strategy.rules)
    total, deduced = sum(deals for _, deals in shares), turn.deduced
    chance: defaultdict[str, float] = defaultdict(float)
    copies: defaultdict[int, defaultdict[str, float]] = defaultdict(lambda: defaultdict(float))
    for kept, deals in shares:
        unknown = without(kept, deduced)
        for way, keeps in keep_chances(strategy, players, turn, kept).items():
            chance[way] += keeps * deals / total
            for card in unknown:
                copies[card][way] += keeps * deals / total
    return Evidence(chance, copies)


def doubt_chance(
    belief: Belief, balanced: float, known: Cards, offer: Cards, one_more: bool, rules: Rules
) -> float:
    proof = rules.is_guilty(sum(without(known, offer)), sum(offer), one_more)
    return sum(
        weight * (balanced if habit == BALANCED else _DOUBTERS[habit](sum(offer), proof))
        for habit, weight in belief.items()
    )


@lru_cache(maxsize=2000)
def _elder_fits(strategy: Strategy, players: int, turn: Turn) -> dict[str, float]:
    """Each habit's chance of all that was seen of a past turn."""
    if turn.verdict:
        chances = keep_chances(strategy, players, turn, turn.verdict.kept)
    else:
        chances = evidence(strategy, players, turn).chance
    return {h: blended(blend({h: 1}, strategy, turn), chances) for h in ELDER_PRIOR}


def elder_belief(
    strategy: Strategy, players: int, past: Iterable[Turn], me: int, seat: int
) -> Belief:
    seen = [(t.elder, _elder_fits(strategy, players, t)) for t in past if t.elder != me]
    learnt = learn(ELDER_PRIOR, seat, seen)
    return {h: (1 - CHANGE) * learnt.get(h, 0) + CHANGE * p for h, p in ELDER_PRIOR.items()}


def by_mix(belief: Belief) -> Belief:
    """A belief about an elder, whatever the rate of calls."""
    mixes: defaultdict[str, float] = defaultdict(float)
    for habit, weight in belief.items():
        mixes[habit if habit == BALANCED else _ELDERS[habit][0]] += weight
    return mixes


def younger_belief(
    strategy: Strategy, players: int, past: Iterable[Turn], me: int, seat: int
) -> Belief:
    def fit(turn: Turn, habit: str) -> float:
        balanced = strategy.doubt(state_of(turn, players), turn.one_more, turn.offer)
        doubts = doubt_chance(
            {habit: 1}, balanced, turn.known, turn.offer, turn.one_more, strategy.rules
        )
        return SLIP + (1 - 2 * SLIP) * (doubts if turn.verdict else 1 - doubts)

    answered = (turn for turn in past if turn.younger != me and is_full(turn, strategy.rules))
    seen = [(t.younger, {h: fit(t, h) for h in (BALANCED, *_DOUBTERS)}) for t in answered]
    return learn(_YOUNGER_PRIOR, seat, seen)
