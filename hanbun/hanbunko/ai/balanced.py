"""The balanced strategy, read from tables that `solver` computes ahead.

A state is the cards known to be in the elder's hand, and how many seats away the younger is.
A table is a zlib stream: a line of JSON, then three arrays laid out as `Layout` says.
"""

from __future__ import annotations

import json
import zlib
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from itertools import combinations_with_replacement
from pathlib import Path

from hanbun.core import checks
from hanbun.core.counting import without
from hanbun.hanbunko.cards import COPIES, Cards
from hanbun.hanbunko.rules import HAND_SIZE, PLAYERS, shares

State = tuple[Cards, int]

# The elder's chances are whole numbers out of ELDER_SCALE, and the younger's out of DOUBT_SCALE.
ELDER_SCALE = 255
DOUBT_SCALE = 1023
# Stands in for the end of the game, which the tables leave out: about twenty turns are to come.
DISCOUNT = 0.95
MOST_SPLITS = 2 ** (HAND_SIZE + 1) - 2


@cache
def multisets(size: int) -> dict[Cards, int]:
    return {cards: i for i, cards in enumerate(combinations_with_replacement(COPIES, size))}


@cache
def offers() -> dict[Cards, int]:
    """Every offer, and so every set of known cards. Its number is also its state's."""
    every = (cards for size in range(1, HAND_SIZE + 1) for cards in multisets(size))
    return {cards: number for number, cards in enumerate(every)}


@cache
def split_numbers(hand: Cards) -> dict[Cards, int]:
    return {kept: number for number, kept in enumerate(shares(hand))}


class Layout:
    """Numbers the states, each state's hands of four and of five, and the younger's decisions."""

    def __init__(self, players: int) -> None:
        skipping = (((card,), distance) for distance in range(2, players) for card in COPIES)
        every = [*((known, 1) for known in offers()), *skipping]
        self.states: dict[State, int] = {state: number for number, state in enumerate(every)}
        self._first_hand: dict[tuple[State, int], int] = {}
        self.hands = 0
        for state in every:
            for size in (HAND_SIZE, HAND_SIZE + 1):
                self._first_hand[state, size] = self.hands
                self.hands += len(multisets(size - len(state[0])))
        self.answers = len(every) * 2 * len(offers())

    def hand(self, state: State, hand: Cards) -> int:
        drawn = without(hand, state[0])
        return self._first_hand[state, len(hand)] + multisets(len(drawn))[drawn]

    def answer(self, state: State, one_more: bool, offer: Cards) -> int:
        return (self.states[state] * 2 + one_more) * len(offers()) + offers()[offer]


@dataclass(frozen=True)
class Outcome:
    """One way for a turn to go, averaged over all states."""

    one_more: bool
    offered: int
    result: str  # "accepted", "guilty" or "innocent"
    chance: float
    # The means of the elder's points, and of the offer as the younger takes or scores it.
    elder: float
    younger: float


@dataclass(frozen=True, eq=False)
class Strategy:
    layout: Layout
    # By state: each seat's lead to come, counted from the elder; and the elder's points this turn.
    values: list[list[float]]
    turn_points: list[float]
    outcomes: list[Outcome]
    figures: dict[str, float]
    # "cheats" and "doubts" by the offer's sum, and "calls" by the most that is safe to keep.
    curves: dict[str, dict[int, float]]
    calls: bytes
    splits: bytes
    doubts: bytes

    def one_more(self, state: State, hand: Cards) -> int:
        return self.calls[self.layout.hand(state, hand)]

    def keep(self, state: State, hand: Cards, kept: Cards) -> int:
        index: int = self.layout.hand(state, hand) * MOST_SPLITS + split_numbers(hand)[kept]
        return self.splits[index]

    def play(self, state: State, hand: Cards, kept: Cards) -> Fraction:
        """The chance of this hand's call and then this split."""
        if not (split := self.keep(state, hand, kept)):
            return Fraction()
        if len(hand) == HAND_SIZE:
            return Fraction(split * (ELDER_SCALE - self.one_more(state, hand)), ELDER_SCALE**2)
        # Any of the cards that weren't known may have been the fifth.
        drawn = without(hand, state[0])
        calls = sum(self.one_more(state, without(hand, [card])) for card in drawn)
        return Fraction(split * calls, len(drawn) * ELDER_SCALE**2)

    def doubt(self, state: State, one_more: bool, offer: Cards) -> float:
        index = self.layout.answer(state, one_more, offer)
        return (self.doubts[index] << 8 | self.doubts[self.layout.answers + index]) / DOUBT_SCALE


def path(players: int, one_more: bool) -> Path:
    name = f"{players}-players-{'with' if one_more else 'without'}-one-more.bin"
    return Path(__file__).with_name("strategies") / name


@cache
def strategy(players: int, one_more: bool) -> Strategy:
    checks.number_in(players, PLAYERS, "players", "H1")
    header, _, data = zlib.decompress(path(players, one_more).read_bytes()).partition(b"\n")
    facts, layout = json.loads(header), Layout(players)
    splits_end = layout.hands * (1 + MOST_SPLITS)
    return Strategy(
        layout,
        facts["values"],
        facts["turn_points"],
        [Outcome(*outcome) for outcome in facts["outcomes"]],
        facts["figures"],
        {name: dict(curve) for name, curve in facts["curves"].items()},
        data[: layout.hands],
        data[layout.hands : splits_end],
        data[splits_end:],
    )
