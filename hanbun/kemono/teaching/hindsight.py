"""Looking back on a game: the moves behind its events, and its hidden cards."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import cycle, islice, starmap
from random import Random

from hanbun.core import checks
from hanbun.core.counting import without
from hanbun.errors import SetupError
from hanbun.kemono import events
from hanbun.kemono.card_set import UNENTERED, CardSet, stand_in
from hanbun.kemono.cards import Blue, Card, Coin, Red, read_value, worth
from hanbun.kemono.faces import KINDS, face_of
from hanbun.kemono.game import Game
from hanbun.kemono.moves import Bid, Buy, Call, Move
from hanbun.kemono.rules import meets
from hanbun.kemono.table import Action
from hanbun.kemono.teaching.narration import bids_in
from hanbun.kemono.view import View
from hanbun.wording import Phrase


def own_move(before: View, event: events.Event) -> Move | None:
    match event:
        case events.BidPlaced(seat, value):
            return Bid(value) if value and seat == before.seat else None
        case events.Bought(name):
            return Buy(before.table.for_sale(name).name)
        case events.Passed():
            return Call.PASS
    return Call.DONE if isinstance(event, events.DoneBuying) else None


def points(view: View, seat: int) -> int:
    return view.scores[seat]


def situation(view: View) -> Phrase:
    round_ = view.table.round
    lot = {"minimum": round_.minimum, "points": worth(round_.lot)}
    return Phrase("kemono.review.lot", number=round_.number + 1, hand=view.hand, **lot)


def revealed(position: Game | View) -> list[Phrase]:
    """Every bid, and the red card that was set aside."""
    said = [
        Phrase("kemono.review.bids", number=r.number + 1, points=worth(r.lot), bids=bids_in(r))
        for r in position.table.past
    ]
    if isinstance(position, Game):
        red = position.reds[0]
        said.append(Phrase("kemono.review.set-aside", minimum=red.minimum, coins=red.coins))
    return said


def _named(card: Card) -> Card:
    return card._replace(name=f"{type(card).__name__.lower()} {face_of(card)}")


def _box_like(seen: list[Card]) -> CardSet:
    """A box that was never entered is filled up with more of the cards that have turned up."""
    piles = (
        islice(
            cycle([c for c in seen if isinstance(c, kind)] or map(_named, stand_in().pile(kind))),
            len(UNENTERED.pile(kind)),
        )
        for kind in KINDS.values()
    )
    return CardSet.of(card for pile in piles for card in pile)


def imagine(view: View, chance: Random) -> Game | None:
    """A game that this seat can't tell from its own.

    If a position was set by hand, the game begins there. It is `None` if the box is unknown too.
    """
    fixes = [n for n, event in enumerate(view.history) if isinstance(event, events.PositionSet)]
    entered, first = view.cards.entered, fixes[-1] + 1 if fixes else 0
    if fixes and not entered:
        return None
    seen = view.seen() if entered else list(map(_named, view.seen()))
    cards = view.cards if entered else _box_like(seen)
    begun = view.at_start().after_all(view.history[:first])
    earlier, table = begun.seen(), begun.table

    def pile(kind: type[Card], left: int) -> list[str]:
        top = [card for card in seen[len(earlier) :] if isinstance(card, kind)]
        gone = [card for card in earlier if isinstance(card, kind)]
        rest = without(cards.pile(kind), gone + top)
        shuffled, unseen_out = chance.sample(rest, len(rest)), len(top) + len(rest) - left
        return [c.name for c in (*gone, *shuffled[:unseen_out], *top, *shuffled[unseen_out:])]

    left = {Red: table.reds_left, Blue: table.blues_left, Coin: table.coins_left}
    reds, blues, coins = starmap(pile, left.items())
    game = Game.new(
        view.players, None, cards=cards, rules=table.rules, reds=reds, blues=blues, coins=coins
    )
    if fixes and isinstance(found := begun.history[-1], events.PositionSet):
        game = game.begun_from(found)
    for event in view.history[first:]:
        now = game.table
        if isinstance(event, events.BidPlaced):
            hand, shown = now.hands[event.seat], view.table.past[table.settled + now.settled :]
            likely = [card for card in hand if meets(card, now.round.minimum)] or hand
            known = event.value or (shown[0].bids[event.seat] if shown else None)
            game = game.play(Bid(known or chance.choice(likely)))
        elif isinstance(event, events.Bought):
            game = game.play(Buy(event.name if entered else f"blue {event.name}"))
        elif move := own_move(view, event):
            game = game.play(move)
    return game


def knowing(view: View, hidden: Iterable[object]) -> View:
    """For `imagine`: the view, as if it had also seen the rivals' bids, in the order made."""
    bids, history = list(map(read_value, checks.items_of(hidden, "hidden"))), list(view.history)
    actions = view.table.round.actions
    count = sum(action is Action.BID for seat, action in enumerate(actions) if seat != view.seat)
    if len(bids) != count:
        raise SetupError("one-each", name="hidden", wanted=count, given=len(bids))
    for index in reversed(range(len(history))):
        event = history[index]
        if bids and isinstance(event, events.BidPlaced) and event.seat != view.seat:
            history[index] = events.BidPlaced(event.seat, bids.pop())
    return replace(view, history=tuple(history))
