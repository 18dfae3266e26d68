"""Any position in one line, as the view of the seat that must decide."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import chain

from hanbun.core import checks
from hanbun.core.counting import without
from hanbun.core.text import fold
from hanbun.errors import ImpossibleCardsError, SetupError
from hanbun.kemono import events
from hanbun.kemono.card_set import UNENTERED, CardSet, stand_in
from hanbun.kemono.cards import BUNS, NUMBERS, Blue, Card, Coin, Red, Value, read_value
from hanbun.kemono.faces import face_of, read_face, with_face
from hanbun.kemono.record import read_event, write_event
from hanbun.kemono.rules import MARKET_SIZE, Rules
from hanbun.kemono.table import Table
from hanbun.kemono.view import View

Hand = Iterable[str | int | Value]
# In coins. It stands for the price of a blue card in hand, which a reader isn't asked for.
USUAL_PRICE = 2


def situation(
    players: int,
    *,
    minimum: int,
    lot: Iterable[int],
    hand: Hand = BUNS,
    rivals: Iterable[Hand] | None = None,
    acted: Iterable[str] = (),
    purses: Iterable[Iterable[int]] | None = None,
    market: Iterable[str] = (),
    gone: Iterable[str] = (),
    round: int | None = None,
    cards: CardSet | None = None,
    rules: Rules | None = None,
) -> View:
    """Any position in one line, on your turn. The round and `acted` settle which seat is yours.

    Args:
        players: From 2 to 4.
        minimum: The red card's minimum bid.
        lot: Each coin's points. With `minimum`, they must fit a red card of the set.
        hand: Your cards. The default is a full set of buns.
        rivals: The other hands, clockwise from your left. The default is full ones.
        acted: `"bid"` or `"pass"` for each player before you this round.
        purses: Each player's coins as points, yours first. The default is empty ones.
        market: The names of the blue cards for sale.
        gone: The names of any cards that have left the game.
        round: Counted from 1. The default is the earliest that fits.
        cards: The card set. The default is the made-up one.
        rules: The default is the usual rules.

    Returns:
        Your view, ready for odds, advice and pictures.

    Raises:
        ImpossibleCardsError: If the set doesn't hold these cards, or no game could lead here.
        SetupError: If another argument is wrong.
    """
    box = checks.instance_or_default(cards, CardSet, stand_in(), "cards")
    table = Table.new(players, box, rules)
    players, actions = table.players, checks.items_of(acted, "acted")
    if len(actions) >= players:
        raise SetupError("too-many-acted", "K4", most=players - 1)
    hands = [_hand(held) for held in (hand, *one_each(rivals, players - 1, BUNS, "rivals"))]
    box.check_hands(hands)

    left = list(box.every)
    laid = _take_coins(left, lot, "lot")
    coins = [_take_coins(left, held, "purses") for held in one_each(purses, players, (), "purses")]
    for_sale = tuple(map(_blue, _take_named(left, market, "market")))
    lost = _take_named(left, gone, "gone")
    lost += _take_bought(left, hands, lost)

    number = _rounds_played(round, table.rounds, hands, coins, lost)
    seat = (number + len(actions)) % players
    blues_left = sum(isinstance(card, Blue) for card in left)
    found = events.PositionSet(
        number,
        tuple(hands[(other - seat) % players] for other in range(players)),
        tuple(coins[(other - seat) % players] for other in range(players)),
        for_sale,
        coins_left=len(laid) + sum(isinstance(card, Coin) for card in left),
        blues_left=blues_left if len(for_sale) == MARKET_SIZE else 0,  # K6
        gone=tuple(lost),
    )
    view = View.new(players, seat, box, rules)
    view = view.after(read_event(view, write_event(found)))  # checked as a record's line is
    view = view.after(events.Turned(_red(view, minimum, len(laid))))
    for coin in laid:
        view = view.after(events.Turned(_coin(view.unseen(Coin), coin.points)))
    for action in actions:
        bids = checks.one_of(action, ("bid", "pass"), "acted") == "bid"
        view = view.after(events.BidPlaced(view.table.actor) if bids else events.Passed())
    return view


def sketched(
    cards: CardSet,
    rules: Rules,
    *,
    minimum: int,
    lot: Sequence[int],
    hands: Sequence[Hand],
    acted: Sequence[str] = (),
    purses: Sequence[Sequence[int]] = (),
    market: Sequence[str] = (),
    round: int = 1,
) -> View:
    """A `situation` as a reader taps it in, with their own hand and purse first.

    The `market` goes by faces, and a `round` that is too early for the hands and purses is put
    forward. If the box can't hold these cards, the view is of a box that was never entered.
    """
    held = [*purses, *[()] * len(hands)][: len(hands)]
    faces = [read_face(Blue, face) for face in market]

    def within(box: CardSet) -> View:
        at = partial(
            situation,
            len(hands),
            minimum=minimum,
            lot=lot,
            hand=hands[0],
            rivals=hands[1:],
            acted=acted,
            purses=held,
            market=[with_face(box.blues, face).name for face in faces],
            cards=box,
            rules=rules,
        )
        earliest = at()
        return at(round=round) if round > earliest.table.round.number + 1 else earliest

    if cards.entered:
        with suppress(ImpossibleCardsError):
            return within(cards)
    bought = [value for hand in hands for value in without(_hand(hand), BUNS)]
    seen = [
        *(read_face(Coin, str(points)) for points in chain(lot, *held)),
        read_face(Red, f"{minimum}x{len(lot)}"),
        *(read_face(Blue, face) for face in (*market, *(f"{v}x{USUAL_PRICE}" for v in bought))),
    ]
    blanks = without(UNENTERED.every, (UNENTERED.pile(type(card))[0] for card in seen))
    return replace(within(CardSet.of([*seen, *blanks])), cards=UNENTERED)


def one_each(given: object, count: int, default: object, name: str) -> tuple[object, ...]:
    lists = (default,) * count if given is None else checks.items_of(given, name)
    if len(lists) != count:
        raise SetupError("one-each", name=name, wanted=count, given=len(lists))
    return lists


def _hand(given: object) -> tuple[Value, ...]:
    return tuple(sorted(map(read_value, checks.items_of(given, "hand"))))


def _coin(cards: Iterable[Card], points: object) -> Coin:
    for card in cards:
        if isinstance(card, Coin) and card.points == checks.as_int(points):
            return card
    raise ImpossibleCardsError("no-coin-left", "K1", points=checks.quoted(points))


def _take_coins(left: list[Card], given: object, name: str) -> tuple[Coin, ...]:
    taken = []
    for points in checks.items_of(given, name):
        taken.append(_coin(left, points))
        left.remove(taken[-1])
    return tuple(taken)


def _take_named(left: list[Card], given: object, name: str) -> list[Card]:
    taken = []
    for wanted in checks.items_of(given, name):
        by_name = {fold(card.name): card for card in left}
        if not isinstance(wanted, str) or fold(wanted) not in by_name:
            raise ImpossibleCardsError("none-left", "K1", name=checks.quoted(wanted))
        taken.append(by_name[fold(wanted)])
        left.remove(taken[-1])
    return taken


def _blue(card: Card) -> Blue:
    if not isinstance(card, Blue):
        raise ImpossibleCardsError("not-blue", "K2", name=card.name)
    return card


def _take_bought(left: list[Card], hands: list[tuple[Value, ...]], lost: list[Card]) -> list[Blue]:
    """The blue cards that the hands must hold, and that weren't named as gone."""
    bought = [value for hand in hands for value in without(hand, BUNS)]
    taken = []
    for value in without(bought, (card.value for card in lost if isinstance(card, Blue))):
        alike = [card for card in left if isinstance(card, Blue) and card.value == value]
        if not alike:
            raise ImpossibleCardsError("no-blue-left", "K1", value=value)
        taken.append(alike[0])
        left.remove(alike[0])
    return taken


def _rounds_played(
    given: int | None,
    rounds: int,
    hands: list[tuple[Value, ...]],
    purses: list[tuple[Coin, ...]],
    gone: list[Card],
) -> int:
    """In a round, a player spends one card or buys, one purse gains, and one red card goes."""
    least = max(
        *(len(without(BUNS, hand)) + bool(without(hand, BUNS)) for hand in hands),
        sum(map(bool, purses)),
        sum(isinstance(card, Red) for card in gone),
    )
    if given is None:
        played = min(least, rounds - 1)
    else:
        played = checks.number_in(given, range(1, rounds + 1), "round", "K12") - 1
    if played < least:
        raise ImpossibleCardsError("too-early", "K4", least=least + 1, round=played + 1)
    return played


def _red(view: View, minimum: int, coins: int) -> Red:
    """K3: a short pile lays what it has."""
    minimum, reds = checks.number_in(minimum, NUMBERS, "minimum"), view.unseen(Red)
    for red in reds:
        if (red.minimum, min(red.coins, view.table.coins_left)) == (minimum, coins):
            return red
    faces = tuple(dict.fromkeys(map(face_of, reds)))
    raise ImpossibleCardsError("no-such-red", "K3", minimum=minimum, coins=coins, faces=faces)
