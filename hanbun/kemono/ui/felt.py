"""Kemono Kanjo's table, as one seat sees it."""

from collections import Counter
from functools import partial

from hanbun.kemono.card_set import CardSet, stand_in
from hanbun.kemono.cards import BUNS, Blue, Coin, Red, Value, worth
from hanbun.kemono.events import PositionSet
from hanbun.kemono.metals import metal
from hanbun.kemono.moves import Bid, Buy
from hanbun.kemono.rules import Fate
from hanbun.kemono.spec import SPEC
from hanbun.kemono.table import Action, Phase, Round
from hanbun.kemono.view import View
from hanbun.widgets.parts import faces, own_cards
from hanbun.widgets.parts.controls import row
from hanbun.widgets.parts.felt import Play, Tap, card, rivals, seat_chip, tabletop, zone
from hanbun.widgets.parts.moments import moment, seam
from hanbun.widgets.runtime.html import Child, Html, join, tag
from hanbun.wording import Seat, Words


def bun(value: Value | str, label: str = "", tap: Tap | None = None, style: str = "") -> Html:
    look = "bun" if str(value) in map(str, BUNS) else "blue"
    return card(f"{look}.{style}", value, label=label, tap=tap)


def coin(
    cards: CardSet, points: int, label: str = "", tap: Tap | None = None, name: str = ""
) -> Html:
    return card(f"coin.{metal(points, cards, name)}", points, label=label, tap=tap)


def named_coin(face: Coin, cards: CardSet, words: Words, tap: Tap | None = None) -> Html:
    return coin(cards, face.points, words("kemono.felt.coin", points=face.points), tap, face.name)


def red(face: Red, words: Words, tap: Tap | None = None, style: str = "") -> Html:
    return card(
        f"red.{style}",
        "",
        tag("small", words("kemono.felt.minimum")),
        tag("b", face.minimum),
        tag("small.price", f"×{face.coins}"),
        label=words("kemono.felt.red", minimum=face.minimum, coins=face.coins),
        tap=tap,
    )


def blue(face: Blue, words: Words, tap: Tap | None = None) -> Html:
    label = words("kemono.felt.blue", value=face.value, price=face.price)
    return card("blue", face.value, tag("small.price", f"×{face.price}"), label=label, tap=tap)


def round_on_show(view: View) -> Round:
    """Until the next lot, an auction's cards stay where they were turned over."""
    table = view.table
    resting = table.past and not table.round.red and table.past[-1].number + 1 == table.round.number
    return (
        table.past[-1] if resting and not isinstance(view.history[-1], PositionSet) else table.round
    )


def felt(view: View, words: Words, play: Play | None = None) -> Html:
    table = view.table
    round_ = round_on_show(view)
    lot_label = (
        words("kemono.felt.lot"),
        tag("span.tally", f"{round_.number + 1}/{table.rounds}"),
        tag("b.tally", words("ui.points", points=worth(round_.lot))) if round_.lot else None,
    )
    coins = (named_coin(face, view.cards, words) for face in round_.lot)
    market = (
        blue(face, words, _tap(play, Buy(face.name), repeat=face in table.market[:index]))
        for index, face in enumerate(table.market)
    )
    affordable = play and any(map(table.can_afford, table.market))
    market_label = "tap-to-buy" if affordable else "market"
    bidding = play if table.phase is Phase.ACT else None
    hand = (
        bun(value, tap=_tap(bidding, Bid(value), repeat=value in view.hand[:index]))
        for index, value in enumerate(view.hand)
    )
    hand_label = words(
        "kemono.felt.tap-to-bid" if bidding else "kemono.felt.held", who=Seat(view.seat)
    )
    return join(
        tabletop(
            view,
            words,
            tag("div.rivals", (_seat(view, seat, round_, words) for seat in rivals(view))),
            seam(_stamp(round_, words)),
            tag(
                "div.stalls",
                zone("lot", lot_label, red(round_.red, words) if round_.red else None, coins),
                zone("market", words(f"kemono.felt.{market_label}"), market),
                data_key="stalls",
            ),
            tag("div.mine", _seat(view, view.seat, round_, words), data_key="mine"),
            None if view.over else zone("hand", hand_label, hand),
            style="auction",
        ),
        _moves(view, words, play) if play else None,
    )


def _stamp(round_: Round, words: Words) -> Child:
    """Where the lot went, once the bids are shown."""
    if not round_.bids:
        return None
    if (winner := round_.winner) is None:
        return moment("bids", round_.number, "stamp.loss", tag("b", words("kemono.felt.untaken")))
    said = (
        faces.face(words, winner),
        tag("b", words("kemono.felt.taken", who=Seat(winner))),
        tag("span", f"+{worth(round_.lot)}"),
    )
    return moment("bids", round_.number, "stamp.gain", said)


def _tap(play: Play | None, move: Bid | Buy, repeat: bool) -> Tap | None:
    return (str(move) + " again" * repeat, partial(play.move, str(move))) if play else None


def badge_of(view: View, seat: int, round_: Round, words: Words) -> str:
    dealing = seat == round_.dealer and not view.over
    role = "ui.winner" if seat in view.winners else "kemono.dealer" if dealing else None
    return words(role) if role else ""


def _seat(view: View, seat: int, round_: Round, words: Words) -> Html:
    table = view.table
    purse = table.purses[seat]
    held = " ".join(map(str, table.hands[seat])) or words("nothing")
    return seat_chip(
        view,
        seat,
        words,
        badge_of(view, seat, round_, words),
        tag(
            "span.pile.purse",
            words("ui.points", points=worth(purse)),
            tag("small", words("kemono.felt.coins", coins=len(purse))),
            data_pile=len(purse),
        ),
        None if seat == view.seat else tag("small.held", words("kemono.felt.holds", cards=held)),
        tag("div.cards.action", _action(view, seat, round_, words), data_zone=f"bid-{seat}"),
    )


def _action(view: View, seat: int, round_: Round, words: Words) -> Child:
    action = round_.actions[seat]
    if round_.bids and (bid := round_.bids[seat]) and (fate := round_.fates[seat]):
        shown = bun(bid, style="small.lost" if fate is Fate.VOID else f"small.{fate.value}")
        return shown, tag(f"small.fate.{fate.value}", words(f"kemono.fate.{fate.value}"))
    if action is Action.BID:
        own = view.bid if seat == view.seat else None
        return card("back.small", own or "", label=str(own or words("ui.face-down")))
    return tag("small", words(f"kemono.action.{action.value}")) if action else None


def _moves(view: View, words: Words, play: Play) -> Html:
    if view.table.phase is Phase.BUY:
        return row(play.button("done", words("kemono.done"), "button.primary"), key="moves")
    return row(play.button("pass", words("kemono.pass")), key="moves")


def components(words: Words, cards: CardSet | None = None) -> Html:
    cards = cards or stand_in()

    def counted(face: Html, copies: int) -> Html:
        return tag("div.stack", face, tag("span.label", f"×{copies}")) if copies > 1 else face

    groups = {
        "buns": [bun(value) for value in BUNS],
        "coins": [counted(named_coin(c, cards, words), n) for c, n in Counter(cards.coins).items()],
        "reds": [counted(red(face, words), n) for face, n in Counter(cards.reds).items()],
        "blues": [counted(blue(face, words), n) for face, n in Counter(cards.blues).items()],
    }
    zones = (zone(name, words(f"kemono.box.{name}"), faces) for name, faces in groups.items())
    return join(tag("div.shelves", zones), own_cards.stand_in_notice(SPEC, words, cards))
