"""What each seat may do in this round, or may have done behind a face-down card."""

from collections.abc import Iterator
from typing import NamedTuple

from hanbun.kemono.ai.bid_codes import NO_BID, code
from hanbun.kemono.ai.piles import lots_to_come, spread
from hanbun.kemono.cards import Blue, Value
from hanbun.kemono.moves import Bid, Buy, Call, Move
from hanbun.kemono.rules import affords, meets
from hanbun.kemono.table import Action, Table
from hanbun.kemono.view import View

# By the number of players: the most bids that are weighed for a rival. Few hands hold more.
MOST_BIDS = {2: 12, 3: 8, 4: 6}
MOST_OWN_BIDS = 8
# What the others see of a bid.
FACE_DOWN = -1


class Option(NamedTuple):
    # The move that it starts with, and then any others that it stands for.
    moves: tuple[Move, ...]
    bid: int = NO_BID
    bought: tuple[Blue, ...] = ()
    # The places of those cards in the market, as a bit mask.
    sold: int = 0
    # Whether another option does all that this one does, so that good play never takes it.
    needless: bool = False

    @property
    def seen_as(self) -> int:
        return self.sold if self.bid == NO_BID else FACE_DOWN


def contenders(table: Table, seat: int) -> dict[int, tuple[Value, ...]]:
    """The hands of rivals who could meet the minimum, and have a card down or are yet to act."""
    round_ = table.round
    return {
        rival: hand
        for rival, hand in enumerate(table.hands)
        if rival != seat
        and round_.actions[rival] in (None, Action.BID)
        and any(meets(card, round_.minimum) for card in hand)
    }


def can_bluff(table: Table, seat: int) -> bool:
    """Whether a contender acts after this seat, and so might be put off by its card."""
    turns = turn_order(table)
    return any(turns.index(rival) > turns.index(seat) for rival in contenders(table, seat))


def turn_order(table: Table) -> list[int]:
    return [(table.round.dealer + turn) % table.players for turn in range(table.players)]


def options(view: View, seat: int) -> list[Option]:
    action = view.table.round.actions[seat]
    if action is Action.BID:
        return _bids(view, seat)
    if action is None:
        bids = _bids(view, seat)
        must_bid = _best_card_is_best(view) and any(not bid.needless for bid in bids)
        return [Option((Call.PASS,), needless=must_bid), *bids, *_purchases(view, seat)]
    return [Option((Call.DONE,)), *(_purchases(view, seat) if seat == view.seat else ())]


def _best_card_is_best(view: View) -> bool:
    """At the last lot, unless two rivals' bids may void each other and leave it to a lower one."""
    return not lots_to_come(view) and (view.players == 2 or view.table.rules.ties == "nobody")


def _bids(view: View, seat: int) -> list[Option]:
    table, own = view.table, seat == view.seat
    cards = sorted(set(table.hands[seat]))
    low = [card for card in cards if not meets(card, table.round.minimum)]
    enough = cards[len(low) :]
    weighed = spread(low, MOST_OWN_BIDS if own else 1)
    weighed += spread(enough, MOST_OWN_BIDS if own else MOST_BIDS[view.players])
    if not contenders(table, seat):
        useful = enough[:1]
    elif _best_card_is_best(view):
        useful = enough[-1:]
    else:
        useful = enough + low[: can_bluff(table, seat)]
    places = [*map(cards.index, weighed), len(cards)]
    return [
        Option(tuple(map(Bid, cards[start:end])), code(card), needless=card not in useful)
        for card, start, end in zip(weighed, places, places[1:], strict=False)
    ]


def _purchases(view: View, seat: int) -> Iterator[Option]:
    market, coins = view.table.market, len(view.table.purses[seat])
    for sold in range(1, 2 ** len(market)):
        cards = [card for place, card in enumerate(market) if sold >> place & 1]
        cards.sort(key=lambda card: card.value, reverse=True)
        if affords(coins - sum(card.price for card in cards[1:]), cards[0]):
            moves = tuple(Buy(card.name) for card in cards)
            yield Option(moves, NO_BID, tuple(cards), sold, needless=not lots_to_come(view))
