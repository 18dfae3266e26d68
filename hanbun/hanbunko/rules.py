"""Hanbunko's switches, and the rules that judge a split. `table.py` has the flow of play."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum
from functools import partial
from itertools import combinations
from typing import Literal

from hanbun.core import checks
from hanbun.core.counting import without
from hanbun.core.notation import number_in
from hanbun.core.switches import Switch
from hanbun.errors import IllegalMoveError
from hanbun.hanbunko.cards import COPIES, Cards, Copies

PLAYERS = range(3, 6)
CROSSWISE = 10
HAND_SIZES = range(3, 6)
ONE_MORE_LIMITS = range(1, 100)

_ONE_MORE = Switch("one_more", "H9", (True, False))
_SIGNAL = Switch("signal", "H10", ("uncovered", "drawn"))
_LAST_HAND = Switch("last_hand", "H11", ("lost", "scored"))


@dataclass(frozen=True, init=False)
class Rules:
    """The switches and the numbers. The defaults are the game as it is sold.

    Args:
        one_more: Whether One More may be called (H9).
        signal: Whether the end is signalled when a crosswise card is "uncovered" or "drawn" (H10).
        last_hand: Whether a last seat that draws the signal has its carried cards "lost" or
            "scored" (H11).
        one_more_limit: The sum from which a share is guilty after One More, from 1 to 99 (H9).
        hand_size: The cards in a hand before One More, from 3 to 5 (H2, H3).
        copies: The whole deck, as the copies of each value: 20 to 200 cards, of at most 12 values
            from 0 to 99 (H1).

    Raises:
        SetupError: A setting is outside those limits, or the deck holds no points.
    """

    one_more: bool
    signal: Literal["uncovered", "drawn"]
    last_hand: Literal["lost", "scored"]
    one_more_limit: int
    hand_size: int
    copies: Copies

    def __init__(
        self,
        one_more: bool = True,
        signal: Literal["uncovered", "drawn"] = "uncovered",
        last_hand: Literal["lost", "scored"] = "lost",
        one_more_limit: int = 9,
        hand_size: int = 4,
        copies: Mapping[int, int] = COPIES,
    ) -> None:
        chosen = {_ONE_MORE: one_more, _SIGNAL: signal, _LAST_HAND: last_hand}
        vars(self).update(
            {
                s.name: checks.one_of(given, s.settings, s.name, s.rule)
                for s, given in chosen.items()
            },
            one_more_limit=checks.number_in(
                one_more_limit, ONE_MORE_LIMITS, "one_more_limit", "H9"
            ),
            hand_size=checks.number_in(hand_size, HAND_SIZES, "hand_size", "H2"),
            copies=copies if isinstance(copies, Copies) else Copies(copies),
        )

    @property
    def deck(self) -> Cards:
        """Every card, ascending."""
        return self.copies.deck

    @property
    def signal_at(self) -> int:
        """H10: the end is signalled once the deck holds this many cards or fewer."""
        return CROSSWISE if self.signal == "uncovered" else CROSSWISE - 1

    def is_guilty(self, kept: int, offered: int, one_more: bool) -> bool:
        """H6, H9: whether a hidden share of this sum loses a doubt."""
        return kept > offered or (one_more and kept >= self.one_more_limit)

    def safe_share(self, hand: Cards, one_more: bool) -> Cards:
        """The most valuable share that no doubt can hurt: none, if every card reaches the limit."""
        total = sum(hand)
        safe = (k for k in shares(hand) if not self.is_guilty(sum(k), total - sum(k), one_more))
        return max(safe, key=sum, default=())

    def judge(self, kept: Cards, offer: Cards, one_more: bool) -> Verdict:
        """H6, H7: whoever was in the wrong has their share halved, and both score."""
        if self.is_guilty(sum(kept), sum(offer), one_more):
            left = lighter_heap(kept)
            return Verdict(kept, True, left, offer, without(kept, left))
        left = lighter_heap(offer)
        return Verdict(kept, False, kept, left, without(offer, left))


USUAL = Rules()


def rules_given(rules: object) -> Rules:
    """A caller's `rules=`."""
    return checks.instance_or_default(rules, Rules, USUAL, "rules")


def _number(name: str, rule: str, allowed: range, reach: int) -> Switch:
    """Pages offer the numbers within `reach` of the usual one."""
    usual = getattr(USUAL, name)
    others = (n for n in allowed if 0 < abs(n - usual) <= reach)
    read = partial(number_in, allowed=allowed, what=name, rule=rule)
    return Switch(name, rule, (usual, *others), read, always_recorded=False)


SWITCHES = (
    _ONE_MORE,
    _SIGNAL,
    _LAST_HAND,
    _number("one_more_limit", "H9", ONE_MORE_LIMITS, reach=2),
    _number("hand_size", "H2", HAND_SIZES, reach=1),
    Switch("copies", "H1", (USUAL.copies,), Copies.from_text, always_recorded=False),
)


class Ending(Enum):
    """Why a game ended. The value is the rule."""

    LAST_SEAT_DREW = "H11"
    LAST_SEAT_ANSWERED = "H12"
    DECK_RAN_OUT = "H13"


def next_younger(players: int, elder: int, last_asked: int) -> int:
    """H4, H7: the offer goes to the seat after the one that last answered, never to the elder."""
    younger = (last_asked + 1) % players
    return (younger + 1) % players if younger == elder else younger


def physical_shares(hand: Cards) -> list[Cards]:
    """H4: the elder's share in every way to divide the cards, counting look-alikes apart."""
    return [kept for count in range(1, len(hand)) for kept in combinations(hand, count)]


def shares(hand: Cards) -> list[Cards]:
    """H4: each distinct share that the elder could keep from an ascending hand."""
    return list(dict.fromkeys(physical_shares(hand)))


def check_share_size(share: Cards, hand_size: int) -> None:
    """H4: neither share is empty."""
    if not 0 < len(share) < hand_size:
        raise IllegalMoveError("empty-share", "H4")


def lighter_heap(share: Cards) -> Cards:
    """H8: the heap that stays. Of equal heaps, the one with fewest, then lowest, cards."""
    lighter = (heap for heap in physical_shares(share) if 2 * sum(heap) <= sum(share))
    return max(lighter, key=sum, default=())


@dataclass(frozen=True)
class Verdict:
    """What a doubt finds, and the cards that each side scores."""

    kept: Cards
    guilty: bool
    to_elder: Cards
    to_younger: Cards
    discarded: Cards
