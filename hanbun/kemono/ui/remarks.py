"""What the companion says about the bid at hand, and the cards still to come."""

from collections import Counter
from fractions import Fraction

from hanbun.kemono.cards import Blue, Card, Coin, Red, worth
from hanbun.kemono.odds import MAX_CHOICES, fate_odds, rival_model
from hanbun.kemono.rules import Fate
from hanbun.kemono.table import Action, Phase
from hanbun.kemono.ui.bid_tool import Auction, best_card, fates_table
from hanbun.kemono.ui.felt import stand_in_notice
from hanbun.kemono.view import View
from hanbun.widgets.parts.board import Desk
from hanbun.widgets.parts.controls import story
from hanbun.widgets.runtime.html import Child, tag
from hanbun.wording import Phrase, Words

EAGERNESS = Fraction(Auction.eagerness, 100)


def remarks(view: View, desk: Desk) -> Child:
    words, table = desk.words, view.table
    deciding = table.phase in (Phase.ACT, Phase.BUY) and table.round.actions[view.seat] is None
    shown: Child
    if deciding and view.hand and not desk.counts_only:
        shown = tag("p.small", words("table.hidden")) if desk.hidden else _bids(view, words)
    else:
        auction = [p for p in desk.story if p.rule not in ("K5", "K6", "K7") or "low" in p.key]
        headline = [p for p in auction if p.key.endswith(("took", "unwon", "tie", "won", "shared"))]
        fresh = not table.round.red or view.over
        shown = (tag("p.answer", words.say(p)) for p in headline[-1:]), story(words, auction)
        shown = shown if fresh else None
    return shown, None if view.over else _to_come(view, words), stand_in_notice(words, view.cards)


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
        tag("p.answer", words(f"kemono.table.{key}", card=card, chance=chance)),
        fates_table(words, odds, lot),
        tag("p.small", words("kemono.table.model", eagerness=EAGERNESS)),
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
                Phrase(f"kemono.table.a-{type(card).__name__.lower()}", copies=copies, **facts),
            )
        )
    lines = (
        tag("p.small", words(f"kemono.table.unseen-{kind.__name__.lower()}", cards=cards))
        for kind in (Red, Coin, Blue)
        if (cards := tuple(phrase for of, phrase in listed if of is kind))
    )
    return tag("p.small", words("kemono.table.to-come", **left)), lines
