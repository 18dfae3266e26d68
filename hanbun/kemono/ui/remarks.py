"""What the companion says about the bid at hand, and the cards still to come."""

from collections import Counter
from fractions import Fraction

from hanbun.kemono.cards import Blue, Card, Coin, Red, worth
from hanbun.kemono.odds import MAX_CHOICES, fate_odds, rival_model
from hanbun.kemono.rules import Fate
from hanbun.kemono.spec import SPEC
from hanbun.kemono.table import Action, Phase
from hanbun.kemono.ui.bid_tool import Auction, best_card, fates_table
from hanbun.kemono.view import View
from hanbun.widgets.parts import own_cards
from hanbun.widgets.parts.board import BoardContext
from hanbun.widgets.parts.story import story
from hanbun.widgets.runtime.html import Child, tag
from hanbun.wording import Phrase, Words

EAGERNESS = Fraction(Auction.eagerness, 100)


def remarks(view: View, context: BoardContext) -> Child:
    words, table = context.words, view.table
    deciding = table.phase in (Phase.ACT, Phase.BUY) and table.round.actions[view.seat] is None
    shown: Child
    if deciding and view.hand and not context.counts_only:
        shown = tag("p.small", words("companion.hidden")) if context.hidden else _bids(view, words)
    else:
        auction = [p for p in context.story if p.rule not in ("K5", "K6", "K7") or "low" in p.key]
        headline = [p for p in auction if p.key.endswith(("took", "unwon", "tie", "won", "shared"))]
        fresh = not table.round.red or view.over
        shown = (
            (tag("p.answer", words.say(p)) for p in headline[-1:]),
            story(view.game_name, words, auction),
        )
        shown = shown if fresh else None
    return (
        shown,
        None if view.over else _to_come(view, words),
        own_cards.stand_in_notice(SPEC, words, view.cards),
    )


def _bids(view: View, words: Words) -> Child:
    table, round_ = view.table, view.table.round
    if any(len(set(hand)) >= MAX_CHOICES for hand in table.hands):  # no bid is a choice too
        return None
    chances = {None: EAGERNESS, Action.BID: Fraction(1)}
    models = [
        rival_model(hand, round_.minimum, "sensible", chances.get(round_.actions[seat], Fraction()))
        for seat, hand in enumerate(table.hands)
        if seat != view.seat
    ]
    odds = fate_odds(view.hand, models, round_.minimum, table.rules.ties)
    card, lot = best_card(odds), worth(round_.lot)
    chance = odds[card][Fate.WINS]
    key = "best" if chance else "hopeless"
    return (
        tag("p.answer", words(f"kemono.companion.{key}", card=card, chance=chance)),
        fates_table(words, odds, lot),
        tag("p.small", words("kemono.companion.model", eagerness=EAGERNESS)),
    )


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
