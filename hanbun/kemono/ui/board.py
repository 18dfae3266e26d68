"""The companion's screen for Kemono Kanjo: the table in brief, and the keys."""

from hanbun.kemono.cards import Blue, Card, Coin, Red, worth
from hanbun.kemono.companion import Companion
from hanbun.kemono.faces import face_of
from hanbun.kemono.moves import Buy
from hanbun.kemono.table import Phase, Round
from hanbun.kemono.ui.felt import blue, named_coin, red, round_on_show
from hanbun.kemono.ui.remarks import remarks, what_to_do
from hanbun.kemono.view import View
from hanbun.widgets.parts.board import Board, BoardContext
from hanbun.widgets.parts.controls import row
from hanbun.widgets.parts.felt import zone
from hanbun.widgets.runtime.html import Child, Html, tag
from hanbun.wording import Seat

KINDS: dict[Phase, type[Card]] = {Phase.BLUE: Blue, Phase.RED: Red, Phase.COIN: Coin}


def board(companion: Companion, context: BoardContext) -> Board:
    view, words = companion.view, context.words
    table, round_ = view.table, round_on_show(view)
    around = ((view.seat + step) % view.players for step in range(view.players))
    seats = (_seat(companion, seat, round_, context) for seat in around)
    places = tag("div.places", seats, data_key="places")
    if view.over:
        return Board((context.result(view), places), remarks(view, context))
    lot_label = words("kemono.felt.lot"), f" {round_.number + 1}/{table.rounds}"
    coins = [named_coin(face, view.cards, words) for face in round_.lot]
    lot = red(round_.red, words) if round_.red else None, coins
    top = (
        places,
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
        cue += "-second" if companion.typed else "-first"
    if cue == "act" and companion.seated and table.actor == view.seat:
        cue = "act-own"
    seat = len(companion.shown) if table.phase is Phase.SHOW else table.actor
    who = Seat(seat)
    prompt = words(
        f"kemono.companion.cue-{cue}",
        who=who,
        typed=companion.typed,
        number=len(table.round.lot) + 1,
    )
    # Cards turn up for nobody in particular, so a red card and its coins can be tapped in one go.
    keys_for = "" if table.phase in KINDS else f"{table.settled} {table.phase.name} {seat}"
    said = remarks(view, context) if companion.seated else what_to_do(view, context)
    return Board(top, said, prompt, _keys(companion, context), keys_for)


def _seat(companion: Companion, seat: int, round_: Round, context: BoardContext) -> Html:
    view, words = companion.view, context.words
    table, action = view.table, round_.actions[seat]
    bids = round_.bids or companion.shown
    bid = bids[seat] if seat < len(bids) else None
    if seat == view.seat and not round_.bids:
        bid = None if context.hidden else view.bid
    did = (
        words(f"kemono.action.{action.value}") + (f" {bid}" if bid else "")
        if action
        else "\N{NO-BREAK SPACE}"
    )
    roles = dict.fromkeys(view.winners, "ui.winner") or {round_.dealer: "kemono.dealer"}
    purse = table.purses[seat]
    return context.seat(
        view,
        seat,
        words(roles[seat]) if seat in roles else "",
        tag(
            "span.score",
            words("ui.points", points=worth(purse)),
            " ",
            tag("small", words("kemono.felt.coins", coins=len(purse))),
        ),
        tag("small.held", " ".join(map(str, table.hands[seat])) or words("nothing")),
        tag("span.did", did),
    )


def _keys(companion: Companion, context: BoardContext) -> Child:
    view, words, table = companion.view, context.words, companion.view.table
    if table.phase in KINDS:
        return _faces(view, context) if view.cards.entered else _digits(companion, context)
    if table.phase is Phase.SHOW:
        hand = dict.fromkeys(table.hands[len(companion.shown)])
        return context.keypad(hand, "shows ")
    buys = [
        _buy(table.for_sale(m.name), context) for m in table.legal_moves() if isinstance(m, Buy)
    ]
    if table.phase is Phase.BUY:
        return row(buys, context.key("done", words("kemono.done"), style="button.primary"))
    hand = dict.fromkeys(table.hands[table.actor])
    passing = context.key("pass", words("kemono.pass"), style="button")
    if companion.seated and table.actor == view.seat:
        return context.keypad(hand, "bid "), row(buys, passing)
    bid = context.key(
        "bid", words("kemono.companion.bid"), style="button.primary.tall", on=bool(hand)
    )
    return row(bid), row(buys, passing)


def _buy(card: Blue, context: BoardContext) -> Html:
    price = tag("small", context.words("kemono.price", price=card.price))
    label = tag("span.priced", context.words("kemono.companion.buy", value=card.value), " ", price)
    return context.key(str(Buy(card.name)), label, style="button")


def _digits(companion: Companion, context: BoardContext) -> Child:
    keys = (context.key(str(digit), digit, begun=len(companion.typed)) for digit in range(10))
    digits = tag("div.keypad", keys)
    may_add = companion.view.table.phase is Phase.BLUE and companion.typed.isdecimal()
    return digits, row(
        context.key("+", context.words("kemono.companion.plus"), style="button")
    ) if may_add else None


def _faces(view: View, context: BoardContext) -> Html:
    kind = KINDS[view.table.phase]
    # Cards that look alike need only one key.
    cards = {face_of(card): card for card in reversed(view.unseen(kind))}

    def key(card: Card) -> Html:
        entry = f"{kind.__name__.lower()} {card.name}"
        tap = entry, lambda: context.enter(entry)
        match card:
            case Coin():
                return named_coin(card, view.cards, context.words, tap)
            case Red():
                return red(card, context.words, tap)
        return blue(card, context.words, tap)

    return tag("div.cards.faces", map(key, reversed(cards.values())))
