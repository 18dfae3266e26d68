"""The last two rounds of a two-player game, solved to equilibrium.

In the last round no move beats bidding the best card. In the round before, all is in the open but
the dealer's card, so a dealer's bid starts a matrix game: their cards against the other's replies.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from typing import NamedTuple

from hanbun.advice import WIN, Choice, merit
from hanbun.counting import replaced, without
from hanbun.kemono.cards import Blue, Coin, Red, Value, worth
from hanbun.kemono.codes import NO_BID, Face, Hand, code, codes, face, taker
from hanbun.kemono.events import BidPlaced
from hanbun.kemono.matrix import equilibrium
from hanbun.kemono.moves import Bid, Buy, Call, Move
from hanbun.kemono.odds import lot_worth
from hanbun.kemono.rules import meets, payment
from hanbun.kemono.table import Action, Phase
from hanbun.kemono.view import View
from hanbun.playing import leaders

# More ways to shop than this, which takes a large card set, and the position is left unsolved.
MOST_STEPS = 40_000
SLIP = 1e-4
DEALER, OTHER = 0, 1


class Worth(NamedTuple):
    """To the dealer."""

    lead: float
    win: float


# What a reply leads to, for each card that the dealer may have bid.
Column = list[Worth]


class Solution(NamedTuple):
    choices: list[Choice[Move]]
    # What the rival may bid, with its chance, once a bid of this seat's is down.
    rival: list[tuple[int, float]]
    error: float


class _TooLargeError(Exception):
    pass


class _Spot(NamedTuple):
    """What purchases change. The pairs hold the dealer's first."""

    market: tuple[Face, ...]
    pile: tuple[Face, ...]
    left: int
    purses: tuple[tuple[int, ...], ...]
    best_bought: Hand = (NO_BID, NO_BID)


def _mean(weighted: Iterable[tuple[float, Worth]]) -> Worth:
    lead = win = 0.0
    for weight, value in weighted:
        lead, win = lead + weight * value.lead, win + weight * value.win
    return Worth(lead, win)


def _against(mix: Sequence[float], column: Column) -> Worth:
    return _mean(zip(mix, column, strict=True))


def _last_lots(view: View) -> list[tuple[int, int, float]]:
    """Each minimum and worth that the last lot may have, with its chance."""
    reds = Counter((red.minimum, red.coins) for red in view.unseen(Red))
    lots: defaultdict[tuple[int, int], float] = defaultdict(float)
    for (minimum, size), copies in reds.items():
        worths = lot_worth(view.unseen(Coin), [min(size, view.table.coins_left)])
        for total, chance in worths.items():
            lots[minimum, total] += float(copies * chance / reds.total())
    return [(*lot, chance) for lot, chance in lots.items()]


class _Round:
    """The round in play, with the last round after it unless this is the last."""

    def __init__(self, view: View) -> None:
        table = self._table = view.table
        seats = table.round.dealer, 1 - table.round.dealer
        self._last = table.round.number + 1 == table.rounds
        self._lots = ([] if self._last else _last_lots(view)) or [(0, 0, 1.0)]
        self._hands = [codes(table.hands[seat]) for seat in seats]
        self._lot, self._steps = worth(table.round.lot), 0
        purses = tuple(tuple(coin.points for coin in table.purses[seat]) for seat in seats)
        pile = tuple(sorted(map(face, view.unseen(Blue))))
        market = tuple(sorted(map(face, table.market)))
        self._start = _Spot(market, pile, min(table.blues_left, len(pile)), purses)
        self._lead = sum(purses[DEALER]) - sum(purses[OTHER])
        self._last_round, self._settled = cache(self._played_out), cache(self._auction)

    def _sign(self, bids: Hand, minimum: int) -> int:
        return {DEALER: 1, OTHER: -1, None: 0}[taker(bids, minimum, self._table.rules.ties)]

    def _played_out(self, best_cards: Hand, lead: int) -> Worth:
        def end(final: int) -> Worth:
            winners = leaders((final, 0))
            return Worth(final - self._lead, (DEALER in winners) / len(winners))

        return _mean(
            (chance, end(lead + self._sign(best_cards, minimum) * lot))
            for minimum, lot, chance in self._lots
        )

    def _auction(self, lead: int, bought: Hand, bids: Hand) -> Worth:
        lead += self._sign(bids, self._table.round.minimum) * self._lot
        sides = zip(self._hands, bids, bought, strict=True)
        return self._last_round(tuple(max((*without(h, [b]), new)) for h, b, new in sides), lead)

    def _column(self, spot: _Spot, rows: Hand, bid: int = NO_BID) -> Column:
        lead = sum(spot.purses[DEALER]) - sum(spot.purses[OTHER])
        return [self._settled(lead, spot.best_bought, (row, bid)) for row in rows]

    def _buying(
        self, spot: _Spot, side: int, card: Face, then: Callable[[_Spot], Column]
    ) -> Column:
        """A purchase, averaged over the cards that may refill the market."""
        self._steps += len(spot.pile) + 1
        if self._steps > MOST_STEPS:
            raise _TooLargeError
        purse, market = spot.purses[side], without(spot.market, [card])
        purses = replaced(spot.purses, side, without(purse, payment(purse, card[1])))
        bought = replaced(spot.best_bought, side, max(spot.best_bought[side], card[0]))
        if not spot.left:
            return then(_Spot(market, (), 0, purses, bought))
        chances, columns = [], []
        for new in dict.fromkeys(spot.pile):
            cards = tuple(sorted((*market, new))), without(spot.pile, [new]), spot.left - 1
            columns.append(then(_Spot(*cards, purses, bought)))
            chances.append(spot.pile.count(new) / len(spot.pile))
        return [_against(chances, list(row)) for row in zip(*columns, strict=True)]

    def _worth_buying(self, spot: _Spot, side: int) -> Iterator[Face]:
        """Nothing is, once neither side could hold a better card than it does for the last lot."""
        tops = [max((*self._hands[s], spot.best_bought[s])) for s in (OTHER, side)]
        if not self._last and any(card[0] > min(tops) for card in spot.market + spot.pile):
            yield from (c for c in dict.fromkeys(spot.market) if c[1] <= len(spot.purses[side]))

    def _shopper(self, rows: Hand, mix: Sequence[float]) -> Callable[[_Spot], Column]:
        """The other's best way to go on shopping, against a mix of the dealer's bids."""

        @cache
        def shop(spot: _Spot) -> Column:
            more = (self._buying(spot, OTHER, c, shop) for c in self._worth_buying(spot, OTHER))
            return min((self._column(spot, rows), *more), key=lambda c: merit(*_against(mix, c)))

        return shop

    def _values(self, side: int) -> list[Value]:
        return list(dict.fromkeys(self._table.hands[(self._table.round.dealer + side) % 2]))

    def replies(self, rows: Hand, mix: Sequence[float]) -> dict[Move, Column]:
        """Each first move of the other's, followed up at its best."""
        spot, shop = self._start, self._shopper(rows, mix)
        replies: dict[Move, Column] = {
            Bid(value): self._column(spot, rows, code(value)) for value in self._values(OTHER)
        }
        for card in self._table.market:
            if card.price <= len(spot.purses[OTHER]):
                replies[Buy(card.name)] = self._buying(spot, OTHER, face(card), shop)
        return replies | dict.fromkeys((Call.PASS, Call.DONE), self._column(spot, rows))

    def open_moves(self) -> dict[Move, Worth]:
        """Each move of the dealer's that isn't a bid, followed up at its best."""
        rows, other = (NO_BID,), self._shopper((NO_BID,), [1])

        def answered(spot: _Spot) -> Column:
            bids = (self._column(spot, rows, bid) for bid in self._hands[OTHER])
            return min((other(spot), *bids), key=lambda column: merit(*column[0]))

        @cache
        def shop(spot: _Spot) -> Column:
            more = (self._buying(spot, DEALER, c, shop) for c in self._worth_buying(spot, DEALER))
            return max((answered(spot), *more), key=lambda column: merit(*column[0]))

        buys: dict[Move, Worth] = {
            Buy(card.name): self._buying(self._start, DEALER, face(card), shop)[0]
            for card in self._table.market
            if self._table.can_afford(card)
        }
        return buys | dict.fromkeys((Call.PASS, Call.DONE), answered(self._start)[0])


def _trembling(matrix: list[list[float]]) -> list[list[float]]:
    """Of moves that are equal against perfect play, favour the one that gains from a slip."""
    means = [sum(column) / len(column) for column in zip(*matrix, strict=True)]
    return [
        [x + SLIP * (sum(row) / len(row) + mean) for x, mean in zip(row, means, strict=True)]
        for row in matrix
    ]


class _Auction:
    """The matrix game after a dealer's bid. Ways to shop join it as they prove to be best."""

    def __init__(self, round_: _Round, values: Sequence[Value]) -> None:
        self.rows = tuple(map(code, values))
        replies = round_.replies(self.rows, [1 / len(values)] * len(values))
        del replies[Call.DONE]
        columns = list(reversed(replies.items()))
        while True:
            matrix = [[merit(*c[row]) for _, c in columns] for row in range(len(values))]
            self.mix, weights = equilibrium(_trembling(matrix))
            replies = round_.replies(self.rows, self.mix)
            del replies[Call.DONE]
            best = min(replies.items(), key=lambda reply: merit(*_against(self.mix, reply[1])))
            if best in columns:
                break
            columns.append(best)
        played = list(zip(weights, columns, strict=False))
        self.worths = [_mean((w, c[row]) for w, (_, c) in played) for row in range(len(values))]
        self.answers: defaultdict[Move, float] = defaultdict(float)
        for weight, (move, _) in played:
            self.answers[move] += weight
        most = max(merit(*value) for value in self.worths)
        self.error = max(most - merit(*_against(self.mix, best[1])), 0) / WIN


def solve(view: View) -> Solution | None:
    """`None` unless two play, the card faces are known, and at most two rounds are left."""
    table = view.table
    if view.players != 2 or not view.cards.entered or table.rounds - table.round.number > 2:
        return None
    try:
        return _as_dealer(view) if view.seat == table.round.dealer else _as_other(view)
    except _TooLargeError:
        return None


def _as_dealer(view: View) -> Solution:
    round_, moves = _Round(view), view.legal_moves()
    worths = {move: value for move, value in round_.open_moves().items() if move in moves}
    best = max(worths, key=lambda move: merit(*worths[move]))
    mix, rival, error = {best: 1.0}, [], 0.0
    if bids := [move for move in moves if isinstance(move, Bid)]:
        auction = _Auction(round_, [bid.value for bid in bids])
        worths |= zip(bids, auction.worths, strict=True)
        gain = merit(*_against(auction.mix, auction.worths)) - merit(*worths[best])
        if gain > (-SLIP if meets(bids[-1].value, view.table.round.minimum) else SLIP):
            mix = dict(zip(bids, auction.mix, strict=True))
        answers, error = auction.answers.items(), auction.error
        rival = [(code(m.value) if isinstance(m, Bid) else NO_BID, w) for m, w in answers]
    choices = [Choice(m, worths[m].lead, mix.get(m, 0.0), worths[m].win) for m in moves]
    return Solution(choices, rival, error)


def _as_other(view: View) -> Solution:
    table, moves = view.table, view.legal_moves()
    rows: Hand = (NO_BID,)
    weights, mix, error = [1.0], None, 0.0
    if table.round.actions[table.round.dealer] is Action.BID:
        # The dealer's mix was settled before any of this seat's purchases.
        placed = max(i for i, event in enumerate(view.history) if isinstance(event, BidPlaced))
        start = view.at_start().after_all(view.history[: placed + 1])
        auction = _Auction(_Round(start), list(dict.fromkeys(table.hands[table.round.dealer])))
        rows, weights, error = auction.rows, auction.mix, auction.error
        mix = auction.answers if table.phase is Phase.ACT else None
    replies = _Round(view).replies(rows, weights)
    worths = {move: _against(weights, replies[move]) for move in moves}
    shares = mix or {min(worths, key=lambda move: merit(*worths[move])): 1.0}
    choices = [Choice(m, -worths[m].lead, shares.get(m, 0.0), 1 - worths[m].win) for m in moves]
    return Solution(choices, list(zip(rows, weights, strict=True)), error)
