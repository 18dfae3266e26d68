"""The companion's screen for Hanbunko: the table in brief, and the keypad."""

from functools import partial

from hanbun.core.counting import without
from hanbun.hanbunko.cards import Cards, ascending
from hanbun.hanbunko.companion import CROSSWISE_DRAWN, Companion, Wants
from hanbun.hanbunko.missed import CARRIED
from hanbun.hanbunko.table import Phase, Table
from hanbun.hanbunko.ui import scoring
from hanbun.hanbunko.ui.felt import halved, sweets, turn_on_show
from hanbun.hanbunko.ui.prompts import catching_up, what_to_do
from hanbun.hanbunko.ui.remarks import last_turn, remarks
from hanbun.hanbunko.view import View
from hanbun.widgets.parts.board import Board, BoardContext
from hanbun.widgets.parts.controls import row
from hanbun.widgets.parts.felt import card, zone
from hanbun.widgets.runtime.html import Child, Html, button, tag
from hanbun.wording import Seat, Words


def board(companion: Companion, context: BoardContext) -> Board:
    view, tally = companion.latest, companion.tally
    on_show = view.public() if context.hidden else view
    seats = (_seat(companion, on_show, seat, context) for seat in view.seats_around)
    places = tag("div.places", seats, data_key="places")
    if view.winners:
        return Board((scoring.winner(view, context), places), last_turn(view, context))
    shares = tag("div.shares", _shares(companion, context), data_key="shares")
    asking_roles = companion.gap and not companion.gap.carrying
    table = places, _deck_line(companion, context), None if asking_roles else shares
    keys = _keys(companion, context)
    said: Child
    if tally:
        said = scoring.pile(tally, context), last_turn(view, context)
        return Board(table, said, scoring.cue(tally, context), keys, f"pile {tally.seat}")
    if companion.gap:
        said = catching_up(companion.gap, context)
    elif companion.seated:
        said = remarks(companion, context), scoring.ranges_note(view, context)
    else:
        said = what_to_do(companion, context)
    return Board(
        table, said, _cue(companion, context.words), keys, f"turn {view.table.turn.number}"
    )


def _deck_line(companion: Companion, context: BoardContext) -> Html:
    table, words = companion.latest.table, context.words
    signal = partial(context.enter, CROSSWISE_DRAWN)
    crosswise = button("crosswise", signal, words("hanbunko.companion.crosswise"), style="option")
    # In the middle, the room goes to the instructions, for as long as the count can be trusted.
    trusted = not companion.seated and not table.missed
    return tag(
        "div.deck-line" + ".brief" * trusted,
        tag(
            "span",
            tag("b", words("hanbunko.felt.deck-size", size=f"{'≤' * table.missed}{table.deck}")),
            " · ",
            words("hanbunko.crosswise-waits") if companion.crosswise else _outlook(table, words),
        ),
        None if table.signalled or companion.crosswise or trusted else crosswise,
        data_key="deck",
    )


def _cue(companion: Companion, words: Words) -> str:
    view, turn = companion.latest, companion.latest.table.turn
    hidden = turn.hidden_size - len(view.kept_on(turn)) - len(companion.typed)
    left = hidden if companion.doubted else view.unread
    cue = "answer" if companion.wants is Wants.NOTHING else companion.wants.value
    if companion.wants is Wants.OFFER and companion.typed:
        cue = "offer-more"
    if cue in ("shown", "offer") and companion.seated and turn.elder == view.seat:
        cue += "-own"
    roles = {"elder": Seat(turn.elder), "younger": Seat(turn.younger)}
    return words(f"hanbunko.companion.cue-{cue}", left=left, **roles)


def _seat(companion: Companion, view: View, seat: int, context: BoardContext) -> Html:
    turn, tally = view.table.turn, companion.tally
    roles = {turn.elder: "hanbunko.elder", turn.younger: "hanbunko.younger"}
    if view.over:
        roles = {} if context.hidden else dict.fromkeys(view.winners, "ui.winner")
    score: Child
    if context.hidden and seat == view.seat:
        score = "?"
    elif tally and (counted := tally.scores[seat]) is not None:
        score = counted
    elif companion.seated:
        score = scoring.score(view, seat, context)
    else:
        score = scoring.open_score(view, seat, context.words)
    role = context.words(roles[seat]) if seat in roles else ""
    return context.seat(view, seat, role, tag("span.score", score))


def _outlook(table: Table, words: Words) -> str:
    last = Seat(table.last_seat)
    if table.ending:
        return words(f"hanbunko.companion.ended-{table.ending.value}", last=last)
    if table.missed and not table.signalled:
        return words("hanbunko.companion.watch-for-signal", last=last)
    if not table.signalled:
        return words(
            "hanbunko.companion.to-signal", cards=table.deck - table.rules.signal_at, last=last
        )
    return words(
        "hanbunko.companion." + ("last-turn" if table.ending_after_answer else "signalled"),
        last=last,
    )


def _shares(companion: Companion, context: BoardContext) -> Child:
    view, words = companion.latest, context.words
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
        known = ascending(known + companion.typed) if companion.doubted else known
        backs = turn.hidden_size - len(known)
        kept = sweets(known), [card("back", "", label=words("ui.face-down"))] * backs
    held = "kept" if turn.offer else "hand"
    called = tag("b", " +1") if turn.one_more else None
    return (
        zone("kept", (words(f"hanbunko.felt.{held}", who=Seat(turn.elder)), called), kept),
        zone("offer", words("hanbunko.felt.offer", who=Seat(turn.younger)), offer),
    )


def _keys(companion: Companion, context: BoardContext) -> Child:
    words, table, wants = context.words, companion.latest.table, companion.wants
    unseen, tally = companion.unseen(), companion.tally

    def count(value: int) -> tuple[Child, str]:
        label = words("hanbunko.companion.key", card=value, unseen=unseen[value])
        return tag("small", f"×{unseen[value]}"), label

    digits = scoring.digit_keys(tally, context) if tally and not tally.by_cards else None
    on = bool(tally) or wants is not Wants.NOTHING
    # The counts would give away a hidden hand, and a whole table isn't helped to count cards.
    counts = companion.seated and not context.hidden
    cards = context.keypad(table.rules.copies, on=on, note=count if counts else None)
    keypad = tag("div.keypad", digits, data_key="keypad") if digits else cards
    key = words("hanbunko.companion.unseen") if counts and not digits else "\N{NO-BREAK SPACE}"
    note = tag("p.footnote", key) if companion.seated else None
    if tally:
        return keypad, scoring.pile_buttons(tally, context), note
    if wants is Wants.CARRIED:
        done = context.key(CARRIED, words("hanbunko.missed.done"), style="button.primary")
        return keypad, row(done), note

    may_call = wants is Wants.OFFER and not companion.typed and not table.one_more_refusal()
    may_answer = table.phase is Phase.ANSWER and not companion.doubted
    return (
        keypad,
        row(
            context.key("one more", words("hanbunko.one-more"), style="button", on=may_call)
            if table.rules.one_more
            else None,
            context.key("accept", words("hanbunko.accept"), style="button.primary", on=may_answer),
            context.key("doubt", words("hanbunko.doubt"), style="button.primary", on=may_answer),
        ),
        note,
    )
