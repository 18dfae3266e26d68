"""Says what each event did, with the actual numbers."""

from collections.abc import Iterator, Sequence

from hanbun.kemono import events
from hanbun.kemono.ai.bots import useful_cards
from hanbun.kemono.cards import Blue, Card, Red, Value, worth
from hanbun.kemono.moves import Bid, Buy, Move
from hanbun.kemono.rules import Fate, Ties, fates
from hanbun.kemono.table import Phase, Round, Table
from hanbun.kemono.view import View
from hanbun.wording import Phrase, Seat


def _say(key: str, rule: str, **facts: object) -> Phrase:
    return Phrase(f"kemono.tell.{key}", rule, **facts)


def tell(before: View, event: events.Event, after: View) -> list[Phrase]:
    old, new, who = before.table, after.table, Seat(before.table.actor)
    said = []
    match event:
        case events.Turned(card):
            said = _turned(card, new)
        case events.BidPlaced(_, value):
            said = [_say("bid-yours" if value else "bid", "K5", who=who, value=value)]
        case events.Passed():
            said = [_say("passed", "K7", who=who)]
        case events.Bought():
            card, paid = new.round.purchases[-1].card, new.round.purchases[-1].paid
            cost = {"price": len(paid), "points": worth(paid)}
            said = [_say("bought", "K6", who=who, value=card.value, **cost)]
        case events.DoneBuying():
            said = [_say("done", "K6", who=who)]
        case events.PositionSet():
            said = [Phrase("position-set")]
    return said + _auction(after) if new.settled > old.settled else said


def _turned(card: Card, table: Table) -> list[Phrase]:
    round_ = table.round
    if isinstance(card, Blue):
        rule = "K6" if round_.purchases else "K2"
        return [_say("blue", rule, value=card.value, price=card.price)]
    said = []
    if isinstance(card, Red):
        if not round_.number:
            said.append(_say("set-aside", "K2", rounds=table.rounds))
        said.append(_say("red", "K3", minimum=card.minimum, coins=card.coins))
    if table.phase is Phase.ACT:
        points = tuple(coin.points for coin in round_.lot)
        said.append(_say("lot", "K3", points=points, dealer=Seat(round_.dealer)))
    return said


def bids_in(round_: Round) -> tuple[Phrase, ...]:
    bids = enumerate(round_.bids)
    return tuple(Phrase("kemono.bid", who=Seat(seat), value=bid) for seat, bid in bids if bid)


def _spoilt(
    bids: Sequence[Value | None], fated: Sequence[Fate | None], minimum: int
) -> Iterator[Phrase]:
    for bid, fate in dict.fromkeys(zip(bids, fated, strict=True)):
        if bid and fate is Fate.TOO_LOW:
            yield _say("too-low", "K10" if bid.plus else "K5", bid=bid, minimum=minimum)
        elif fate is Fate.VOID:
            yield _say("void", "K9", bid=bid)


def ruling(bids: tuple[Value, ...], minimum: int, ties: Ties) -> list[Phrase]:
    """What a referee tells a table once these bids are shown, the outcome first."""
    fated = fates(bids, minimum, ties)
    if Fate.WINS in fated:
        outcome = [Phrase("kemono.ruling.takes", "K8", bid=bids[fated.index(Fate.WINS)])]
    else:
        outcome = [Phrase("kemono.ruling.nobody", "K11")]
        outcome += [_say("unwon-by-tie", "K9")] * (Fate.BEATEN in fated)
    return [*outcome, *_spoilt(bids, fated, minimum), Phrase("kemono.ruling.then", "K11")]


def _auction(view: View) -> list[Phrase]:
    table, round_ = view.table, view.table.past[-1]
    bids = bids_in(round_)
    said = [_say("shown", "K8", bids=bids)] if len(bids) > 1 else []
    said += [_say("shown-alone", "K8", **bid.facts) for bid in bids if len(bids) == 1]
    said += _spoilt(round_.bids, round_.fates, round_.minimum)
    if round_.winner is not None:
        who, bid = Seat(round_.winner), round_.bids[round_.winner]
        said.append(_say("took", "K8", who=who, bid=bid, points=worth(round_.lot)))
    elif Fate.BEATEN in round_.fates:
        said.append(_say("unwon-by-tie", "K9"))
    else:
        said.append(_say("unwon", "K11"))
    if not view.over:
        return [*said, _say("clean-up" if bids else "deal", "K11", dealer=Seat(table.round.dealer))]
    winners, points = tuple(map(Seat, view.winners)), max(view.scores)
    key = "won" if len(winners) == 1 else "shared"
    return [*said, _say(key, "K12", rounds=table.rounds, winners=winners, points=points)]


def tip(view: View) -> Phrase:
    round_ = view.table.round
    if view.table.phase is Phase.BUY:
        return Phrase("kemono.tip.buying")
    if not (cards := useful_cards(view)):
        return Phrase("kemono.tip.none", minimum=round_.minimum)
    left = view.table.rounds - round_.number - 1
    if not left:
        return Phrase("kemono.tip.last", points=worth(round_.lot))
    return Phrase("kemono.tip.useful", lowest=cards[0], points=worth(round_.lot), left=left)


def name_move(view: View, move: Move) -> Phrase:
    if isinstance(move, Bid):
        return Phrase("advice.bid", value=move.value)
    if isinstance(move, Buy):
        card = view.table.for_sale(move.name)
        return Phrase("advice.buy", value=card.value, price=card.price)
    return Phrase(f"kemono.{move}")
