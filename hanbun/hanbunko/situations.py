"""Any position in one line, as the view of the seat that must decide."""

from collections.abc import Iterable

from hanbun.core import checks
from hanbun.core.counting import without
from hanbun.errors import ImpossibleCardsError, SetupError
from hanbun.hanbunko import events
from hanbun.hanbunko.cards import Cards, ascending
from hanbun.hanbunko.odds import check_hand, hand_size
from hanbun.hanbunko.rules import Rules, check_share_size, next_younger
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
    """Any position, as the elder's view of a `hand`, or else the younger's view of an `offer`.

    Args:
        players: The number of players, from 3 to 5.
        hand: The elder's whole hand. One with a card more than the rules deal has called One More.
        offer: The cards offered.
        known: The cards that everyone knows the hand to hold. One was shown, and more were
            carried. If none is given, the lowest card of the hand or offer was shown.
        gone: The cards known to be scored or discarded.
        one_more: Whether the elder has called One More.
        rules: The rules, if not the usual ones.
        scores: Each seat's points so far. Otherwise nobody has scored.
        deck: The number of cards left after the draw. Otherwise it is all that aren't named.
        size: The number of cards in the hand, needed only for a short one (H13).
        elder: The elder's seat.
        younger: The younger's seat, if it isn't the one to the elder's left.

    Returns:
        The view of the seat that must decide.

    Raises:
        SetupError: There is neither a hand nor an offer, or a number is out of range.
        ImpossibleCardsError: The deck doesn't hold these cards, or no hand fits them.
        IllegalMoveError: The rules don't allow the call or the split, or the draw ended the game.
    """
    table = Table.new(players, rules)
    rules, read_cards = table.rules, table.rules.copies.read
    if hand is None and offer is None:
        raise SetupError("hand-or-offer")
    held = None if hand is None else ascending(read_cards(hand, "hand"))
    offered = None if offer is None else ascending(read_cards(offer, "offer"))
    seen = ascending(read_cards(known, "known")) or (held or offered or ())[:1]
    lost = ascending(read_cards(gone, "gone"))

    called = one_more is not None and checks.one_of(one_more, (False, True), "one_more")
    if held is not None:
        size = checks.one_of(len(held) if size is None else size, [len(held)], "size")
        called = size > rules.hand_size if one_more is None else called
        check_in_hand(seen, held)
    size = hand_size(size, called, rules)
    if offered is not None:
        check_share_size(offered, size)
    check_hand(size, held or seen, lost, rules)

    carried = seen if len(seen) > 1 else ()
    elder, younger = _seats(table.players, elder, younger, carried)
    before_the_draw = _cards_left(deck, size, carried, lost, rules) + size - len(carried)
    points, unseen = _points(table, scores), (0,) * table.players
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


def _cards_left(deck: int | None, size: int, carried: Cards, gone: Cards, rules: Rules) -> int:
    """The size of the deck once the elder has drawn."""
    most = len(rules.deck) - len(gone) - size
    left = most if deck is None else checks.number_in(deck, range(most + 1), "deck", "H1")
    if size < rules.hand_size and left:
        raise ImpossibleCardsError("short-hand", "H13", size=size, full=rules.hand_size)
    if size == len(carried) and not left:
        raise ImpossibleCardsError("nothing-to-draw", "H13")
    return left


def _points(table: Table, scores: Iterable[int] | None) -> tuple[int, ...]:
    players, worth = table.players, table.rules.copies.worth
    given = (0,) * players if scores is None else checks.items_of(scores, "scores")
    points = tuple(checks.number_in(score, range(worth + 1), "points") for score in given)
    if len(points) != players:
        raise ImpossibleCardsError("score-count", "H14", players=players)
    if sum(points) > worth:
        raise ImpossibleCardsError("too-many-points", "H1", points=sum(points), most=worth)
    return points
