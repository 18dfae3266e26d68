"""Hanbunko's kinds of decision, for the trainer."""

from hanbun.core.training import Training
from hanbun.hanbunko.ai import thumb
from hanbun.hanbunko.ai.payoffs import in_last_turns
from hanbun.hanbunko.moves import Call
from hanbun.hanbunko.table import Phase
from hanbun.hanbunko.view import View
from hanbun.wording import Phrase, Seat


def kind_of(view: View) -> str:
    if in_last_turns(view.table):
        return "ending"
    if view.table.phase is Phase.ANSWER:
        return "answer"
    return "call" if Call.ONE_MORE in view.legal_moves() else "split"


def clues(view: View) -> list[Phrase]:
    """What everyone has seen of the hand, and how the rival has fared in the same role."""
    turn, past = view.table.turn, view.table.past
    if view.table.phase is Phase.ANSWER:
        role, rival, turns = "elder", turn.elder, [t for t in past if t.elder == turn.elder]
    else:
        role, rival, turns = "younger", turn.younger, [t for t in past if t.younger == turn.younger]
    guilty = [t.verdict.guilty for t in turns if t.verdict]
    record = {"who": Seat(rival), "turns": len(turns), "doubts": len(guilty), "guilty": sum(guilty)}
    seen = Phrase("hanbunko.clue.seen", known=turn.known)
    return [seen, Phrase(f"hanbunko.clue.{role}", **record)] if turns else [seen]


TRAINING = Training[View](
    kinds=("answer", "split", "call", "ending"),
    kind_of=kind_of,
    dealers=("balanced", "balanced", "thumb", "honest", "greedy", "suspicious"),
    clues=clues,
    rules_of_thumb=lambda view: thumb.sentences(view.rules),
    follow_thumb=thumb.follow,
)
