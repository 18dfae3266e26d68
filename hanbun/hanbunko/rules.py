"""Hanbunko's switches, and the rules that judge a split. `table.py` has the flow of play."""

from dataclasses import dataclass
from enum import Enum
from itertools import combinations
from typing import Literal

from hanbun.core import checks
from hanbun.core.counting import without
from hanbun.core.switches import Switch
from hanbun.errors import IllegalMoveError
from hanbun.hanbunko.cards import Cards

PLAYERS = range(3, 6)
HAND_SIZE = 4
CROSSWISE = 10
ONE_MORE_LIMIT = 9

SWITCHES = (
    Switch("one_more", "H9", (True, False)),
    Switch("signal", "H10", ("uncovered", "drawn")),
    Switch("last_hand", "H11", ("lost", "scored")),
)


@dataclass(frozen=True)
class Rules:
    """The switches. They are this project's, not the designers'."""

    one_more: bool = True
    signal: Literal["uncovered", "drawn"] = "uncovered"
    last_hand: Literal["lost", "scored"] = "lost"

    def __post_init__(self) -> None:
        for switch in SWITCHES:
            checks.one_of(getattr(self, switch.name), switch.settings, switch.name, switch.rule)

    @property
    def signal_at(self) -> int:
        """H10: the end is signalled once the deck holds this many cards or fewer."""
        return CROSSWISE if self.signal == "uncovered" else CROSSWISE - 1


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


def is_guilty(kept: int, offered: int, one_more: bool) -> bool:
    """H6, H9: whether a hidden share of this sum loses a doubt."""
    return kept > offered or (one_more and kept >= ONE_MORE_LIMIT)


def safe_share(hand: Cards, one_more: bool) -> Cards:
    """The most valuable share that no doubt can hurt."""
    total = sum(hand)
    safe = (kept for kept in shares(hand) if not is_guilty(sum(kept), total - sum(kept), one_more))
    return max(safe, key=sum)


def halve(share: Cards) -> Cards:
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


def judge(kept: Cards, offer: Cards, one_more: bool) -> Verdict:
    """H6, H7: whoever was in the wrong has their share halved, and both score."""
    if is_guilty(sum(kept), sum(offer), one_more):
        left = halve(kept)
        return Verdict(kept, True, left, offer, without(kept, left))
    left = halve(offer)
    return Verdict(kept, False, kept, left, without(offer, left))
