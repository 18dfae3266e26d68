"""What the companion says besides its advice: the last auction, and the cards to come."""

from collections import Counter
from itertools import starmap

from hanbun.kemono.faces import KINDS, face_of, read_face
from hanbun.kemono.moves import Call
from hanbun.kemono.spec import SPEC
from hanbun.kemono.view import View
from hanbun.widgets.parts import own_cards
from hanbun.widgets.parts.board import BoardContext
from hanbun.widgets.runtime.html import Child, tag
from hanbun.wording import Phrase, Words


def remarks(view: View, context: BoardContext) -> Child:
    words = context.words
    return (
        _news(view, context),
        None if view.over else _to_come(view, words),
        own_cards.stand_in_notice(SPEC, words, view.cards),
    )


def _news(view: View, context: BoardContext) -> Child:
    words = context.words
    auction = [p for p in context.story if p.rule not in ("K5", "K6", "K7") or "low" in p.key]
    if view.over:
        return context.news(view, [p for p in auction if p.rule != "K12"])
    if not view.table.round.red:
        headline = [p for p in auction if p.key.endswith(("took", "unwon", "tie"))]
        return context.news(view, auction, headline[-1:])
    if context.counts_only or not view.legal_moves():
        return None
    if view.legal_moves() == [Call.PASS]:
        return tag("p.answer", words("kemono.companion.must-pass"))
    return tag("p.small", words("companion.hidden")) if context.hidden and view.hand else None


def _to_come(view: View, words: Words) -> Child:
    table = view.table
    left = {"reds": table.reds_left, "coins": table.coins_left, "blues": table.blues_left}
    unseen = (_unseen(view, words, name) for name in ("red", "coin", "blue") if view.cards.entered)
    return tag("p.small", words("kemono.companion.to-come", **left)), unseen


def _unseen(view: View, words: Words, name: str) -> Child:
    """Each face of one kind that may yet turn up, and how many cards have it."""
    kind = KINDS[name]

    def counted(face: str, copies: int) -> Phrase:
        card = Phrase(f"kemono.companion.a-{name}", **read_face(kind, face)._asdict())
        return Phrase("kemono.companion.copies", card=card, copies=copies) if copies > 1 else card

    cards = tuple(starmap(counted, Counter(map(face_of, view.unseen(kind))).items()))
    return tag("p.small", words(f"kemono.companion.unseen-{name}", cards=cards)) if cards else None
