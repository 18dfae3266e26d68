"""What lessons and quizzes may ask about a stretch of play."""

from hanbun.core.spec import Facts
from hanbun.kemono.cards import BUNS, worth
from hanbun.kemono.rules import Fate
from hanbun.kemono.teaching import narration
from hanbun.kemono.view import View
from hanbun.wording import Phrase, Seat

# K1: the box has this many sets of buns, and its rule cards serve as another.
BUN_SETS = 3


def facts(start: View, end: View) -> Facts:
    table, seat = end.table, end.seat
    round_ = table.past[-1] if table.settled > start.table.settled else table.round
    bids = narration.bids_in(round_)
    nobody = Phrase("choice.nobody")
    bid, fate = (round_.bids[seat], round_.fates[seat]) if round_.bids else (None, None)
    purchases = [buy for buy in round_.purchases if buy.seat == seat]
    buns = "boxed" if table.players <= BUN_SETS else "spare"
    return {
        "buns": Phrase(f"kemono.teach.buns.{buns}", lowest=BUNS[0], highest=BUNS[-1]),
        "rounds": table.rounds,
        "reds": len(end.cards.reds),
        "minimum": round_.minimum,
        "lot_size": len(round_.lot),
        "lot": tuple(coin.points for coin in round_.lot),
        "dealer": Seat(round_.dealer),
        "next_dealer": Seat(table.round.dealer),
        "actor": Seat(table.actor),
        "bids": bids,
        "rival_bids": tuple(bid for bid in bids if bid.facts["who"] != Seat(seat)),
        "bid": bid or Phrase("nothing"),
        "has_bid": bid is not None,
        "has_bought": bool(purchases),
        "bid_void": fate is Fate.VOID,
        "bid_too_low": fate is Fate.TOO_LOW,
        "voids": Fate.VOID in round_.fates,
        "too_low": Fate.TOO_LOW in round_.fates,
        "plus": any(bid and bid.plus for bid in round_.bids),
        "taker": nobody if round_.winner is None else Seat(round_.winner),
        "hand_before": len(start.table.hands[seat]),
        "hand_size": len(table.hands[seat]),
        "best_card": max(table.hands[seat], default=Phrase("nothing")),
        "purse_before": tuple(coin.points for coin in start.table.purses[seat]),
        "price": sum(len(buy.paid) for buy in purchases),
        "score": end.scores[seat],
        "winner": Seat(end.winners[0]) if end.winners else nobody,
        "purses": tuple(
            Phrase("kemono.purse", who=Seat(number), size=len(purse), points=worth(purse))
            for number, purse in enumerate(table.purses)
        ),
    }
