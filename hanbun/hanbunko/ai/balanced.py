"""The balanced strategy, read from tables that `solver` computes ahead.

A state is the cards known to be in the elder's hand, and how many seats away the younger is.
A table is a zlib stream: a line of JSON, then three arrays laid out as `Layout` says. Those for
the usual numbers are shipped, and those that `solve` makes for a variant are kept in the cache.
"""

from __future__ import annotations

import json
import zlib
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache, lru_cache
from hashlib import sha256
from itertools import combinations_with_replacement
from pathlib import Path

from hanbun.core import checks, shipped
from hanbun.core.cache import cache_folder
from hanbun.core.counting import without
from hanbun.core.switches import write_switches
from hanbun.errors import UnsolvedError
from hanbun.hanbunko.cards import Cards
from hanbun.hanbunko.rules import PLAYERS, SWITCHES, USUAL, Rules, shares
from hanbun.hanbunko.table import Turn

State = tuple[Cards, int]

# The elder's chances are whole numbers out of ELDER_SCALE, and the younger's out of DOUBT_SCALE.
ELDER_SCALE = 255
DOUBT_SCALE = 1023
# Stands in for the end of the game, which the tables leave out: about twenty turns are to come.
DISCOUNT = 0.95
# Part of a variant's file name. Raise it when the layout, the model or a rule changes.
EDITION = 1
SHIPPED = Path(__file__).with_name("strategies")
# On a published site, this names the variant's tables that were shipped beside the usual ones.
VARIANTS = SHIPPED / "variants.txt"


def state_of(turn: Turn, players: int) -> State:
    """Carried cards are offered to the left, so the tables have them at no other distance."""
    distance = 1 if len(turn.known) > 1 else (turn.younger - turn.elder) % players
    return turn.known, distance


def is_full(turn: Turn, rules: Rules) -> bool:
    """A short hand (H13) isn't, and the tables leave it out."""
    return turn.size == rules.hand_size + turn.one_more


def in_tables(turn: Turn, rules: Rules) -> bool:
    """The odds page also takes hands of which no card, or every card, is known."""
    return is_full(turn, rules) and 0 < len(turn.known) <= rules.hand_size


@cache
def multisets(values: Cards, size: int) -> dict[Cards, int]:
    return {cards: i for i, cards in enumerate(combinations_with_replacement(values, size))}


def offers(rules: Rules) -> dict[Cards, int]:
    """Every offer, and so every set of known cards. Its number is also its state's."""
    values, sizes = tuple(rules.copies), range(1, rules.hand_size + 1)
    every = (cards for size in sizes for cards in multisets(values, size))
    return {cards: number for number, cards in enumerate(every)}


@cache
def split_numbers(hand: Cards) -> dict[Cards, int]:
    return {kept: number for number, kept in enumerate(shares(hand))}


class Layout:
    """Numbers the states, each state's hands without and with One More, and the answers."""

    def __init__(self, players: int, rules: Rules) -> None:
        self._values, self.offers = tuple(rules.copies), offers(rules)
        self.most_splits: int = 2 ** (rules.hand_size + 1) - 2
        skipping = (((card,), distance) for distance in range(2, players) for card in rules.copies)
        every = [*((known, 1) for known in self.offers), *skipping]
        self.states: dict[State, int] = {state: number for number, state in enumerate(every)}
        self._first_hand: dict[tuple[State, int], int] = {}
        self.hands = 0
        for state in every:
            for size in (rules.hand_size, rules.hand_size + 1):
                self._first_hand[state, size] = self.hands
                self.hands += len(multisets(self._values, size - len(state[0])))
        self.answers = len(every) * 2 * len(self.offers)

    def hand(self, state: State, hand: Cards) -> int:
        drawn = without(hand, state[0])
        return self._first_hand[state, len(hand)] + multisets(self._values, len(drawn))[drawn]

    def answer(self, state: State, one_more: bool, offer: Cards) -> int:
        return (self.states[state] * 2 + one_more) * len(self.offers) + self.offers[offer]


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
    rules: Rules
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
        first = self.layout.hand(state, hand) * self.layout.most_splits
        return self.splits[first + split_numbers(hand)[kept]]

    def play(self, state: State, hand: Cards, kept: Cards) -> Fraction:
        """The chance of this hand's call and then this split."""
        if not (split := self.keep(state, hand, kept)):
            return Fraction()
        if len(hand) == self.rules.hand_size:
            return Fraction(split * (ELDER_SCALE - self.one_more(state, hand)), ELDER_SCALE**2)
        # Any of the cards that weren't known may have been the last.
        drawn = without(hand, state[0])
        calls = sum(self.one_more(state, without(hand, [card])) for card in drawn)
        return Fraction(split * calls, len(drawn) * ELDER_SCALE**2)

    def doubt(self, state: State, one_more: bool, offer: Cards) -> float:
        index = self.layout.answer(state, one_more, offer)
        return (self.doubts[index] << 8 | self.doubts[self.layout.answers + index]) / DOUBT_SCALE


@lru_cache(maxsize=64)
def as_solved(rules: Rules) -> Rules:
    """Without the settings that make no difference to the tables, which know no end."""
    limit = rules.one_more_limit if rules.one_more else USUAL.one_more_limit
    return replace(rules, signal=USUAL.signal, last_hand=USUAL.last_hand, one_more_limit=limit)


@lru_cache(maxsize=64)
def has_usual_numbers(rules: Rules) -> bool:
    return replace(as_solved(rules), one_more=USUAL.one_more) == USUAL


@lru_cache(maxsize=64)
def file_name(players: int, rules: Rules) -> str:
    name = f"{players}-players-{'with' if rules.one_more else 'without'}-one-more"
    if not has_usual_numbers(rules):
        variant = f"{EDITION} {write_switches(as_solved(rules), SWITCHES)}"
        name += f"-{sha256(variant.encode()).hexdigest()[:16]}"
    return f"{name}.bin"


@lru_cache(maxsize=64)
def _is_shipped(players: int, rules: Rules) -> bool:
    listed = VARIANTS.read_text(encoding="utf-8").split() if VARIANTS.exists() else ()
    return has_usual_numbers(rules) or file_name(players, rules) in listed


def path(players: int, rules: Rules) -> Path:
    folder = SHIPPED if _is_shipped(players, rules) else cache_folder() / "strategies"
    return folder / file_name(players, rules)


def is_solved(players: int, rules: Rules) -> bool:
    return _is_shipped(players, rules) or path(players, rules).exists()


def carried(rules: Rules) -> dict[str, bytes]:
    """The files that ship a variant's tables, by their paths from above the package."""
    kept = (path(players, rules) for players in PLAYERS if not _is_shipped(players, rules))
    files = {file.name: file.read_bytes() for file in kept if file.exists()}
    files |= {VARIANTS.name: "\n".join(files).encode()} if files else {}
    folder = "/".join([*__name__.split(".")[:-1], SHIPPED.name])
    return {f"{folder}/{name}": content for name, content in files.items()}


def strategy(players: int, rules: Rules) -> Strategy:
    """Raises `UnsolvedError` for a variant that has no table."""
    return _strategy(players, as_solved(rules))


def _unsolved(players: int) -> UnsolvedError:
    error = UnsolvedError("unsolved", players=players)
    error.add_note(f"hanbunko.solve(rules, players={players}) solves them, and keeps the result.")
    return error


@lru_cache(maxsize=16)
def _strategy(players: int, rules: Rules) -> Strategy:
    checks.number_in(players, PLAYERS, "players", "H1")
    if not is_solved(players, rules):
        raise _unsolved(players)
    try:
        packed = shipped.read_bytes(path(players, rules))
        header, _, data = zlib.decompress(packed).partition(b"\n")
    except zlib.error as error:  # so that `solve` replaces a damaged file
        raise _unsolved(players) from error
    facts, layout = json.loads(header), Layout(players, rules)
    splits_end = layout.hands * (1 + layout.most_splits)
    return Strategy(
        rules,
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
