"""The last two rounds of a two-player game, solved to equilibrium.

In the last round no move beats bidding the best card. In the round before, all is in the open but
the dealer's card, so a dealer's bid starts a matrix game: their cards against the other's replies.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from math import comb
from typing import NamedTuple

from hanbun.core.advice import WIN, Choice, merit
from hanbun.core.counting import replaced, without
from hanbun.core.position import leaders
from hanbun.core.work import Work, finish, remembered
from hanbun.kemono.ai.bid_codes import NO_BID, Face, Hand, code, codes, face, taker
from hanbun.kemono.ai.matrix import equilibrium
from hanbun.kemono.cards import Blue, Coin, Red, Value, worth
from hanbun.kemono.events import BidPlaced
from hanbun.kemono.moves import Bid, Buy, Call, Move
from hanbun.kemono.odds import MAX_CHOICES, lot_worth
from hanbun.kemono.rules import meets, payment
from hanbun.kemono.table import Action, Phase
from hanbun.kemono.view import View

# Past any of these, which takes a large card set, the position is left unsolved.
MOST_STEPS = 40_000  # ways to shop
MOST_PURCHASES = 20  # in one round, since each deepens the recursion
MOST_TALLIES = 300_000  # additions to find what the last lot may be worth
MOST_OUTCOMES = 150_000  # auctions and last lots looked at
OUTCOMES_PER_PAUSE = 200
SLIP = 1e-4
DEALER, OTHER = 0, 1


class Worth(NamedTuple):
    """To the dealer."""

    lead: float
    win: float


# What a reply leads to, for each card that the dealer may have bid.
Column = list[Worth]
# A minimum and worth that the last lot may have, with its chance.
_Lot = tuple[int, int, float]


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


# The best that follows from a spot, for the side that is shopping.
_Shopper = Callable[[_Spot], Work[Column]]


def _mean(weighted: Iterable[tuple[float, Worth]]) -> Worth:
    lead = win = 0.0
    for weight, value in weighted:
        lead, win = lead + weight * value.lead, win + weight * value.win
    return Worth(lead, win)


def _against(mix: Sequence[float], column: Column) -> Worth:
    return _mean(zip(mix, column, strict=True))


def _tallies(coins: Sequence[Coin], size: int) -> int:
    """About how many additions `lot_worth` makes, at most."""
    points = [coin.points for coin in coins] or [0]
    spread = size * (max(points) - min(points)) + 1
    worths = min(spread, comb(len(coins), min(size, len(coins) // 2)))
    return sum(min(copies, size) for copies in Counter(points).values()) * size * worths


def _last_lots(view: View) -> Work[list[_Lot]]:
    reds, coins = Counter((red.minimum, red.coins) for red in view.unseen(Red)), view.unseen(Coin)
    lots: defaultdict[tuple[int, int], float] = defaultdict(float)
    tallies = 0
    for (minimum, laid), copies in reds.items():
        size = min(laid, view.table.coins_left)
        tallies += _tallies(coins, size)
        if tallies > MOST_TALLIES:
            raise _TooLargeError
        for total, chance in lot_worth(coins, [size]).items():
            lots[minimum, total] += float(copies * chance / reds.total())
        yield
    return [(*lot, chance) for lot, chance in lots.items()]


class _Round:
    """The round in play, with the last round after it unless this is the last."""

    @classmethod
    def of(cls, view: View) -> Work["_Round"]:
        last = view.table.round.number + 1 == view.table.rounds
        return cls(view, [] if last else (yield from _last_lots(view)))

    def __init__(self, view: View, lots: list[_Lot]) -> None:
        table = self._table = view.table
        seats = table.round.dealer, 1 - table.round.dealer
        self._last = table.round.number + 1 == table.rounds
        self._lots = lots or [(0, 0, 1.0)]
        self._hands = [codes(table.hands[seat]) for seat in seats]
        self._lot, self._steps = worth(table.round.lot), 0
        self._outcomes = self._paused_at = 0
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

        self._outcomes += len(self._lots)
        return _mean(
            (chance, end(lead + self._sign(best_cards, minimum) * lot))
            for minimum, lot, chance in self._lots
        )

    def _auction(self, lead: int, bought: Hand, bids: Hand) -> Worth:
        lead += self._sign(bids, self._table.round.minimum) * self._lot
        sides = zip(self._hands, bids, bought, strict=True)
        return self._last_round(tuple(max((*without(h, [b]), new)) for h, b, new in sides), lead)

    def _column(self, spot: _Spot, rows: Hand, bid: int = NO_BID) -> Work[Column]:
        lead, column = sum(spot.purses[DEALER]) - sum(spot.purses[OTHER]), []
        for row in rows:
            column.append(self._settled(lead, spot.best_bought, (row, bid)))
            self._outcomes += 1
            if self._outcomes > MOST_OUTCOMES:
                raise _TooLargeError
            if self._outcomes > self._paused_at + OUTCOMES_PER_PAUSE:
                self._paused_at = self._outcomes
                yield
        return column

    def _buying(self, spot: _Spot, side: int, card: Face, then: _Shopper) -> Work[Column]:
        """A purchase, averaged over the cards that may refill the market."""
        yield
        self._steps += len(spot.pile) + 1
        if self._steps > MOST_STEPS or self._start.left - spot.left > MOST_PURCHASES:
            raise _TooLargeError
        purse, market = spot.purses[side], without(spot.market, [card])
        purses = replaced(spot.purses, side, without(purse, payment(purse, card[1])))
        bought = replaced(spot.best_bought, side, max(spot.best_bought[side], card[0]))
        if not spot.left:
            return (yield from then(_Spot(market, (), 0, purses, bought)))
        chances, columns = [], []
        for new in dict.fromkeys(spot.pile):
            cards = tuple(sorted((*market, new))), without(spot.pile, [new]), spot.left - 1
            columns.append((yield from then(_Spot(*cards, purses, bought))))
            chances.append(spot.pile.count(new) / len(spot.pile))
        return [_against(chances, list(row)) for row in zip(*columns, strict=True)]

    def _worth_buying(self, spot: _Spot, side: int) -> Iterator[Face]:
        """Nothing is, once neither side could hold a better card than it does for the last lot."""
        tops = [max((*self._hands[s], spot.best_bought[s])) for s in (OTHER, side)]
        if not self._last and any(card[0] > min(tops) for card in spot.market + spot.pile):
            yield from (c for c in dict.fromkeys(spot.market) if c[1] <= len(spot.purses[side]))

    def _shopper(
        self, side: int, stop: _Shopper, best: Callable[[list[Column]], Column]
    ) -> _Shopper:
        """A side's best way to go on: to `stop`, or to buy again."""

        @remembered
        def shop(spot: _Spot) -> Work[Column]:
            columns = [(yield from stop(spot))]
            for card in self._worth_buying(spot, side):
                columns.append((yield from self._buying(spot, side, card, shop)))
            return best(columns)

        return shop

    def _other_shopper(self, rows: Hand, mix: Sequence[float]) -> _Shopper:
        """The other's, against a mix of the dealer's bids."""
        return self._shopper(
            OTHER,
            lambda spot: self._column(spot, rows),
            lambda columns: min(columns, key=lambda column: merit(*_against(mix, column))),
        )

    def _values(self, side: int) -> list[Value]:
        return list(dict.fromkeys(self._table.hands[(self._table.round.dealer + side) % 2]))

    def replies(self, rows: Hand, mix: Sequence[float]) -> Work[dict[Move, Column]]:
        """Each first move of the other's, followed up at its best."""
        spot, shop = self._start, self._other_shopper(rows, mix)
        replies: dict[Move, Column] = {}
        for value in self._values(OTHER):
            replies[Bid(value)] = yield from self._column(spot, rows, code(value))
        for card in self._table.market:
            if card.price <= len(spot.purses[OTHER]):
                replies[Buy(card.name)] = yield from self._buying(spot, OTHER, face(card), shop)
        waiting = yield from self._column(spot, rows)
        return replies | dict.fromkeys((Call.PASS, Call.DONE), waiting)

    def open_moves(self) -> Work[dict[Move, Worth]]:
        """Each move of the dealer's that isn't a bid, followed up at its best."""
        rows, other = (NO_BID,), self._other_shopper((NO_BID,), [1])

        def to_dealer(column: Column) -> float:
            return merit(*column[0])

        def answered(spot: _Spot) -> Work[Column]:
            columns = [(yield from other(spot))]
            for bid in self._hands[OTHER]:
                columns.append((yield from self._column(spot, rows, bid)))
            return min(columns, key=to_dealer)

        shop = self._shopper(DEALER, answered, lambda columns: max(columns, key=to_dealer))
        buys: dict[Move, Worth] = {}
        for card in filter(self._table.can_afford, self._table.market):
            [buys[Buy(card.name)]] = yield from self._buying(self._start, DEALER, face(card), shop)
        [waiting] = yield from answered(self._start)
        return buys | dict.fromkeys((Call.PASS, Call.DONE), waiting)


def _trembling(matrix: list[list[float]]) -> list[list[float]]:
    """Of moves that are equal against perfect play, favour the one that gains from a slip."""
    means = [sum(column) / len(column) for column in zip(*matrix, strict=True)]
    return [
        [x + SLIP * (sum(row) / len(row) + mean) for x, mean in zip(row, means, strict=True)]
        for row in matrix
    ]


class _Auction(NamedTuple):
    """The matrix game after a dealer's bid, solved."""

    rows: Hand
    mix: list[float]
    worths: list[Worth]
    answers: dict[Move, float]
    error: float


def _solve_auction(round_: _Round, values: Sequence[Value]) -> Work[_Auction]:
    """Ways to shop join the matrix as they prove to be best."""
    rows = tuple(map(code, values))
    replies = yield from round_.replies(rows, [1 / len(values)] * len(values))
    del replies[Call.DONE]
    columns = list(reversed(replies.items()))
    while True:
        matrix = [[merit(*c[row]) for _, c in columns] for row in range(len(values))]
        mix, weights = equilibrium(_trembling(matrix))
        yield
        replies = yield from round_.replies(rows, mix)
        del replies[Call.DONE]
        best = min(replies.items(), key=lambda reply: merit(*_against(mix, reply[1])))
        if best in columns:
            break
        columns.append(best)
    played = list(zip(weights, columns, strict=False))
    worths = [_mean((w, c[row]) for w, (_, c) in played) for row in range(len(values))]
    answers: defaultdict[Move, float] = defaultdict(float)
    for weight, (move, _) in played:
        answers[move] += weight
    most = max(merit(*value) for value in worths)
    return _Auction(rows, mix, worths, answers, max(most - merit(*_against(mix, best[1])), 0) / WIN)


def solve(view: View) -> Solution | None:
    """`None` unless two play, the card faces are known, and at most two rounds are left."""
    return finish(solving(view))


def solving(view: View) -> Work[Solution | None]:
    table = view.table
    if view.players != 2 or not view.cards.entered or table.rounds - table.round.number > 2:
        return None
    if any(len(set(hand)) > MAX_CHOICES for hand in table.hands):
        return None
    try:
        return (yield from (_as_dealer if view.seat == table.round.dealer else _as_other)(view))
    except _TooLargeError:
        return None


def _as_dealer(view: View) -> Work[Solution]:
    round_, moves = (yield from _Round.of(view)), view.legal_moves()
    open_moves = yield from round_.open_moves()
    worths = {move: value for move, value in open_moves.items() if move in moves}
    best = max(worths, key=lambda move: merit(*worths[move]))
    mix, rival, error = {best: 1.0}, [], 0.0
    if bids := [move for move in moves if isinstance(move, Bid)]:
        auction = yield from _solve_auction(round_, [bid.value for bid in bids])
        worths |= zip(bids, auction.worths, strict=True)
        gain = merit(*_against(auction.mix, auction.worths)) - merit(*worths[best])
        if gain > (-SLIP if meets(bids[-1].value, view.table.round.minimum) else SLIP):
            mix = dict(zip(bids, auction.mix, strict=True))
        answers, error = auction.answers.items(), auction.error
        rival = [(code(m.value) if isinstance(m, Bid) else NO_BID, w) for m, w in answers]
    choices = [Choice(m, worths[m].lead, mix.get(m, 0.0), worths[m].win) for m in moves]
    return Solution(choices, rival, error)


def _as_other(view: View) -> Work[Solution]:
    table, moves = view.table, view.legal_moves()
    rows: Hand = (NO_BID,)
    weights, mix, error = [1.0], None, 0.0
    if table.round.actions[table.round.dealer] is Action.BID:
        # The dealer's mix was settled before any of this seat's purchases.
        placed = max(i for i, event in enumerate(view.history) if isinstance(event, BidPlaced))
        start, held = view.at_start(), list(dict.fromkeys(table.hands[table.round.dealer]))
        for event in view.history[: placed + 1]:
            start = start.after(event)
            yield
        auction = yield from _solve_auction((yield from _Round.of(start)), held)
        rows, weights, error = auction.rows, auction.mix, auction.error
        mix = auction.answers if table.phase is Phase.ACT else None
    round_ = yield from _Round.of(view)
    replies = yield from round_.replies(rows, weights)
    worths = {move: _against(weights, replies[move]) for move in moves}
    shares = mix or {min(worths, key=lambda move: merit(*worths[move])): 1.0}
    choices = [Choice(m, -worths[m].lead, shares.get(m, 0.0), 1 - worths[m].win) for m in moves]
    return Solution(choices, list(zip(rows, weights, strict=True)), error)
