"""Opponents. Each sees only its own view."""

from collections.abc import Callable
from random import Random

from hanbun.core.position import make_bot
from hanbun.kemono.ai import thumb
from hanbun.kemono.ai.advice import advise
from hanbun.kemono.ai.shrewd import shrewd
from hanbun.kemono.cards import Value, worth
from hanbun.kemono.moves import Bid, Buy, Call, Move
from hanbun.kemono.rules import meets
from hanbun.kemono.table import Phase
from hanbun.kemono.view import View


def useful_cards(view: View) -> list[Value]:
    """The cards in hand that meet this round's minimum, lowest first."""
    return [card for card in view.hand if meets(card, view.table.round.minimum)]


def _random(view: View, chance: Random) -> Move:
    return chance.choice(view.legal_moves())


def _honest(view: View, chance: Random) -> Move:
    """Bids about as high as the lot is rich, and sits out when no card would do."""
    cards = useful_cards(view)
    if view.table.phase is Phase.BUY or not cards:
        return view.legal_moves()[-1]
    typical_lot = worth(view.cards.coins) / len(view.cards.reds)
    richness = worth(view.table.round.lot) / (2 * typical_lot or 1)
    return Bid(cards[min(int(richness * len(cards) + chance.random()), len(cards) - 1)])


def _greedy(view: View, chance: Random) -> Move:
    """Bids its best card at once, and shops when no card would do."""
    if view.table.phase is Phase.BUY:
        return Call.DONE
    if cards := useful_cards(view):
        return Bid(cards[-1])
    rounds_left = view.table.rounds - view.table.round.number - 1
    buys = [move for move in view.legal_moves() if isinstance(move, Buy)]
    return chance.choice(buys) if buys and rounds_left else Call.PASS


def _suspicious(view: View, chance: Random) -> Move:
    """Fears that a high bid will be matched, so it bids the lowest card that will do."""
    cards = useful_cards(view)
    return view.legal_moves()[-1] if view.table.phase is Phase.BUY or not cards else Bid(cards[0])


def _thumb(view: View, chance: Random) -> Move:
    return thumb.follow(view)[1]


def _expert(view: View, chance: Random) -> Move:
    """Draws its move from the advice's mix, against its rivals' habits."""
    return advise(view).drawn(chance)


STYLES = {
    "random": _random,
    "honest": _honest,
    "greedy": _greedy,
    "suspicious": _suspicious,
    "thumb": _thumb,
    "shrewd": shrewd,
    "expert": _expert,
}


def bot(name: str, seed: int | str | None = None) -> Callable[[View], Move]:
    """A player for one seat of one game.

    Args:
        name: One of the names in `STYLES`.
        seed: Makes its random choices the same on every run.

    Returns:
        A function from the seat's view to its move.

    Raises:
        SetupError: No style has that name, or the seed is neither a number nor a text.
    """
    return make_bot(STYLES, name, seed)
