"""Any position in one line, as the view of the seat that must decide."""

from collections.abc import Iterable

from hanbun.core import checks
from hanbun.core.counting import without
from hanbun.errors import ImpossibleCardsError, SetupError
from hanbun.hanbunko import events
from hanbun.hanbunko.cards import DECK, Cards, ascending, read_cards
from hanbun.hanbunko.odds import check_hand, hand_size
from hanbun.hanbunko.rules import HAND_SIZE, Rules, check_share_size, next_younger
from hanbun.hanbunko.table import Phase, Table
from hanbun.hanbunko.view import View, check_in_hand
from hanbun.wording import Seat


def situation(
    players: int,
    *,
    hand: Iterable[int] | None = None,
    offer: Iterable[int] | None = None,
    known: Iterable[int] = (),
    gone: Iterable[int] = (),
    one_more: bool | None = None,
    rules: Rules | None = None,
    scores: Iterable[int] | None = None,
    deck: int | None = None,
    size: int | None = None,
    elder: int = 0,
    younger: int | None = None,
) -> View:
    """The elder's view of a `hand`, or else the younger's view of an `offer`.

    `known`, `gone`, `one_more` and `size` are as in `doubt_odds`. One known card was shown, and
    more were carried; if none is given, the lowest card of the hand or offer was shown. Unless
    told otherwise, nobody has scored, the `deck` holds every card that isn't named, and seat 0
    offers to its left. A `hand` of five has called One More.
    """
    table = Table.new(players, rules)
    if hand is None and offer is None:
        raise SetupError("hand-or-offer")
    held = None if hand is None else ascending(read_cards(hand, "hand"))
    offered = None if offer is None else ascending(read_cards(offer, "offer"))
    seen = ascending(read_cards(known, "known")) or (held or offered or ())[:1]
    lost = ascending(read_cards(gone, "gone"))

    called = one_more is not None and checks.one_of(one_more, (False, True), "one_more")
    if held is not None:
        size = checks.one_of(len(held) if size is None else size, [len(held)], "size")
        called = size > HAND_SIZE if one_more is None else called
        check_in_hand(seen, held)
    size = hand_size(size, called)
    if offered is not None:
        check_share_size(offered, size)
    check_hand(size, held or seen, lost)

    carried = seen if len(seen) > 1 else ()
    elder, younger = _seats(table.players, elder, younger, carried)
    before_the_draw = _cards_left(deck, size, carried, lost) + size - len(carried)
    points, unseen = _points(table.players, scores), (0,) * table.players
    view = View.new(table.players, younger if held is None else elder, rules)
    view = view.after(
        events.PositionSet(elder, younger, before_the_draw, carried, points, unseen, lost)
    )
    if not carried:
        view = view.after(events.Shown(seen[0]))
    if called:
        view = view.after(events.CalledOneMore())
    view.table.expect(Phase.SPLIT)  # H11: that draw may have ended the game
    if drawn := without(held or (), seen):
        view = view.after(events.Drew(elder, view.table.turn.number, drawn))
    return view.after(events.Offered(offered)) if offered else view


def _seats(players: int, elder: int, younger: int | None, carried: Cards) -> tuple[int, int]:
    elder = checks.number_in(elder, range(players), "seat")
    left = next_younger(players, elder, elder)
    younger = left if younger is None else checks.number_in(younger, range(players), "seat")
    if carried and younger not in (left, elder):
        raise SetupError("carried-goes-left", "H4", who=Seat(left))
    return elder, younger


def _cards_left(deck: int | None, size: int, carried: Cards, gone: Cards) -> int:
    """The size of the deck once the elder has drawn."""
    most = len(DECK) - len(gone) - size
    left = most if deck is None else checks.number_in(deck, range(most + 1), "deck", "H1")
    if size < HAND_SIZE and left:
        raise ImpossibleCardsError("short-hand", "H13", size=size, full=HAND_SIZE)
    if size == len(carried) and not left:
        raise ImpossibleCardsError("nothing-to-draw", "H13")
    return left


def _points(players: int, scores: Iterable[int] | None) -> tuple[int, ...]:
    given = (0,) * players if scores is None else checks.items_of(scores, "scores")
    points = tuple(checks.number_in(score, range(sum(DECK) + 1), "points") for score in given)
    if len(points) != players:
        raise ImpossibleCardsError("score-count", "H14", players=players)
    if sum(points) > sum(DECK):
        raise ImpossibleCardsError("too-many-points", "H1", points=sum(points), most=sum(DECK))
    return points
