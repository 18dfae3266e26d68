"""Simple opponents. Each sees only its own view."""

from collections.abc import Callable
from random import Random

from hanbun.hanbunko.moves import Call, Keep, Move
from hanbun.hanbunko.rules import is_guilty, safe_share
from hanbun.hanbunko.table import Phase
from hanbun.hanbunko.view import View
from hanbun.playing import make_bot

POOR_HAND = 10


def caught_out(view: View) -> bool:
    """Whether the known cards alone prove the elder guilty."""
    turn = view.table.turn
    return is_guilty(sum(turn.deduced), sum(turn.offer), turn.one_more)


def _random(view: View, chance: Random) -> Move:
    return chance.choice(view.legal_moves())


def _honest(view: View, chance: Random) -> Move:
    """Never cheats, and doubts only with proof."""
    if view.table.phase is Phase.ANSWER:
        return Call.DOUBT if caught_out(view) else Call.ACCEPT
    if sum(view.hand) < POOR_HAND and Call.ONE_MORE in view.legal_moves():
        return Call.ONE_MORE
    return Keep(safe_share(view.hand, view.table.turn.one_more))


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


STYLES = {"random": _random, "honest": _honest, "greedy": _greedy, "suspicious": _suspicious}


def bot(name: str, seed: int | str | None = None) -> Callable[[View], Move]:
    """A player for one seat of one game: `"random"`, `"honest"`, `"greedy"` or `"suspicious"`."""
    return make_bot(STYLES, name, seed)
