"""Models of how a rival bids, and how well each fits what this game has shown."""

from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache

from hanbun.core.beliefs import MEMORY, Belief, learn
from hanbun.core.counting import without
from hanbun.kemono.ai.bid_codes import NO_BID, Hand, code, codes, useful
from hanbun.kemono.ai.options import Option
from hanbun.kemono.ai.piles import lots_to_come, typical_lot
from hanbun.kemono.cards import worth
from hanbun.kemono.moves import Bid
from hanbun.kemono.table import Action, Round, Table
from hanbun.kemono.view import View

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
# A rival who bids like one of these is taken to think, and so to play as well as can be.
PLANNING = (SHREWD, "patient", "sensible")
PRIOR: Belief = dict.fromkeys([*_HABITS, RANDOM], 0.04) | {
    SHREWD: 0.3,
    "patient": 0.2,
    "graded": 0.12,
    "sensible": 0.12,
    "idle": 0.02,
}


@lru_cache(maxsize=30_000)
def likely_bids(habit: str, hand: Hand, minimum: int, rich: int) -> Hand:
    """What a rival might do, each as likely as the next."""
    if habit == RANDOM:
        return (*hand, NO_BID, NO_BID)
    cards = useful(hand, minimum)
    return tuple(_HABITS[habit](cards, rich / STEPS)) if cards else (NO_BID,)


def beliefs(table: Table, me: int, typical: float) -> list[Belief]:
    """For each seat, its habit as far as the auctions so far tell."""
    hands, evidence = [codes(hand) for hand in table.hands], []
    for round_ in (table.round, *reversed(table.past[-MEMORY:])):
        for purchase in round_.purchases:
            hands[purchase.seat] = without(hands[purchase.seat], [code(purchase.card.value)])
        lot = round_.minimum, richness(worth(round_.lot), typical)
        for seat, bid in enumerate(map(code, round_.bids)):
            hands[seat] = hand = tuple(sorted(without((*hands[seat], bid), [NO_BID])))
            likely = {habit: likely_bids(habit, hand, *lot) for habit in PRIOR}
            fit = {h: (1 - SLIP) * bids.count(bid) / len(bids) for h, bids in likely.items()}
            if seat != me:
                evidence.append((seat, {h: f + SLIP / (len(hand) + 1) for h, f in fit.items()}))
    return [learn(PRIOR, seat, evidence[::-1]) for seat in range(table.players)]


def _shopping(past: Sequence[Round], seat: int) -> float:
    """How often a seat buys when it doesn't bid, starting from one time in three."""
    actions = [round_.actions[seat] for round_ in past]
    return (actions.count(Action.BUY) + 0.5) / (len(actions) - actions.count(Action.BID) + 1.5)


def habitual(view: View, options: Mapping[int, Sequence[Option]]) -> dict[int, list[float]]:
    """For each rival with a choice: the chance that it takes each option out of a plain habit."""
    table, typical = view.table, typical_lot(view)
    # At the last lot, nobody has anything to save a card for.
    rich = richness(worth(table.round.lot), typical) if lots_to_come(view) else RICHEST
    found = {}
    for seat, belief in enumerate(beliefs(table, view.seat, typical)):
        if seat == view.seat or len(own := options[seat]) == 1:
            continue
        shares = _shares(own, _shopping(table.past, seat))
        chances, total = [0.0] * len(own), 0.0
        for habit, weight in belief.items():
            bids = likely_bids(habit, codes(table.hands[seat]), table.round.minimum, rich)
            for pick, share in (each for bid in bids for each in shares.get(bid, ())):
                total += weight * share / len(bids)
                chances[pick] += weight * share / len(bids) * (habit not in PLANNING)
        # A card that is down counts against the habits that wouldn't have bid.
        plain = [chance / (total + SLIP) for chance in chances]
        # A lone rival gains all that a wrong guess gives away, so a doubtful habit counts for less.
        trust = sum(plain) if view.players == 2 else 1
        found[seat] = [trust * chance for chance in plain]
    return found


def _shares(options: Sequence[Option], shopping: float) -> dict[int, list[tuple[int, float]]]:
    """For each bid, or none: the options that it may mean, each with its chance."""
    shares = {
        code(move.value): [(pick, 1.0)]
        for pick, option in enumerate(options)
        for move in option.moves
        if isinstance(move, Bid)
    }
    if options[0].bid == NO_BID:
        buys = [pick for pick, option in enumerate(options) if option.sold]
        shares[NO_BID] = [(0, 1 - shopping * bool(buys))]
        shares[NO_BID] += [(pick, shopping / len(buys)) for pick in buys]
    return shares
