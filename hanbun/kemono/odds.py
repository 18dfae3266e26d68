"""Exact odds, given a model of how each rival bids. Rivals choose independently."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from math import comb, lcm, prod
from typing import Any, Literal

from hanbun.core import checks
from hanbun.core.chances import Chances, Distribution
from hanbun.core.counting import distribution, ways_by_sum
from hanbun.core.position import Position
from hanbun.errors import ImpossibleCardsError, SetupError
from hanbun.kemono.cards import NUMBERS, Coin, Value, read_value
from hanbun.kemono.rules import PLAYERS, TIES, Fate, Ties, fate, meets
from hanbun.kemono.table import Action, Phase
from hanbun.kemono.view import View

MAX_CHOICES = 30
# How often a rival who is yet to act is taken to bid.
EAGERNESS = Fraction(4, 5)

Rival = Iterable[str | int | Value | None] | Mapping[Any, float | Fraction]
Habit = Literal["sensible", "any", "high"]
HABITS: tuple[Habit, ...] = ("sensible", "any", "high")


class BidOdds(Chances[str]):
    """The chance that each card wins the lot. They needn't add up to 1."""

    _index, _headings = "bid", ("kemono.shown.bid", "kemono.shown.wins")

    def __missing__(self, card: object) -> Fraction:
        """The keys are notation, but a hand may have been given as numbers, or be a view's."""
        if str(card) not in self:
            raise KeyError(card)
        return self[str(card)]


def bid_odds(
    hand: Iterable[str | int | Value] | View,
    rivals: Iterable[Rival] | None = None,
    minimum: int = 0,
    ties: Ties = "next",
) -> BidOdds:
    """The exact chance that each card of a hand wins the lot. Rivals choose independently.

    Args:
        hand: The cards, such as `4` or `"3+"`. A view stands for the hand, the minimum and the
            ties, and for the rivals unless they are given.
        rivals: For each, a list of equally likely cards, or a mapping from card to weight. `None`
            stands for no bid, and so does an empty list.
        minimum: The red card's minimum bid.
        ties: The switch `ties`, which is `"next"` or `"nobody"`.

    Returns:
        A dict from each card's notation to its chance.

    Raises:
        IllegalMoveError: If a view has no lot up for auction.
        ImpossibleCardsError: If a card is no bid.
        SetupError: If there are more than 3 rivals, someone has more than 30 choices, or another
            argument is wrong.
    """
    if isinstance(hand, Position):
        view = checks.instance(hand, View, "view")
        if minimum or ties != "next":
            raise SetupError("view-says-it", names="minimum, ties")
        table = view.table
        table.expect(Phase.ACT, Phase.BUY, Phase.SHOW)
        rivals = usual_rivals(view) if rivals is None else rivals
        return bid_odds(table.hands[view.seat], rivals, table.round.minimum, table.rules.ties)
    if rivals is None:
        raise SetupError("list", name="rivals", given=checks.quoted(rivals))
    odds = fate_odds(hand, rivals, minimum, ties)
    return BidOdds({str(card): chances[Fate.WINS] for card, chances in odds.items()})


def usual_rivals(view: View) -> list[Rival]:
    """Each bids any card that can win: surely if its card is down, and never if it has passed."""
    return [usual_bidder(view, seat) for seat in range(view.players) if seat != view.seat]


def usual_bidder(view: View, seat: int) -> Rival:
    round_, bids = view.table.round, {None: EAGERNESS, Action.BID: Fraction(1)}
    eagerness = bids.get(round_.actions[seat], Fraction())
    return rival_model(view.table.hands[seat], round_.minimum, "sensible", eagerness)


def fate_odds(
    hand: Iterable[str | int | Value], rivals: Iterable[Rival], minimum: int, ties: Ties
) -> dict[Value, dict[Fate, Fraction]]:
    """For each card in `hand`, the chance of each fate."""
    cards = dict.fromkeys(map(read_value, checks.items_of(hand, "hand")))
    minimum = checks.number_in(minimum, NUMBERS, "minimum")
    ties = checks.one_of(ties, TIES, "ties", "K9")
    models = [bid_weights(rival) for rival in checks.items_of(rivals, "rivals")]
    checks.number_in(len(models), range(PLAYERS[-1]), "rivals", "K1")
    if max([len(cards), *map(len, models)]) > MAX_CHOICES:
        raise SetupError("too-many-choices", limit=MAX_CHOICES)

    # Who made which bid doesn't matter, so equal sets of bids are merged.
    tables: Mapping[tuple[Value, ...], int] = {(): 1}
    for model in models:
        grown: defaultdict[tuple[Value, ...], int] = defaultdict(int)
        for bids, ways in tables.items():
            for bid, weight in model.items():
                grown[tuple(sorted((*bids, bid))) if bid else bids] += ways * weight
        tables = grown

    total = prod(sum(model.values()) for model in models)
    odds = {}
    for card in cards:
        counts = dict.fromkeys(Fate, 0)
        for bids, ways in tables.items():
            counts[fate(card, bids, minimum, ties)] += ways
        odds[card] = {outcome: Fraction(ways, total) for outcome, ways in counts.items()}
    return odds


def bid_weights(rival: object) -> dict[Value | None, int]:
    """A rival's choices, with whole-number weights."""
    if isinstance(rival, Mapping):
        pairs = checks.items_of(rival.items(), "rival")
    else:
        pairs = tuple((card, 1) for card in checks.items_of(rival, "rival") or [None])
    weights: defaultdict[Value | None, Fraction] = defaultdict(Fraction)
    for card, weight in pairs:
        exact = checks.as_fraction(weight)
        if exact is None or exact < 0:
            raise SetupError("weight", given=checks.quoted(weight))
        weights[None if card is None else read_value(card)] += exact
    if not any(weights.values()):
        raise SetupError("no-weight")
    scale = lcm(*(weight.denominator for weight in weights.values()))
    return {card: int(weight * scale) for card, weight in weights.items()}


def rival_model(
    hand: Sequence[Value], minimum: int, habit: Habit, bids: Fraction
) -> dict[Value | None, Fraction]:
    """How a rival with `hand` acts, if they bid with chance `bids`: 1 once their card is down.

    `"any"` picks evenly from the hand, `"sensible"` from the cards that meet the minimum, and
    `"high"` weights those cards by rank: 1 for the lowest, 2 for the next, and so on. A rival who
    can't meet the minimum stays out, unless they are known to have bid.
    """
    if not hand and bids == 1:
        raise ImpossibleCardsError("rival-has-no-cards", "K7")
    cards = sorted(card for card in hand if habit == "any" or meets(card, minimum))
    if not cards and bids == 1:
        cards = sorted(hand)
    if not cards:
        return {None: Fraction(1)}
    ranks = range(1, len(cards) + 1) if habit == "high" else [1] * len(cards)
    model: defaultdict[Value | None, Fraction] = defaultdict(Fraction, {None: 1 - bids})
    for card, rank in zip(cards, ranks, strict=True):
        model[card] += bids * Fraction(rank, sum(ranks))
    return dict(model)


def lot_worth(coins: Sequence[Coin], sizes: Sequence[int]) -> Distribution:
    """The chance of each worth of a lot from `coins`, whose size is any one of `sizes`.

    K3: a short pile lays what it has.
    """
    pool = Counter(coin.points for coin in coins)
    return distribution(
        (total, Fraction(ways * cards, comb(len(coins), size)))
        for size, cards in Counter(min(size, len(coins)) for size in sizes).items()
        for total, ways in ways_by_sum(pool, size).items()
    )
