"""A quick player that looks one auction ahead, for studies that need thousands of games."""

from random import Random

from hanbun.kemono.ai import habits
from hanbun.kemono.ai.bid_codes import NO_BID, Hand, code, codes, taker, useful
from hanbun.kemono.ai.piles import typical_lot
from hanbun.kemono.cards import BUNS, worth
from hanbun.kemono.moves import Bid, Buy, Move
from hanbun.kemono.rules import meets, payment
from hanbun.kemono.table import Action
from hanbun.kemono.view import View

# So few that the guesses differ from one time to the next, which is what mixes its bids.
GUESSES = 4
# What a best card is taken to be worth if kept, in typical lots.
THRIFT = 0.65


def worth_kept(card: int, better: int, left: int, typical: float) -> float:
    """In points, with `left` lots to come. The more cards are `better`, the less it is needed."""
    needed = max(1 - better / left, 0) if left else 0
    return THRIFT * typical * needed * min(card / code(BUNS[-1]), 1)


def shrewd(view: View, chance: Random) -> Move:
    """Guesses the rivals' bids, and weighs what each card would win against keeping it."""
    table, round_, typical = view.table, view.table.round, typical_lot(view)
    hand, lot, left = codes(view.hand), worth(round_.lot), table.rounds - round_.number - 1
    rivals = (seat for seat in range(view.players) if seat != view.seat)
    likely = [_likely_bids(view, seat, habits.richness(lot, typical)) for seat in rivals]
    guesses = [[chance.choice(bids) for bids in likely] for _ in range(GUESSES)]

    def won(card: int) -> float:
        """The points that a bid takes, against an even share of those that anyone takes."""
        takers = [taker([card, *bids], round_.minimum, table.rules.ties) for bids in guesses]
        taken = GUESSES - takers.count(None)
        return lot * (takers.count(0) - taken / view.players) / GUESSES

    *moves, wait = view.legal_moves()
    gains: dict[Move, float] = {}
    # Of equal moves, the lowest bid while there are lots to come, and then the highest.
    for move in moves if left else reversed(moves):
        if isinstance(move, Buy):
            blue = table.for_sale(move.name)
            card, paid = code(blue.value), worth(payment(table.purses[view.seat], blue.price))
            as_good = sum(held >= card for held in hand)
            if (gain := worth_kept(card, as_good, left, typical) - paid) > 0:
                gains[move] = won(NO_BID) + gain
        elif isinstance(move, Bid) and meets(move.value, round_.minimum):
            card = code(move.value)
            gains[move] = won(card) - worth_kept(
                card, sum(held > card for held in hand), left, typical
            )
    gains[wait] = won(NO_BID)
    return max(gains, key=lambda move: gains[move])


def _likely_bids(view: View, seat: int, richness: int) -> Hand:
    round_, hand = view.table.round, codes(view.table.hands[seat])
    bids = habits.likely_bids(habits.SHREWD, hand, round_.minimum, richness)
    if round_.actions[seat] is None:
        return bids
    if round_.actions[seat] is Action.BID and useful(hand, round_.minimum):
        return tuple(bid for bid in bids if bid != NO_BID)
    return (NO_BID,)
