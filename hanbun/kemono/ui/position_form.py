"""Kemono Kanjo's fields in the "set the position" form."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from hanbun.core.counting import replaced
from hanbun.core.notation import Fields
from hanbun.kemono.cards import BUNS, Blue, Card, Coin, Red, Value
from hanbun.kemono.faces import KINDS, face_of, read_face
from hanbun.kemono.rules import MARKET_SIZE
from hanbun.kemono.ui.felt import blue, bun, coin, red
from hanbun.kemono.view import View
from hanbun.widgets.parts.board import Form
from hanbun.widgets.parts.controls import menu
from hanbun.widgets.runtime.html import Child, Html, tag
from hanbun.wording import Seat

DIGITS = range(10)
ANY_VALUE = [Value(number, plus) for number in DIGITS for plus in (False, True)]


def _counting_face_down(form: Form) -> Form:
    """The form, with the blue pile as it lies on the table.

    A position's pile also holds the market's missing cards, which are asked for next. At the
    table they are face up already, so taking a wrong card out of the market costs the pile none.
    """

    def shifted(fields: Fields, sign: int) -> Fields:
        text, missing = " ".join(fields["blue-pile"]).strip(), MARKET_SIZE - len(fields["market"])
        if missing <= 0 or not text.isdecimal() or not int(text):
            return fields
        return {**fields, "blue-pile": (str(max(int(text) + sign * missing, 0)),)}

    return replace(
        form, fields=shifted(form.fields, -1), change=lambda fields: form.change(shifted(fields, 1))
    )


def _any_market(form: Form) -> Child:
    """A box that was never entered may hold any face, so each is chosen by its numbers."""
    words, market = form.words, tuple(form.fields["market"])

    def stall(index: int) -> Html:
        value, _, price = market[index].partition("x") if index < len(market) else ("", "", "1")

        def put(value: str, price: str) -> object:
            faces = replaced((*market, ""), index, f"{value}x{price}" if value else "")
            return form.set("market", [face for face in faces if face])

        values = {"": words("nothing")} | {v: v for v in (*map(str, ANY_VALUE), value) if v}
        prices = {p: f"×{p}" for p in (*map(str, DIGITS), price)}
        label = words("kemono.stall.card", number=index + 1)
        name, bid, cost = f"market:{index}", words("kemono.stall.bid"), words("kemono.stall.price")
        menus = (
            menu(f"{name}:value", bid, values, value, partial(put, price=price)),
            menu(f"{name}:price", cost, prices, price, partial(put, value)) if value else None,
        )
        return tag(
            "div.field",
            tag("div.label", label, aria_hidden=True),
            tag("div.pairs", menus, role="group", aria_label=label),
            data_key=name,
        )

    return map(stall, range(min(len(market) + 1, MARKET_SIZE)))


def fields(view: View, form: Form) -> Child:
    words, box, form = form.words, view.cards, _counting_face_down(form)

    def say(key: str, **facts: object) -> str:
        return words(f"kemono.companion.form-{key}", **facts)

    def face(kind: type[Card]) -> Callable[..., Html]:
        def draw(text: str) -> Html:
            match card := read_face(kind, text):
                case Coin():
                    return coin(box, card.points)
                case Red():
                    return red(card, words)
            return blue(card, words)

        return draw

    def keys(kind: type[Card]) -> list[str]:
        return list(
            dict.fromkeys(map(face_of, box.pile(kind)) if box.entered else map(str, DIGITS))
        )

    values = sorted({*BUNS, *(b.value for b in box.blues)}) if box.entered else ANY_VALUE
    seats = (
        (
            form.cards(f"hand{seat}", say("hand", who=Seat(seat)), list(map(str, values)), bun),
            form.cards(f"purse{seat}", say("purse", who=Seat(seat)), keys(Coin), face(Coin)),
        )
        for seat in ((view.seat + step) % view.players for step in range(view.players))
    )
    gone = (
        form.cards(f"gone-{name}", say(f"gone-{name}"), keys(kind), face(kind))
        for name, kind in KINDS.items()
    )
    return (
        form.number("round", say("round", rounds=view.table.rounds)),
        seats,
        form.cards("market", say("market"), keys(Blue), face(Blue))
        if box.entered
        else _any_market(form),
        tag("div.pairs", (form.number(pile, say(pile)) for pile in ("coin-pile", "blue-pile"))),
        gone if box.entered else None,
    )
