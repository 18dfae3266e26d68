"""The positions of the grid of bids. For the usual cards and rules, their advice is stored."""

from dataclasses import dataclass
from functools import cached_property
from itertools import product
from math import floor
from typing import NamedTuple

from hanbun.core.advice import Advice, Loss
from hanbun.kemono.ai import thumb
from hanbun.kemono.ai.advice import advise
from hanbun.kemono.ai.bargains import RESULTS_FILE
from hanbun.kemono.card_set import CardSet, stand_in
from hanbun.kemono.moves import Move, read_move
from hanbun.kemono.rules import Rules
from hanbun.kemono.situations import situation
from hanbun.kemono.view import View
from hanbun.studies import stored_results

# Two buns have been spent, so it is the third round.
HANDS = ((1, 2, 3, 4), (1, 2, 4, 5), (1, 3, 4, 6), (1, 2, 5, 6), (3, 4, 5, 6))
RIVALS = (HANDS[2], HANDS[0], HANDS[-1])
MOST_ROWS = 9

# Its coins' points, and its minimum.
Lot = tuple[tuple[int, ...], int]


class Square(NamedTuple):
    """The verdict, how often to make it, and what the rules of thumb give away there."""

    move: Move
    mix: float
    thumb_loss: Loss

    @classmethod
    def of(cls, view: View, advice: Advice[Move]) -> "Square":
        best, loss = advice.choices[0], advice.loss(thumb.follow(view)[1])
        rounded = Loss(round(loss.points, 1), floor(1000 * (loss.chance or 0)) / 1000)
        return cls(best.move, round(best.mix, 2), rounded)


def typical_lots(cards: CardSet) -> list[Lot]:
    """For each red card, coins from evenly across the pile. The poorest lot is first."""
    points = sorted(coin.points for coin in cards.coins)

    def laid(coins: int) -> tuple[int, ...]:
        count = min(coins, len(points))
        return tuple(points[(2 * n + 1) * len(points) // (2 * count)] for n in range(count))

    lots = {(laid(red.coins), red.minimum) for red in cards.reds}
    every = sorted(lots, key=lambda lot: (sum(lot[0]), lot[1], lot[0]))
    rows = min(len(every), MOST_ROWS)
    return [every[row * (len(every) - 1) // max(rows - 1, 1)] for row in range(rows)]


@dataclass(frozen=True)
class Auctions:
    """A row for each lot and a column for each hand."""

    players: int
    # Which of `RIVALS` each rival holds, and whether they have all bid already.
    rivals: int
    last: bool
    cards: CardSet
    rules: Rules

    @cached_property
    def lots(self) -> list[Lot]:
        return typical_lots(self.cards)

    @property
    def places(self) -> list[tuple[int, int]]:
        return list(product(range(len(self.lots)), range(len(HANDS))))

    @property
    def name(self) -> str:
        return f"{self.rivals} {'last' if self.last else 'first'}"

    def view(self, row: int, column: int) -> View:
        coins, minimum = self.lots[row]
        return situation(
            self.players,
            minimum=minimum,
            lot=coins,
            hand=HANDS[column],
            rivals=[RIVALS[self.rivals]] * (self.players - 1),
            acted=["bid"] * (self.players - 1) if self.last else [],
            cards=self.cards,
            rules=self.rules,
        )

    def advised(self, row: int, column: int) -> Square:
        return Square.of(view := self.view(row, column), advise(view))

    def stored(self) -> dict[tuple[int, int], Square]:
        """`advised`, by place. Nothing is stored for other cards or rules."""
        if (self.cards, self.rules) != (stand_in(), Rules()):
            return {}
        cells = stored_results(RESULTS_FILE)[_key(self.players)][self.name]
        return {
            place: Square(read_move(move), mix, Loss(*loss))
            for place, (move, mix, *loss) in zip(self.places, cells, strict=True)
        }


def usual(players: int) -> list[Auctions]:
    settings = product(range(len(RIVALS)), (False, True))
    return [Auctions(players, rivals, last, stand_in(), Rules()) for rivals, last in settings]


def _key(players: int) -> str:
    return f"kemono {players} grid"


def study(players: int) -> tuple[str, object]:
    def cells(grid: Auctions) -> list[tuple[object, ...]]:
        advised = (grid.advised(*place) for place in grid.places)
        return [(str(move), mix, loss.points, loss.chance) for move, mix, loss in advised]

    return _key(players), {grid.name: cells(grid) for grid in usual(players)}
