"""An auction as a reader sets it out in the bid tool, and the position that it stands for."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

from hanbun.core import checks
from hanbun.kemono.card_set import CardSet
from hanbun.kemono.cards import BUNS, NUMBERS, read_value
from hanbun.kemono.odds import EAGERNESS
from hanbun.kemono.rules import TIES, Rules
from hanbun.kemono.situations import sketched
from hanbun.kemono.spec import SPEC
from hanbun.kemono.view import View
from hanbun.widgets.panels.tool import Entered
from hanbun.widgets.parts import switches

FULL_HAND = tuple(map(str, BUNS))
STATUSES = ("waiting", "bid", "out")


@dataclass(frozen=True)
class Rival:
    hand: tuple[str, ...] = FULL_HAND
    status: str = "waiting"
    purse: tuple[int, ...] = ()


@dataclass(frozen=True)
class Auction(Entered):
    hand: tuple[str, ...] = FULL_HAND
    rivals: tuple[Rival, ...] = (Rival(status="bid"), Rival(status="bid"))
    minimum: int = 3
    # The lot in points, and its coins if they are known.
    lot: int = 6
    coins: tuple[int, ...] = ()
    round: int = 1
    purse: tuple[int, ...] = ()
    market: tuple[str, ...] = ()
    ties: str = "next"
    # These two are for the exact odds alone.
    habit: str = "sensible"
    eagerness: int = int(100 * EAGERNESS)


def hand_given(given: object, name: str) -> tuple[str, ...]:
    return tuple(map(str, sorted(map(read_value, checks.items_of(given, name)))))


def coins_given(given: object, name: str) -> tuple[int, ...]:
    points = (checks.number_in(c, NUMBERS, "coin-worth") for c in checks.items_of(given, name))
    return tuple(sorted(points))


def lot_of(state: Auction, cards: CardSet) -> tuple[int, ...]:
    """Its coins. For a lot that was given in points: ordinary coins that come to as much."""
    if state.coins or not state.lot:
        return state.coins
    for red in sorted(cards.reds, key=lambda red: (red.minimum != state.minimum, -red.coins)):
        coins: list[int] = []
        for left in range(min(red.coins, len(cards.coins)), 0, -1):
            share, unused = (state.lot - sum(coins)) / left, cards.coins_besides(coins)
            coins.append(min((abs(each.points - share), each.points) for each in unused)[1])
        if sum(coins) == state.lot:
            return tuple(sorted(coins))
    return (state.lot,)


def usual_rules() -> Rules:
    rules = switches.rules_of(SPEC, switches.defaults(SPEC))
    assert isinstance(rules, Rules)
    return rules


def clockwise(state: Auction) -> list[int]:
    """The rivals' numbers. K4: those yet to act sit next."""
    return sorted(range(len(state.rivals)), key=lambda n: state.rivals[n].status != "waiting")


@lru_cache(maxsize=4)
def position(state: Auction, cards: CardSet, rules: Rules) -> View:
    rivals = [state.rivals[number] for number in clockwise(state)]
    acted = [rival for rival in rivals if rival.status != "waiting"]
    return sketched(
        cards,
        replace(rules, ties=checks.one_of(state.ties, TIES, "ties")),
        minimum=state.minimum,
        lot=lot_of(state, cards),
        hands=[state.hand, *(rival.hand for rival in rivals)],
        acted=["bid" if rival.status == "bid" and rival.hand else "pass" for rival in acted],
        purses=[state.purse, *(rival.purse for rival in rivals)],
        market=state.market,
        round=state.round,
    )


def setter(state: Auction, field: str) -> Callable[[Any], Auction]:
    return lambda value: replace(state, **{field: value})
