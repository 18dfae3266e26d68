"""Kemono Kanjo's kinds of decision, for the trainer."""

from hanbun.core.training import Training
from hanbun.kemono.ai import bid_grid, thumb
from hanbun.kemono.moves import Buy
from hanbun.kemono.table import Action
from hanbun.kemono.view import View
from hanbun.wording import Phrase

LAST_ROUNDS = 3


def kind_of(view: View) -> str:
    table = view.table
    if table.rounds - table.round.number <= LAST_ROUNDS:
        return "ending"
    if any(isinstance(move, Buy) for move in view.legal_moves()):
        return "shop"
    return "contest" if Action.BID in table.round.actions else "open"


def clues(view: View) -> list[Phrase]:
    return [Phrase("kemono.clue.left", lots=view.table.rounds - view.table.round.number)]


TRAINING = Training[View](
    kinds=("open", "contest", "shop", "ending"),
    kind_of=kind_of,
    dealers=("shrewd", "shrewd", "thumb", "honest", "greedy", "suspicious"),
    clues=clues,
    rules_of_thumb=thumb.rules,
    follow_thumb=thumb.follow,
    grid_study=bid_grid.study,
)
