"""The parts for a new question: every lot, every round of bids, and how a round is judged."""

from collections import Counter
from collections.abc import Iterable, Mapping
from fractions import Fraction
from itertools import product
from math import comb, prod

from hanbun.core import checks
from hanbun.core.chances import Distribution
from hanbun.core.counting import draws
from hanbun.core.position import Position
from hanbun.errors import ImpossibleCardsError, SetupError
from hanbun.kemono import rules
from hanbun.kemono.card_set import CardSet, stand_in
from hanbun.kemono.cards import NUMBERS, Coin, Red, Value, read_value
from hanbun.kemono.odds import MAX_CHOICES, Rival, bid_weights, usual_bidder
from hanbun.kemono.rules import PLAYERS, TIES, Fate, Ties
from hanbun.kemono.table import Phase
from hanbun.kemono.view import View

MAX_LOTS = 200_000


def lots(
    size: int | View | None = None, gone: Iterable[int] = (), *, cards: CardSet | None = None
) -> Distribution:
    """Every lot that could be laid, with its exact chance.

    Args:
        size: The number of coins. Without it, any red card of the set says how many. A view
            stands for every argument, and gives the lot of the next red card to turn up.
        gone: The points of each coin that has left the pile.
        cards: The card set. The default is the made-up one.

    Returns:
        A distribution of ascending tuples of the coins' points.

    Raises:
        ImpossibleCardsError: If the set lacks a coin of `gone`, or a view has no round to come.
        SetupError: If an argument is wrong, the faces were never entered, or the coins make more
            than 200,000 different lots.
    """
    if isinstance(size, Position):
        view = checks.instance(size, View, "view")
        if checks.items_of(gone, "gone") or cards is not None:
            raise SetupError("view-says-it", names="gone, cards")
        return _next_lots(view)
    box = _entered(checks.instance_or_default(cards, CardSet, stand_in(), "cards"))
    points = (checks.number_in(p, NUMBERS, "coin-worth") for p in checks.items_of(gone, "gone"))
    coins = box.coins_besides(points)
    if size is None:
        return _lots(coins, [min(red.coins, len(coins)) for red in box.reds])
    return _lots(coins, [checks.number_in(size, range(len(coins) + 1), "lot-size", "K3")])


def _entered(cards: CardSet) -> CardSet:
    if not cards.entered:
        raise SetupError("faces-unknown")
    return cards


def _next_lots(view: View) -> Distribution:
    _entered(view.cards)
    table = view.table
    if view.over or table.round.number + bool(table.round.red) >= table.rounds:
        raise ImpossibleCardsError("no-round-left", "K12")
    # K3: a short pile lays what it has.
    return _lots(view.unseen(Coin), [min(red.coins, table.coins_left) for red in view.unseen(Red)])


def _lots(coins: tuple[Coin, ...], sizes: list[int]) -> Distribution:
    pool = Counter(coin.points for coin in coins)
    if _different_draws(pool, max(sizes)) > MAX_LOTS:
        raise SetupError("too-many-lots", limit=MAX_LOTS)
    return Distribution.of(
        (lot, Fraction(ways * reds, comb(len(coins), size)))
        for size, reds in Counter(sizes).items()
        for lot, ways in draws(pool, size)
    )


def _different_draws(pool: Mapping[int, int], most: int) -> int:
    """How many there are of up to `most` cards."""
    by_size = [1] + [0] * most
    for copies in pool.values():
        by_size = [sum(by_size[max(size - copies, 0) : size + 1]) for size in range(most + 1)]
    return sum(by_size)


def bids(players: Iterable[Rival] | View) -> Distribution:
    """Every way for a round's bids to fall, with its exact chance. Players choose independently.

    Args:
        players: For each player, a list of equally likely cards, or a mapping from card to
            weight. `None` stands for no bid. A view stands for all of its seats, who bid as the
            rivals of `bid_odds(view)` do, but for its own card once that is down.

    Returns:
        A distribution of tuples, with each player's card or `None`. Cards compare as bids do, and
        have a `number` and a `plus`.

    Raises:
        IllegalMoveError: If a view has no lot up for auction.
        ImpossibleCardsError: If a card is no bid.
        SetupError: If there are more than 4 players, a player has more than 30 choices, or a
            weight is wrong.
    """
    if isinstance(players, Position):
        view = checks.instance(players, View, "view")
        view.table.expect(Phase.ACT, Phase.BUY, Phase.SHOW)
        own = {view.seat: [view.bid]} if view.bid else {}
        return bids([own.get(seat) or usual_bidder(view, seat) for seat in range(view.players)])
    models = [bid_weights(player) for player in checks.items_of(players, "players")]
    checks.number_in(len(models), range(1, PLAYERS.stop), "players", "K1")
    if max(map(len, models)) > MAX_CHOICES:
        raise SetupError("too-many-choices", limit=MAX_CHOICES)
    weights = map(prod, product(*(model.values() for model in models)))
    return Distribution.of(zip(product(*models), weights, strict=True))


def fates(
    bids: Iterable[str | int | Value | None], minimum: int = 0, ties: Ties = "next"
) -> tuple[str | None, ...]:
    """What becomes of each bid of a round (rules K8 to K10).

    Args:
        bids: Each player's card, or `None` for no bid.
        minimum: The red card's minimum bid.
        ties: The switch `ties`, which is `"next"` or `"nobody"`.

    Returns:
        For each player, `"wins"`, `"void"`, `"beaten"`, `"too-low"`, or `None` for no bid.

    Raises:
        ImpossibleCardsError: If a card is no bid.
        SetupError: If another argument is wrong.
    """
    cards = tuple(None if bid is None else read_value(bid) for bid in checks.items_of(bids, "bids"))
    minimum = checks.number_in(minimum, NUMBERS, "minimum")
    fated = rules.fates(cards, minimum, checks.one_of(ties, TIES, "ties", "K9"))
    return tuple(fate.value if fate else None for fate in fated)


def winner(
    bids: Iterable[str | int | Value | None], minimum: int = 0, ties: Ties = "next"
) -> int | None:
    """Who takes the lot.

    Args:
        bids: Each player's card, or `None` for no bid.
        minimum: The red card's minimum bid.
        ties: The switch `ties`, which is `"next"` or `"nobody"`.

    Returns:
        The player's place in `bids`, from 0, or `None` if the lot goes unwon.

    Raises:
        ImpossibleCardsError: If a card is no bid.
        SetupError: If another argument is wrong.
    """
    fated = fates(bids, minimum, ties)
    return fated.index(Fate.WINS.value) if Fate.WINS.value in fated else None
