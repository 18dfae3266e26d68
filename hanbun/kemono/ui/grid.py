"""The bid, by the lot and the hand."""

from collections.abc import Mapping, Sequence

from hanbun.core.advice import AnyAdvice
from hanbun.kemono.card_set import CardSet, stand_in
from hanbun.kemono.moves import Bid
from hanbun.kemono.rules import Rules
from hanbun.kemono.situations import situation
from hanbun.kemono.spec import SPEC
from hanbun.kemono.view import View
from hanbun.widgets.panels.grid import GridPanel, Layout, Mark
from hanbun.widgets.runtime.html import tag

# Two buns have been spent, so it is the third round.
HANDS = ((1, 2, 3, 4), (1, 2, 4, 5), (1, 3, 4, 6), (1, 2, 5, 6), (3, 4, 5, 6))
RIVALS = (HANDS[2], HANDS[0], HANDS[-1])
MOST_ROWS = 9
# From this height, a bid is coloured as a high one.
HIGH = 5


def typical_lots(cards: CardSet) -> list[tuple[tuple[int, ...], int]]:
    """For each red card, its minimum and coins from evenly across the pile. The poorest first."""
    points = sorted(coin.points for coin in cards.coins)

    def lot(coins: int) -> tuple[int, ...]:
        count = min(coins, len(points))
        return tuple(points[(2 * n + 1) * len(points) // (2 * count)] for n in range(count))

    every = sorted({(lot(red.coins), red.minimum) for red in cards.reds}, key=_by_worth)
    rows = min(len(every), MOST_ROWS)
    return [every[row * (len(every) - 1) // max(rows - 1, 1)] for row in range(rows)]


def _by_worth(row: tuple[tuple[int, ...], int]) -> tuple[int, int, int]:
    coins, minimum = row
    return sum(coins), minimum, len(coins)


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
        box, rules = cards if isinstance(cards, CardSet) else stand_in(), self.rules
        assert isinstance(rules, Rules)
        lots, (rivals, last) = typical_lots(box), settings

        def view(row: int, column: int) -> View:
            coins, minimum = lots[row]
            return situation(
                players,
                minimum=minimum,
                lot=coins,
                hand=HANDS[column],
                rivals=[RIVALS[rivals]] * (players - 1),
                acted=["bid"] * (players - 1) * last,
                cards=box,
                rules=rules,
            )

        def describe(row: int, column: int) -> str:
            coins, minimum = lots[row]
            return self.say("cell", points=sum(coins), minimum=minimum, hand=HANDS[column])

        rows = [
            (self.words("ui.points", points=sum(coins)), " ", tag("small", self.say("least", n=n)))
            for coins, n in lots
        ]
        columns = [(_spaced(hand[:2]), " ", tag("span", _spaced(hand[2:]))) for hand in HANDS]
        return Layout(rows, columns, view, describe)

    def mark(self, view: View, advice: AnyAdvice) -> Mark:
        best = advice.choices[0]
        often = self.words.format_field(float(best.mix or 0), "%")
        if not isinstance(best.move, Bid):
            return Mark("–", often, "even")
        bid = best.move.value
        return Mark(str(bid), often, "warm" if bid.number >= HIGH else "cool")
