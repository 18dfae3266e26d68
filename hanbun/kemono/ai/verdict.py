"""Advice in words that can be read aloud: what to do and why, with at most one chance in it."""

from collections.abc import Mapping, Sequence

from hanbun.core.advice import HOPELESS, Choice, in_ten
from hanbun.kemono.ai.mixing import SHARE_A_STEP, contenders, steps_lost
from hanbun.kemono.cards import worth
from hanbun.kemono.moves import Bid, Buy, Call, Move
from hanbun.kemono.rules import meets, payment
from hanbun.kemono.view import View
from hanbun.wording import Phrase

# Moves within this many steps of each other are a toss-up.
TOSS_UP = 1 / 3
LONG_SHOT = 1 / 4
# A card that would bring in fewer points than this in later rounds is said to be worth little.
LITTLE = 0.5

ByMove = Mapping[Move, float]


def _say(key: str, **facts: object) -> Phrase:
    return Phrase(f"kemono.why.{key}", **facts)


def why(view: View, choices: Sequence[Choice[Move]], takes: ByMove, later: ByMove) -> Phrase:
    """`choices` are those worth weighing, the best first. The rest is as in `AuctionAdvice`."""
    best = choices[0].move
    if isinstance(best, Bid):
        spent = later[Call.PASS] - later[best] if later else None
        reason = _about_bid(view, _reason_to_bid(view, best, takes[best], spent), best, takes)
    else:
        reason = _reason_not_to_bid(view, choices, takes)
    if other := _toss_up(view, choices):
        return _say("toss-up", reason=reason, other=_doing(view, other.move))
    return reason


def weight(view: View, choices: Sequence[Choice[Move]]) -> Phrase:
    """Whether to vary, or else how clear the best move is."""
    best, *others = choices
    if others and others[0].mix:
        return _say(
            "vary" if _toss_up(view, choices) else "at-times", other=_doing(view, others[0].move)
        )
    if best.win is not None and best.win <= HOPELESS:
        return Phrase("advice.lost")
    if not others:
        return Phrase("advice.only")
    return _say("either" if _toss_up(view, choices) else "best")


def _toss_up(view: View, choices: Sequence[Choice[Move]]) -> Choice[Move] | None:
    """The runner-up, if it is made nearly as often or, outside the mix, is nearly as good."""
    best, *others = choices
    if not others:
        return None
    if best.mix and others[0].mix:
        return others[0] if best.mix - others[0].mix < TOSS_UP * SHARE_A_STEP else None
    last = view.table.round.number + 1 == view.table.rounds
    return others[0] if not last and 0 <= steps_lost(view, best, others[0]) < TOSS_UP else None


def _doing(view: View, move: Move) -> Phrase:
    if isinstance(move, Bid):
        return _say("doing.bid", value=move.value)
    if isinstance(move, Buy):
        card = view.table.for_sale(move.name)
        return _say("doing.buy", value=card.value, price=card.price)
    return _say(f"doing.{move}")


def _about_bid(view: View, key: str, bid: Bid, takes: ByMove) -> Phrase:
    return _say(key, value=bid.value, points=worth(view.table.round.lot), chance=in_ten(takes[bid]))


def _reason_to_bid(view: View, bid: Bid, takes: float, spent: float | None) -> str:
    """`spent` is what the card would have been worth later, where that was sampled."""
    table, hands = view.table, contenders(view)
    if not meets(bid.value, table.round.minimum):
        return "throwaway"
    if not hands:
        return "unopposed"
    if table.round.number + 1 == table.rounds:
        return "last"
    if takes > LONG_SHOT:
        return "bid"
    if spent is not None and spent < LITTLE:
        return "long-shot"
    return "block" if any(bid.value in hand for hand in hands) else "bid"


def _reason_not_to_bid(view: View, choices: Sequence[Choice[Move]], takes: ByMove) -> Phrase:
    table, best = view.table, choices[0].move
    if isinstance(best, Buy):
        card = table.for_sale(best.name)
        points = worth(payment(table.purses[view.seat], card.price))
        return _say("buy", value=card.value, price=card.price, points=points)
    if best is Call.DONE:
        return _say("done")
    bid = next((choice.move for choice in choices if isinstance(choice.move, Bid)), None)
    return _about_bid(view, "pass", bid, takes) if bid else _say("too-low")
