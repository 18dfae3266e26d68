"""What the companion says besides its advice: the last auction, and the cards to come."""

from collections import Counter
from itertools import starmap

from hanbun.kemono.faces import KINDS, face_of, read_face
from hanbun.kemono.moves import Call
from hanbun.kemono.spec import SPEC
from hanbun.kemono.table import Phase
from hanbun.kemono.teaching.narration import bids_in
from hanbun.kemono.view import View
from hanbun.widgets.parts import own_cards
from hanbun.widgets.parts.board import BoardContext
from hanbun.widgets.runtime.html import Child, tag
from hanbun.wording import Phrase, Seat, Words


def remarks(view: View, context: BoardContext) -> Child:
    words = context.words
    return (
        _news(view, context),
        None if view.over else _to_come(view, words),
        own_cards.stand_in_notice(SPEC, words, view.cards),
    )


def what_to_do(view: View, context: BoardContext) -> Child:
    """For a phone in the middle: whose turn it is, and what the rules ask of them."""
    table, round_ = view.table, view.table.round
    (key, rule), red = table.phase.value, round_.red
    if table.phase is Phase.RED and not table.past and not round_.number:
        key, rule = "first-red", "K2"
    facts = {"who": Seat(table.actor), "minimum": round_.minimum, "coins": red and red.coins}
    step = Phrase(f"kemono.do.{key}", rule, **facts)
    notes = [Phrase("kemono.do.bids", "K9", **facts)] if table.phase is Phase.ACT else []
    bought = [phrase for phrase in context.story[-3:] if phrase.key.endswith("bought")]
    news = context.news(view, bought[-1:]) if red else _news(view, context)
    return news, context.next_step(view, step, *notes)


def logged(view: View) -> Phrase:
    round_ = view.table.past[-1]
    lot = tuple(coin.points for coin in round_.lot)
    return Phrase("kemono.companion.logged", minimum=round_.minimum, lot=lot, bids=bids_in(round_))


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
