"""The bid, by the lot and the hand."""

from collections.abc import Mapping, Sequence

from hanbun.core.advice import AnyAdvice
from hanbun.kemono.ai.bid_grid import HANDS, RIVALS, Auctions, Square
from hanbun.kemono.card_set import CardSet, stand_in
from hanbun.kemono.moves import Bid
from hanbun.kemono.rules import Rules
from hanbun.kemono.spec import SPEC
from hanbun.kemono.view import View
from hanbun.widgets.panels.grid import GridPanel, Layout, Mark
from hanbun.widgets.runtime.html import tag
from hanbun.wording import Phrase

# From this height, a bid is coloured as a high one.
HIGH = 5


def _spaced(hand: Sequence[int]) -> str:
    return " ".join(map(str, hand))


class BidGrid(GridPanel[View]):
    def __init__(self, language: str) -> None:
        super().__init__(SPEC, language)

    def options(self) -> Mapping[str, Sequence[str]]:
        return {
            "rivals": [_spaced(hand) for hand in RIVALS],
            "place": [self.say("first"), self.say("last")],
        }

    def layout(self, players: int, settings: tuple[int, ...], cards: object) -> Layout[View]:
        box, (rivals, last) = cards if isinstance(cards, CardSet) else stand_in(), settings
        assert isinstance(self.rules, Rules)
        auctions = Auctions(players, rivals, bool(last), box, self.rules)

        def describe(row: int, column: int) -> str:
            coins, minimum = auctions.lots[row]
            return self.say("cell", points=sum(coins), minimum=minimum, hand=HANDS[column])

        rows = [
            (self.words("ui.points", points=sum(coins)), " ", tag("small", self.say("least", n=n)))
            for coins, n in auctions.lots
        ]
        columns = [(_spaced(hand[:2]), " ", tag("span", _spaced(hand[2:]))) for hand in HANDS]
        marks = {place: self._marked(square) for place, square in auctions.stored().items()}
        return Layout(rows, columns, auctions.view, describe, marks)

    def mark(self, view: View, advice: AnyAdvice) -> Mark:
        return self._marked(Square.of(view, advice))

    def _marked(self, square: Square) -> Mark:
        move, often = square.move, self.words.format_field(float(square.mix), "%")
        if not isinstance(move, Bid):
            return Mark("–", often, "even", Phrase("kemono.pass"), square.thumb_loss)
        style = "warm" if move.value.number >= HIGH else "cool"
        meaning = Phrase("advice.bid", value=move.value)
        return Mark(str(move.value), often, style, meaning, square.thumb_loss)
