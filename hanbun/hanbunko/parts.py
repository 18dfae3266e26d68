"""The rules of a split, as parts from which to build a question. They take any deck's cards."""

from collections.abc import Iterable

from hanbun.core import checks
from hanbun.core.counting import without
from hanbun.errors import SetupError
from hanbun.hanbunko.cards import VALUES, Cards, ascending
from hanbun.hanbunko.rules import HAND_SIZES, Rules, lighter_heap, rules_given, shares

# The largest hand, after One More.
MOST_CARDS = HAND_SIZES[-1] + 1


def _read(given: object, name: str) -> Cards:
    items = checks.items_of(given, name)
    if len(items) > MOST_CARDS:
        raise SetupError("too-many-cards", limit=MOST_CARDS)
    return ascending(checks.number_in(item, VALUES, "card-value", "H1") for item in items)


def splits(hand: Iterable[int]) -> list[tuple[Cards, Cards]]:
    """Every distinct way to split a hand (H4).

    Args:
        hand: The values of up to six cards, in any order.

    Returns:
        Pairs of the cards kept and the cards offered, each ascending. Neither is ever empty.

    Raises:
        SetupError: `hand` is not a list of up to six values.
    """
    cards = _read(hand, "hand")
    return [(kept, without(cards, kept)) for kept in shares(cards)]


def halve(share: Iterable[int]) -> Cards:
    """Halve a share, as whoever loses a doubt must (H8).

    Args:
        share: The values of up to six cards, in any order.

    Returns:
        The cards that stay, ascending. A single card leaves none.

    Raises:
        SetupError: `share` is not a list of up to six values.
    """
    return lighter_heap(_read(share, "share"))


def is_guilty(
    kept: Iterable[int], offered: Iterable[int], one_more: bool = False, rules: Rules | None = None
) -> bool:
    """Whether a doubt would find the elder guilty (H6, H9).

    Args:
        kept: The values of the hidden share.
        offered: The values of the offer.
        one_more: Whether the elder called One More.
        rules: The rules that give One More's limit, if not the usual ones.

    Returns:
        Whether `kept` adds up to more than `offered`, or reaches the limit after One More.

    Raises:
        SetupError: A share is not a list of up to six values, or another argument is of the
            wrong type.
    """
    called = checks.one_of(one_more, (False, True), "one_more")
    sums = sum(_read(kept, "kept")), sum(_read(offered, "offered"))
    return rules_given(rules).is_guilty(*sums, called)
