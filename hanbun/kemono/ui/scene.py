"""Kemono Kanjo's table, for a stand-alone picture."""

from dataclasses import replace

from hanbun.kemono.card_set import stand_in
from hanbun.kemono.cards import BUNS, Value, worth
from hanbun.kemono.metals import metal
from hanbun.kemono.rules import Fate
from hanbun.kemono.table import Action, Round
from hanbun.kemono.ui.felt import badge_of, round_on_show
from hanbun.kemono.view import View
from hanbun.widgets.parts.svg.scene import Piece, Player, Scene, Zone
from hanbun.wording import Seat, Words


def scene(view: View, words: Words) -> Scene:
    table, round_ = view.table, round_on_show(view)
    lot = [
        Piece(metal(coin.points, view.cards, coin.name), str(coin.points)) for coin in round_.lot
    ]
    if red := round_.red:
        minimum = words("kemono.felt.minimum")
        lot.insert(0, Piece("red", str(red.minimum), heading=minimum, coins=red.coins))
    points = words("ui.points", points=worth(round_.lot))
    tally = f"{round_.number + 1}/{table.rounds} · {points}"
    market = [Piece("blue", str(card.value), coins=card.price) for card in table.market]
    for_bids = Zone(words("kemono.felt.lot"), lot, span=2, tally=tally)
    for_sale = Zone(words("kemono.felt.market"), market or [Piece("slot")])
    hand = Zone(words("kemono.felt.held", who=Seat(view.seat)), [*map(_bun, view.hand)])
    return Scene(
        [_player(view, seat, round_, words) for seat in range(view.players)],
        [[for_bids, for_sale]],
        hand=None if view.over else hand,
        footnote=words("kemono.stand-in") if view.cards == stand_in() else "",
    )


def _bun(value: Value) -> Piece:
    return Piece("plain", str(value), "bun") if value in BUNS else Piece("blue", str(value))


def _player(view: View, seat: int, round_: Round, words: Words) -> Player:
    purse, action, piece = view.table.purses[seat], round_.actions[seat], None
    coins = words("kemono.felt.coins", coins=len(purse))
    lines = [f"{words('ui.points', points=worth(purse))} · {coins}"]
    if seat != view.seat:
        held = " ".join(map(str, view.table.hands[seat])) or words("nothing")
        lines.append(words("kemono.felt.holds", cards=held))
    if round_.bids and (bid := round_.bids[seat]) and (fate := round_.fates[seat]):
        piece = replace(_bun(bid), struck=fate is Fate.VOID)
        lines.append(words(f"kemono.fate.{fate.value}"))
    elif action:
        lines.append(words(f"kemono.action.{action.value}"))
        if action is Action.BID:
            piece = Piece("back", str(view.bid or "") if seat == view.seat else "")
    return Player(badge_of(view, seat, round_, words), lines, piece, won=seat in view.winners)
