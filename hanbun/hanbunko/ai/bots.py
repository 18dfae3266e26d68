"""Opponents. Each sees only its own view."""

from collections.abc import Callable
from random import Random

from hanbun.core.position import make_bot
from hanbun.hanbunko.ai import thumb
from hanbun.hanbunko.ai.advice import advise
from hanbun.hanbunko.ai.balanced import ELDER_SCALE, is_full, state_of, strategy
from hanbun.hanbunko.moves import Call, Keep, Move
from hanbun.hanbunko.rules import shares
from hanbun.hanbunko.table import Phase
from hanbun.hanbunko.view import View

POOR_HAND = 10


def caught_out(view: View) -> bool:
    """Whether the known cards alone prove the elder guilty."""
    turn = view.table.turn
    return view.rules.is_guilty(sum(turn.deduced), sum(turn.offer), turn.one_more)


def _random(view: View, chance: Random) -> Move:
    return chance.choice(view.legal_moves())


def _honest(view: View, chance: Random) -> Move:
    """Never cheats, and doubts only with proof."""
    if view.table.phase is Phase.ANSWER:
        return Call.DOUBT if caught_out(view) else Call.ACCEPT
    if sum(view.hand) < POOR_HAND and Call.ONE_MORE in view.legal_moves():
        return Call.ONE_MORE
    return Keep(thumb.honest_share(view))


def _greedy(view: View, chance: Random) -> Move:
    """Keeps its two best cards, and expects the same of anyone who makes a small offer."""
    if view.table.phase is Phase.ANSWER:
        return Call.DOUBT if sum(view.table.turn.offer) < POOR_HAND // 2 else _honest(view, chance)
    return Keep(view.hand[1:][-2:])


def _suspicious(view: View, chance: Random) -> Move:
    """Splits honestly, and doubts every other offer on a hunch."""
    if view.table.phase is Phase.ANSWER and chance.random() < 0.5:
        return Call.DOUBT
    return _honest(view, chance)


def _thumb(view: View, chance: Random) -> Move:
    return thumb.follow(view)[1]


def _balanced(view: View, chance: Random) -> Move:
    """Plays the tables as they are, blind to the counted deck, the end and its rivals."""
    turn, hand = view.table.turn, view.hand
    if not is_full(turn, view.rules):
        return _honest(view, chance)
    solved, state = strategy(view.players, view.rules), state_of(turn, view.players)
    if view.table.phase is Phase.ANSWER:
        doubts = chance.random() < solved.doubt(state, turn.one_more, turn.offer)
        return Call.DOUBT if doubts else Call.ACCEPT
    may_call = not view.table.one_more_refusal()
    if may_call and chance.randrange(ELDER_SCALE) < solved.one_more(state, hand):
        return Call.ONE_MORE
    splits = shares(hand)
    return Keep(chance.choices(splits, [solved.keep(state, hand, kept) for kept in splits])[0])


def _expert(view: View, chance: Random) -> Move:
    return advise(view).drawn(chance)


STYLES = {
    "random": _random,
    "honest": _honest,
    "greedy": _greedy,
    "suspicious": _suspicious,
    "thumb": _thumb,
    "balanced": _balanced,
    "expert": _expert,
}
# Those that play only by rules that have been solved.
SOLVED_STYLES = ("balanced", "expert")


def bot(name: str, seed: int | str | None = None) -> Callable[[View], Move]:
    """A player for one seat of one game.

    Args:
        name: Its style: `"random"`, `"honest"`, `"greedy"`, `"suspicious"`, `"thumb"`, `"balanced"`
            or `"expert"`.
        seed: Fixes its choices. Without it, they differ each time.

    Returns:
        A function from a view to a move, for that view's turn.

    Raises:
        SetupError: There is no such style, or the seed is neither a whole number nor a text.
    """
    return make_bot(STYLES, name, seed)
