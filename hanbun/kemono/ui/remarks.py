"""What the companion says besides its advice: the last auction, the result, the cards to come."""

from collections import Counter

from hanbun.kemono.cards import Blue, Card, Coin, Red
from hanbun.kemono.moves import Call
from hanbun.kemono.spec import SPEC
from hanbun.kemono.view import View
from hanbun.widgets.parts import own_cards
from hanbun.widgets.parts.board import BoardContext
from hanbun.widgets.parts.story import story
from hanbun.widgets.runtime.html import Child, Html, tag
from hanbun.wording import Phrase, Seat, Words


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
        last_auction = [p for p in auction if p.rule != "K12"]
        return _result(view, words), story(view.game_name, words, last_auction)
    if not view.table.round.red:
        headline = [p for p in auction if p.key.endswith(("took", "unwon", "tie"))]
        lead = (tag("p.answer", words.say(p)) for p in headline[-1:])
        return lead, story(view.game_name, words, auction)
    if context.counts_only or not view.legal_moves():
        return None
    if view.legal_moves() == [Call.PASS]:
        return tag("p.answer", words("kemono.companion.must-pass"))
    return tag("p.small", words("companion.hidden")) if context.hidden and view.hand else None


def _result(view: View, words: Words) -> Html:
    best_first = sorted(enumerate(view.scores), key=lambda entry: -entry[1])
    scores = tuple(
        Phrase("kemono.companion.score", who=Seat(seat), points=points)
        for seat, points in best_first
    )
    key = "won" if len(view.winners) == 1 else "tied"
    winners = tuple(map(Seat, view.winners))
    return tag("p.answer", words(f"kemono.companion.{key}", winners=winners, scores=scores))


def _to_come(view: View, words: Words) -> Child:
    table = view.table
    left = {"reds": table.reds_left, "coins": table.coins_left, "blues": table.blues_left}
    listed = []
    unseen: list[Card] = [*view.unseen(Red), *view.unseen(Coin), *view.unseen(Blue)]
    for card, copies in Counter(unseen if view.cards.entered else ()).items():
        facts = {field: getattr(card, field) for field in card.__match_args__}
        listed.append(
            (
                type(card),
                Phrase(f"kemono.companion.a-{type(card).__name__.lower()}", copies=copies, **facts),
            )
        )
    lines = (
        tag("p.small", words(f"kemono.companion.unseen-{kind.__name__.lower()}", cards=cards))
        for kind in (Red, Coin, Blue)
        if (cards := tuple(phrase for of, phrase in listed if of is kind))
    )
    return tag("p.small", words("kemono.companion.to-come", **left)), lines
