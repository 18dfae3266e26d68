"""Advice in words that can be read aloud: what to do and why, with at most one chance in it."""

from collections.abc import Mapping, Sequence

from hanbun.core.advice import (
    CLOSE_CHANCE,
    HOPELESS,
    ROUNDING,
    Choice,
    in_ten,
    is_toss_up,
    loss_of,
    tenths,
    weighed,
)
from hanbun.core.position import leaders
from hanbun.kemono.ai.options import contenders
from hanbun.kemono.ai.piles import lots_to_come
from hanbun.kemono.ai.prospects import Prospect
from hanbun.kemono.cards import worth
from hanbun.kemono.moves import Bid, Buy, Call, Move
from hanbun.kemono.rules import meets, payment
from hanbun.kemono.view import View
from hanbun.wording import Phrase, Seat

LONG_SHOT = 1 / 4
# A bid that voids the winning one less often than this isn't said to be for that.
LEAST_BLOCK = 0.15
# A card that would bring in fewer points than this in later rounds is said to be worth little.
LITTLE = 0.5
# A move that is made this often beside the verdict is said to be a toss-up with it.
NEARLY_AS_OFTEN = 2 / 3

Prospects = Mapping[Move, Prospect]


def _say(key: str, **facts: object) -> Phrase:
    return Phrase(f"kemono.why.{key}", **facts)


def reason_for(view: View, move: Move, prospects: Prospects) -> Phrase:
    """An order to make a move, and what speaks for it."""
    table = view.table
    if isinstance(move, Bid):
        return _reason_to_bid(view, move, prospects)
    if isinstance(move, Buy):
        card = table.for_sale(move.name)
        points = worth(payment(table.purses[view.seat], card.price))
        key = "buy" if prospects[move].spent < 0 else "buy-to-win"
        return _say(key, value=card.value, price=card.price, points=points)
    if move is Call.DONE:
        return _say("done")
    bids = [m for m in prospects if isinstance(m, Bid) and meets(m.value, table.round.minimum)]
    if not bids:
        return _say("too-low")
    best = max(bids, key=lambda bid: prospects[bid].payoff)
    if prospects[best].takes < ROUNDING:
        return _say("cannot-win", value=best.value, points=worth(table.round.lot))
    return _about_bid(view, "pass", best, prospects[best].takes)


def weight(view: View, choices: Sequence[Choice[Move]], prospects: Prospects) -> Phrase:
    """Whether to vary, or else how clear the best move is of the next that is worth weighing."""
    best, *others = choices
    if not others or (best.win or 0) <= HOPELESS:
        return weighed(choices)
    if others[0].mix:
        key = "vary" if others[0].mix >= NEARLY_AS_OFTEN * best.mix else "at-times"
        return _say(key, other=_doing(view, others[0].move))
    rival = next((other for other in others if not prospects[other.move].needless), None)
    if rival is None:
        return _say("best")
    other, loss = _doing(view, rival.move), loss_of(best, rival)
    if is_toss_up([best, rival]):
        return _say("either", other=other)
    if (loss.chance or 0) < CLOSE_CHANCE:
        return _say("fewer-points", other=other, points=loss.points)
    return _say("fewer-wins", other=other, loss=loss.phrase)


def _doing(view: View, move: Move) -> Phrase:
    if isinstance(move, Bid):
        return _say("doing.bid", value=move.value)
    if isinstance(move, Buy):
        card = view.table.for_sale(move.name)
        return _say("doing.buy", value=card.value, price=card.price)
    return _say(f"doing.{move}")


def _about_bid(view: View, key: str, bid: Bid, chance: float, **facts: object) -> Phrase:
    points = worth(view.table.round.lot)
    return _say(key, value=bid.value, points=points, chance=in_ten(chance), **facts)


def _reason_to_bid(view: View, bid: Bid, prospects: Prospects) -> Phrase:
    table, own = view.table, prospects[bid]
    blocks = sum(own.blocks.values())
    if not meets(bid.value, table.round.minimum):
        key = "bluff"
    elif not contenders(table, view.seat):
        key = "unopposed"
    elif blocks > LEAST_BLOCK and tenths(blocks) > tenths(own.takes):
        return _reason_to_block(view, bid, own.blocks)
    elif not lots_to_come(view):
        key = "last"
    elif own.takes > LONG_SHOT:
        key = "bid"
    elif own.spent < LITTLE:
        key = "long-shot"
    else:
        key = "contest"
    return _about_bid(view, key, bid, own.takes)


def _reason_to_block(view: View, bid: Bid, blocks: Mapping[int, float]) -> Phrase:
    """It names the rival whom it mostly stops, if there is one."""
    rival, total = max(blocks, key=lambda seat: blocks[seat]), sum(blocks.values())
    if blocks[rival] < NEARLY_AS_OFTEN * total:
        return _about_bid(view, "block", bid, total)
    key = "block-leader" if leaders(view.scores) == (rival,) else "block-rival"
    return _about_bid(view, key, bid, blocks[rival], who=Seat(rival))
