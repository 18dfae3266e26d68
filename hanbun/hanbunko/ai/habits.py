"""Models of how a rival splits and doubts, and how well each fits what this game has shown."""

from collections.abc import Callable, Collection, Iterable
from functools import lru_cache

from hanbun.core.beliefs import Belief, learn
from hanbun.core.counting import without
from hanbun.hanbunko.ai.balanced import State, Strategy
from hanbun.hanbunko.cards import Cards, ascending
from hanbun.hanbunko.odds import Cheater, chance_to_keep
from hanbun.hanbunko.rules import HAND_SIZE, is_guilty
from hanbun.hanbunko.table import Turn

BALANCED = "balanced"
# Every habit slips now and then, so that no offer or answer is impossible.
SLIP = 0.02
# The prior chance of playing the balanced strategy.
TRUST = 0.5
# How often elders with another habit are taken to call One More.
CALLS = 0.3

_ELDERS = {"random": None, "honest": Cheater(0), "sly": Cheater(0.5), "greedy": Cheater(1)}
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


def state_of(turn: Turn, players: int) -> State:
    """Carried cards are offered to the left, so the tables have them at no other distance."""
    distance = 1 if len(turn.known) > 1 else (turn.younger - turn.elder) % players
    return turn.known, distance


def is_solved(turn: Turn) -> bool:
    """A short hand (H13) isn't."""
    return turn.size == HAND_SIZE + turn.one_more


@lru_cache(maxsize=50_000)
def _simple_keep(habit: str, kept: Cards, hand: Cards, one_more: bool) -> float:
    return float(chance_to_keep(kept, hand, one_more, _ELDERS[habit] or "random"))


def keep_chance(belief: Belief, strategy: Strategy, players: int, turn: Turn, kept: Cards) -> float:
    """The chance that an elder with this turn's hand calls and splits as it did."""
    hand = ascending(kept + turn.offer)
    simple = CALLS if turn.one_more else 1 - CALLS
    total = SLIP * simple * _simple_keep("random", kept, hand, turn.one_more)
    for habit, weight in belief.items():
        if habit == BALANCED and is_solved(turn):
            chance = float(strategy.play(state_of(turn, players), hand, kept))
        else:
            style = "sly" if habit == BALANCED else habit
            chance = simple * _simple_keep(style, kept, hand, turn.one_more)
        total += (1 - SLIP) * weight * chance
    return total


def doubt_chance(
    belief: Belief, balanced: float, known: Cards, offer: Cards, one_more: bool
) -> float:
    proof = is_guilty(sum(without(known, offer)), sum(offer), one_more)
    return sum(
        weight * (balanced if habit == BALANCED else _DOUBTERS[habit](sum(offer), proof))
        for habit, weight in belief.items()
    )


def _prior(habits: Collection[str]) -> Belief:
    return {BALANCED: TRUST} | dict.fromkeys(habits, (1 - TRUST) / len(habits))


def elder_belief(
    strategy: Strategy, players: int, past: Iterable[Turn], me: int, seat: int
) -> Belief:
    def fit(turn: Turn, habit: str) -> float:
        if turn.verdict:
            return keep_chance({habit: 1}, strategy, players, turn, turn.verdict.kept)
        calls = (
            strategy.figures["calls"]
            if habit == BALANCED
            else CALLS * bool(strategy.figures["calls"])
        )
        return calls if turn.one_more else 1 - calls

    seen = [(t.elder, {h: fit(t, h) for h in (BALANCED, *_ELDERS)}) for t in past if t.elder != me]
    return learn(_prior(_ELDERS), seat, seen)


def younger_belief(
    strategy: Strategy, players: int, past: Iterable[Turn], me: int, seat: int
) -> Belief:
    def fit(turn: Turn, habit: str) -> float:
        balanced = strategy.doubt(state_of(turn, players), turn.one_more, turn.offer)
        doubts = doubt_chance({habit: 1}, balanced, turn.known, turn.offer, turn.one_more)
        return SLIP + (1 - 2 * SLIP) * (doubts if turn.verdict else 1 - doubts)

    answered = (turn for turn in past if turn.younger != me and is_solved(turn))
    seen = [(t.younger, {h: fit(t, h) for h in (BALANCED, *_DOUBTERS)}) for t in answered]
    return learn(_prior(_DOUBTERS), seat, seen)
