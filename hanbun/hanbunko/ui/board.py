"""The companion's screen for Hanbunko: the table in brief, and the keypad."""

from functools import partial

from hanbun.core.counting import without
from hanbun.hanbunko.cards import COPIES, Cards, ascending
from hanbun.hanbunko.table import Phase, Table
from hanbun.hanbunko.tracker import CROSSWISE_DRAWN, Tracker, Wants, score_range
from hanbun.hanbunko.ui import scoring
from hanbun.hanbunko.ui.felt import halved, sweets, turn_on_show
from hanbun.hanbunko.ui.remarks import remarks
from hanbun.hanbunko.view import View
from hanbun.widgets.parts.board import Board, BoardContext
from hanbun.widgets.parts.controls import row
from hanbun.widgets.parts.felt import card, zone
from hanbun.widgets.runtime.html import Child, Html, button, tag
from hanbun.wording import Seat, Words, decimal


def board(tracker: Tracker, context: BoardContext) -> Board:
    view, words = tracker.latest, context.words
    table, turn = view.table, view.table.turn
    around = ((view.seat + step) % view.players for step in range(view.players))
    signal = partial(context.enter, CROSSWISE_DRAWN)
    crosswise = button("crosswise", signal, words("hanbunko.companion.crosswise"), style="option")
    on_show = view.public() if context.hidden else view
    top = (
        tag("div.places", (_seat(on_show, seat, context) for seat in around), data_key="places"),
        tag(
            "div.deck-line",
            tag(
                "span",
                tag("b", words("hanbunko.felt.deck-size", size=table.deck)),
                " · ",
                words("hanbunko.crosswise-waits") if tracker.crosswise else _outlook(table, words),
            ),
            None if table.signalled or tracker.crosswise else crosswise,
            data_key="deck",
        ),
        tag("div.shares", _shares(tracker, context), data_key="shares"),
    )
    left = view.unread or turn.hidden_size - len(view.kept_on(turn)) - len(tracker.typed)
    cue = (
        "over" if view.over else "answer" if tracker.wants is Wants.NOTHING else tracker.wants.value
    )
    if tracker.wants is Wants.OFFER and tracker.typed:
        cue = "offer-more"
    if cue in ("shown", "offer") and turn.elder == view.seat:
        cue += "-own"
    roles = {"elder": Seat(turn.elder), "younger": Seat(turn.younger)}
    prompt = words(f"hanbunko.companion.cue-{cue}", left=left, **roles)
    said = scoring.last_turn(view, context) if view.over else remarks(tracker, context)
    return Board(top, (said, scoring.ranges_note(view, words)), prompt, _keys(tracker, context))


def _seat(view: View, seat: int, context: BoardContext) -> Html:
    turn, words = view.table.turn, context.words
    roles = {turn.elder: words("hanbunko.elder"), turn.younger: words("hanbunko.younger")}
    least, estimate, most = score_range(view, seat)
    score: Child = least
    if least != most:
        score = f"{least}–{most}", tag("small", f" ≈{decimal(estimate, places=0)}")
    if context.hidden and seat == view.seat:
        score = "?"
    return context.seat(
        view, seat, "" if view.over else roles.get(seat, ""), tag("span.score", score)
    )


def _outlook(table: Table, words: Words) -> str:
    last = Seat(table.last_seat)
    if table.ending:
        return words(f"hanbunko.companion.ended-{table.ending.value}", last=last)
    if not table.signalled:
        return words(
            "hanbunko.companion.to-signal", cards=table.deck - table.rules.signal_at, last=last
        )
    return words(
        "hanbunko.companion." + ("last-turn" if table.ending_after_answer else "signalled"),
        last=last,
    )


def _shares(tracker: Tracker, context: BoardContext) -> Child:
    view, words = tracker.latest, context.words
    turn = turn_on_show(view.table)
    if context.hidden:
        view = view.public()
    kept: Child
    offer: Child = sweets(turn.offer)
    if verdict := turn.verdict:
        kept = halved(verdict.kept, verdict.to_elder, words)
        offer = halved(turn.offer, verdict.to_younger, words)
    else:
        known: Cards = without(view.hand_on(turn), turn.offer)
        known = ascending(known + tracker.typed) if tracker.doubted else known
        backs = turn.hidden_size - len(known)
        kept = sweets(known), [card("back", "", label=words("ui.face-down"))] * backs
    held = "kept" if turn.offer else "hand"
    called = tag("b", " +1") if turn.one_more else None
    return (
        zone("kept", (words(f"hanbunko.felt.{held}", who=Seat(turn.elder)), called), kept),
        zone("offer", words("hanbunko.felt.offer", who=Seat(turn.younger)), offer),
    )


def _keys(tracker: Tracker, context: BoardContext) -> Child:
    words, table, wants = context.words, tracker.latest.table, tracker.wants
    unseen = tracker.unseen()

    def number(value: int) -> Html:
        # The counts would give away a hidden hand.
        count = None if context.hidden else tag("small", f"×{unseen[value]}")
        label = (
            None
            if context.hidden
            else words("hanbunko.companion.key", card=value, unseen=unseen[value])
        )
        return context.key(
            str(value), tag("span", value), count, on=wants is not Wants.NOTHING, aria_label=label
        )

    may_call = wants is Wants.OFFER and not tracker.typed and not table.one_more_refusal()
    may_answer = table.phase is Phase.ANSWER and not tracker.doubted
    return (
        tag("div.keypad", map(number, COPIES)),
        row(
            context.key("one more", words("hanbunko.one-more"), style="button", on=may_call)
            if table.rules.one_more
            else None,
            context.key("accept", words("hanbunko.accept"), style="button.primary", on=may_answer),
            context.key("doubt", words("hanbunko.doubt"), style="button.primary", on=may_answer),
        ),
        tag(
            "p.footnote",
            "\N{NO-BREAK SPACE}" if context.hidden else words("hanbunko.companion.unseen"),
        ),
    )
