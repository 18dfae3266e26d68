"""The companion's screen for Kemono Kanjo: the table in brief, and the keys."""

from typing import Any

from hanbun.kemono.cards import Blue, Card, Coin, Red, worth
from hanbun.kemono.faces import face_of
from hanbun.kemono.moves import Buy
from hanbun.kemono.table import Phase, Round
from hanbun.kemono.tracker import Tracker
from hanbun.kemono.ui.felt import blue, coin, red, round_on_show
from hanbun.kemono.ui.remarks import remarks
from hanbun.kemono.view import View
from hanbun.widgets.parts.board import Board, Desk
from hanbun.widgets.parts.controls import row, zone
from hanbun.widgets.runtime.html import Child, Html, tag
from hanbun.wording import Seat

KINDS: dict[Phase, type[Any]] = {Phase.BLUE: Blue, Phase.RED: Red, Phase.COIN: Coin}


def board(tracker: Tracker, desk: Desk) -> Board:
    view, words = tracker.view, desk.words
    table, round_ = view.table, round_on_show(view)
    around = ((view.seat + step) % view.players for step in range(view.players))
    lot_label = words("kemono.felt.lot"), f" {round_.number + 1}/{table.rounds}"
    lot = red(round_.red, words) if round_.red else None, [coin(c.points) for c in round_.lot]
    top = (
        tag(
            "div.places", (_seat(tracker, seat, round_, desk) for seat in around), data_key="places"
        ),
        tag(
            "div.stalls",
            zone("lot", (lot_label, tag("b", words("ui.points", points=worth(round_.lot)))), lot),
            zone(
                "market", words("kemono.felt.market"), (blue(face, words) for face in table.market)
            ),
            data_key="stalls",
        ),
    )
    cue = table.phase.value[0]
    if table.phase in (Phase.RED, Phase.BLUE) and not view.cards.entered:
        cue += "-second" if tracker.typed else "-first"
    if cue == "act" and table.actor == view.seat:
        cue = "act-own"
    who = Seat(len(tracker.shown) if table.phase is Phase.SHOW else table.actor)
    prompt = words(
        f"kemono.table.cue-{cue}", who=who, typed=tracker.typed, number=len(table.round.lot) + 1
    )
    return Board(top, remarks(view, desk), prompt, _keys(tracker, desk))


def _seat(tracker: Tracker, seat: int, round_: Round, desk: Desk) -> Html:
    view, words = tracker.view, desk.words
    table, action = view.table, round_.actions[seat]
    bids = round_.bids or tracker.shown
    bid = bids[seat] if seat < len(bids) else None
    if seat == view.seat and not round_.bids:
        bid = None if desk.hidden else view.bid
    did = (
        words(f"kemono.action.{action.value}") + (f" {bid}" if bid else "")
        if action
        else "\N{NO-BREAK SPACE}"
    )
    role = "ui.winner" if seat in view.winners else "kemono.dealer" if seat == round_.dealer else ""
    purse = table.purses[seat]
    return desk.seat(
        view,
        seat,
        words(role) if role else "",
        tag(
            "span.score",
            words("ui.points", points=worth(purse)),
            " ",
            tag("small", words("kemono.felt.coins", coins=len(purse))),
        ),
        tag("small.held", " ".join(map(str, table.hands[seat])) or words("nothing")),
        tag("span.did", did),
    )


def _keys(tracker: Tracker, desk: Desk) -> Child:
    view, words, table = tracker.view, desk.words, tracker.view.table
    if table.phase in KINDS:
        return _faces(view, desk) if view.cards.entered else _digits(tracker, desk)
    if table.phase is Phase.SHOW:
        hand = dict.fromkeys(table.hands[len(tracker.shown)])
        return tag("div.keypad", (desk.key(f"shows {value}", str(value)) for value in hand))
    if view.over:
        return None
    buys = [_buy(table.for_sale(m.name), desk) for m in table.legal_moves() if isinstance(m, Buy)]
    if table.phase is Phase.BUY:
        return row(buys, desk.key("done", words("kemono.done"), style="button.primary"))
    hand = dict.fromkeys(table.hands[table.actor])
    passing = desk.key("pass", words("kemono.pass"), style="button")
    if table.actor == view.seat:
        return tag("div.keypad", (desk.key(f"bid {v}", str(v)) for v in hand)), row(buys, passing)
    bid = desk.key("bid", words("kemono.table.bid"), style="button.primary.tall", on=bool(hand))
    return row(bid), row(buys, passing)


def _buy(card: Blue, desk: Desk) -> Html:
    price = tag("small", desk.words("kemono.price", price=card.price))
    label = tag("span.priced", desk.words("kemono.table.buy", value=card.value), " ", price)
    return desk.key(str(Buy(card.name)), label, style="button")


def _digits(tracker: Tracker, desk: Desk) -> Child:
    digits = tag("div.keypad", (desk.key(str(digit), digit) for digit in range(10)))
    may_add = tracker.view.table.phase is Phase.BLUE and tracker.typed.isdecimal()
    return digits, row(
        desk.key("+", desk.words("kemono.table.plus"), style="button")
    ) if may_add else None


def _faces(view: View, desk: Desk) -> Html:
    kind = KINDS[view.table.phase]
    # Cards that look alike need only one key.
    cards = {face_of(card): card for card in reversed(view.unseen(kind))}

    def key(card: Card) -> Html:
        entry = f"{kind.__name__.lower()} {card.name}"
        tap = entry, lambda: desk.enter(entry)
        match card:
            case Coin():
                return coin(card.points, desk.words("kemono.felt.coin", points=card.points), tap)
            case Red():
                return red(card, desk.words, tap)
        return blue(card, desk.words, tap)

    return tag("div.cards.faces", map(key, reversed(cards.values())))
