"""Looking back on a game: the moves behind its events, and its hidden cards."""

from itertools import cycle, islice
from random import Random

from hanbun.core.counting import without
from hanbun.kemono import events
from hanbun.kemono.card_set import UNENTERED, CardSet, stand_in
from hanbun.kemono.cards import Blue, Card, Coin, Red, worth
from hanbun.kemono.faces import KINDS, face_of
from hanbun.kemono.game import Game
from hanbun.kemono.moves import Bid, Buy, Call, Move
from hanbun.kemono.rules import meets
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
    """A game that this seat can't tell from its own, or `None` if the position was set by hand."""
    if any(isinstance(event, events.PositionSet) for event in view.history):
        return None
    entered = view.cards.entered
    seen = view.seen() if entered else list(map(_named, view.seen()))
    cards = view.cards if entered else _box_like(seen)

    def pile(kind: type[Card], set_aside: int = 0) -> list[str]:
        top = [card for card in seen if isinstance(card, kind)]
        rest = without(cards.pile(kind), top)
        shuffled = chance.sample(rest, len(rest))
        return [card.name for card in (*shuffled[:set_aside], *top, *shuffled[set_aside:])]

    piles = {"reds": pile(Red, set_aside=1), "blues": pile(Blue), "coins": pile(Coin)}
    game = Game.new(view.players, None, cards=cards, rules=view.table.rules, **piles)
    for event in view.history:
        table = game.table
        if isinstance(event, events.BidPlaced):
            hand, shown = table.hands[event.seat], view.table.past[table.settled :]
            likely = [card for card in hand if meets(card, table.round.minimum)] or hand
            known = event.value or (shown[0].bids[event.seat] if shown else None)
            game = game.play(Bid(known or chance.choice(likely)))
        elif isinstance(event, events.Bought):
            game = game.play(Buy(event.name if entered else f"blue {event.name}"))
        elif move := own_move(view, event):
            game = game.play(move)
    return game
