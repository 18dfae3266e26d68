"""Models of how a rival bids, and how well each fits what this game has shown."""

from collections.abc import Callable, Sequence
from functools import lru_cache

from hanbun.core.beliefs import Belief, learn
from hanbun.core.counting import without
from hanbun.kemono.ai.bid_codes import NO_BID, Hand, code, codes, useful
from hanbun.kemono.cards import worth
from hanbun.kemono.table import Action, Round, Table

# A lot's richness is its worth in steps, with this many to a typical lot.
STEPS = 4
RICHEST = 3 * STEPS
# Every habit slips now and then, so that no bid is impossible.
SLIP = 0.08


def richness(points: int, typical: float) -> int:
    return min(round(STEPS * points / typical), RICHEST)


def _graded(cards: Hand, height: float, spread: float) -> Sequence[int]:
    """The cards around a height, from 0 for the lowest card to 1 for the highest."""
    places = (height * len(cards) + spread * step / 2 for step in range(-2, 3))
    return [cards[min(max(int(place), 0), len(cards) - 1)] for place in places]


SHREWD, RANDOM = "shrewd", "random"
# From the cards that meet the minimum, and the lot as a share of a typical one, to likely bids.
_HABITS: dict[str, Callable[[Hand, float], Sequence[int]]] = {
    SHREWD: lambda cards, lot: [*_graded(cards, lot / 1.5, 1.2), *[NO_BID] * 3 * (lot < 0.6)],
    "patient": lambda cards, lot: [*_graded(cards, lot / 1.5, 1.2), *[NO_BID] * 3],
    "graded": lambda cards, lot: _graded(cards, lot / 2 + 0.5 / len(cards), 0.5),
    "sensible": lambda cards, lot: cards,
    "highest": lambda cards, lot: cards[-1:],
    "lowest": lambda cards, lot: cards[:1],
    "middling": lambda cards, lot: _graded(cards, 0.5, 0.4),
    "choosy": lambda cards, lot: cards[-1:] if lot >= 1 else [NO_BID],
    "all or little": lambda cards, lot: cards[-1:] if lot >= 1 else cards[:1],
    "idle": lambda cards, lot: [NO_BID],
}
# In later rounds, a seat with one of these watches the others, saves its cards and shops ahead.
PLANNING = (SHREWD, "patient", "sensible")
# The habits that a rival who keeps to one of them can be foretold by.
PLAIN = tuple(habit for habit in _HABITS if habit not in PLANNING)
PRIOR: Belief = dict.fromkeys([*_HABITS, RANDOM], 0.04) | {
    SHREWD: 0.3,
    "patient": 0.2,
    "graded": 0.12,
    "sensible": 0.12,
    "idle": 0.02,
}


@lru_cache(maxsize=30_000)
def options(habit: str, hand: Hand, minimum: int, rich: int) -> Hand:
    """What a rival might do, each as likely as the next."""
    if habit == RANDOM:
        return (*hand, NO_BID, NO_BID)
    cards = useful(hand, minimum)
    return tuple(_HABITS[habit](cards, rich / STEPS)) if cards else (NO_BID,)


def beliefs(table: Table, me: int, typical: float) -> list[Belief]:
    """For each seat, its habit as far as the auctions so far tell."""
    hands, evidence = [codes(hand) for hand in table.hands], []
    for round_ in (table.round, *reversed(table.past)):
        for purchase in round_.purchases:
            hands[purchase.seat] = without(hands[purchase.seat], [code(purchase.card.value)])
        lot = round_.minimum, richness(worth(round_.lot), typical)
        for seat, bid in enumerate(map(code, round_.bids)):
            hands[seat] = hand = tuple(sorted(without((*hands[seat], bid), [NO_BID])))
            likely = {habit: options(habit, hand, *lot) for habit in PRIOR}
            fit = {h: (1 - SLIP) * bids.count(bid) / len(bids) for h, bids in likely.items()}
            if seat != me:
                evidence.append((seat, {h: f + SLIP / (len(hand) + 1) for h, f in fit.items()}))
    return [learn(PRIOR, seat, evidence[::-1]) for seat in range(table.players)]


def shopping(past: Sequence[Round], seat: int) -> float:
    """How often a seat buys when it doesn't bid, starting from one time in three."""
    actions = [round_.actions[seat] for round_ in past]
    return (actions.count(Action.BUY) + 0.5) / (len(actions) - actions.count(Action.BID) + 1.5)
