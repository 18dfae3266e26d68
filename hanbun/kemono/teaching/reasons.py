"""The reasons behind a verdict, for those who ask."""

from collections.abc import Iterator

from hanbun.core.advice import Advice, Detail, in_ten
from hanbun.kemono.ai.advice import AuctionAdvice
from hanbun.kemono.ai.piles import lots_to_come, typical_lot
from hanbun.kemono.ai.verdict import LEAST_BLOCK, LITTLE
from hanbun.kemono.cards import worth
from hanbun.kemono.moves import Bid, Buy, Move
from hanbun.kemono.rules import meets, payment
from hanbun.kemono.view import View
from hanbun.wording import Phrase, Seat

# A rival's earlier rounds are left out. Only a large card set has any.
ROUNDS_TOLD = 8


def explain(view: View, advice: Advice[Move]) -> list[Detail]:
    assert isinstance(advice, AuctionAdvice)
    sections = {
        "choices": _choices(view, advice),
        "lot": _lot(view),
        "rivals": (_rival(view, seat) for seat in range(view.players) if seat != view.seat),
    }
    details = (Detail(_say(f"{name}.title"), tuple(lines)) for name, lines in sections.items())
    return [detail for detail in details if detail.lines]


def _say(key: str, **facts: object) -> Phrase:
    return Phrase(f"kemono.reason.{key}", **facts)


def _choices(view: View, advice: AuctionAdvice) -> Iterator[Phrase]:
    table, round_, too_low = view.table, view.table.round, []
    for move in (choice.move for choice in advice.choices):
        if isinstance(move, Buy):
            card = table.for_sale(move.name)
            paid = worth(payment(table.purses[view.seat], card.price))
            later = _worth_later(view, advice, move, paid)
            yield _say("choices.buy", value=card.value, price=card.price, points=paid, later=later)
        elif not isinstance(move, Bid):
            yield _say(f"choices.{move}")
        elif meets(move.value, round_.minimum):
            own = advice.prospects[move]
            blocks, later = sum(own.blocks.values()), _worth_later(view, advice, move)
            stake = {"points": worth(round_.lot), "chance": in_ten(own.takes)}
            key = "choices.block" if blocks > LEAST_BLOCK else "choices.bid"
            yield _say(key, value=move.value, blocks=in_ten(blocks), later=later, **stake)
        else:
            too_low.append(move.value)
    if too_low:
        yield _say("choices.too-low", cards=tuple(sorted(too_low)))


def _worth_later(view: View, advice: AuctionAdvice, move: Bid | Buy, paid: int = 0) -> Phrase:
    """What holding the card adds in later rounds: against bidding it, or against not buying it."""
    if not lots_to_come(view):
        return _say("later.none")
    spent = advice.prospects[move].spent
    points = paid - spent if isinstance(move, Buy) else spent
    return _say("later.points" if points >= LITTLE else "later.little", points=points)


def _lot(view: View) -> Iterator[Phrase]:
    round_, left = view.table.round, lots_to_come(view)
    yield _say("lot.worth", points=worth(round_.lot), minimum=round_.minimum)
    yield _say("lot.to-come" if left else "lot.last", left=left, typical=float(typical_lot(view)))


def _rival(view: View, seat: int) -> Phrase:
    table, deeds = view.table, []
    for round_ in table.past[-ROUNDS_TOLD:]:
        bought = tuple(buy.card.value for buy in round_.purchases if buy.seat == seat)
        key = "bid" if round_.bids[seat] else "bought" if bought else "passed"
        facts = {"value": round_.bids[seat], "cards": bought, "points": worth(round_.lot)}
        deeds.append(_say(f"rivals.{key}", **facts))
    action = table.round.actions[seat]
    return _say(
        "rivals.with-past" if deeds else "rivals.no-past",
        who=Seat(seat),
        now=_say(f"rivals.now.{action.value if action else 'waiting'}"),
        hand=table.hands[seat],
        deeds=tuple(deeds),
    )
