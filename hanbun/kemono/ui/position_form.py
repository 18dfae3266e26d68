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
NEXT_ROUNDS = 12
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


def _face(view: View, form: Form, kind: type[Card]) -> Callable[..., Html]:
    def draw(text: str) -> Html:
        match card := read_face(kind, text):
            case Coin():
                return coin(view.cards, card.points)
            case Red():
                return red(card, form.words)
        return blue(card, form.words)

    return draw


def _say(form: Form, key: str, **facts: object) -> str:
    return form.words(f"kemono.companion.form-{key}", **facts)


def _cards(view: View, form: Form, name: str, label: str, kind: type[Card]) -> Html:
    box = view.cards
    keys = dict.fromkeys(map(face_of, box.pile(kind)) if box.entered else map(str, DIGITS))
    return form.cards(name, label, list(keys), _face(view, form, kind))


def _on_the_table(view: View, form: Form) -> Child:
    """Each player's cards and coins, and the market."""
    box = view.cards
    values = sorted({*BUNS, *(b.value for b in box.blues)}) if box.entered else ANY_VALUE
    seats = (
        (
            form.cards(f"hand{seat}", _say(form, "hand", who=Seat(seat)), [*map(str, values)], bun),
            _cards(view, form, f"purse{seat}", _say(form, "purse", who=Seat(seat)), Coin),
        )
        for seat in ((view.seat + step) % view.players for step in range(view.players))
    )
    if not box.entered:
        return seats, _any_market(form)
    return seats, _cards(view, form, "market", _say(form, "market"), Blue)


def fields(view: View, form: Form) -> Child:
    form = _counting_face_down(form)
    piles = (form.number(pile, _say(form, pile)) for pile in ("coin-pile", "blue-pile"))
    gone = (
        _cards(view, form, f"gone-{name}", _say(form, f"gone-{name}"), kind)
        for name, kind in KINDS.items()
    )
    return (
        form.number("round", _say(form, "round", rounds=view.table.rounds)),
        _on_the_table(view, form),
        tag("div.pairs", piles),
        gone if view.cards.entered else None,
    )


def catch_up(view: View, form: Form) -> Child:
    """Only what lies open on the table. The piles follow from what is added to it."""

    def held(fields: Fields) -> dict[str, int]:
        coins = sum(len(fields[f"purse{seat}"]) for seat in range(view.players))
        return {"coin-pile": coins, "blue-pile": len(fields["market"])}

    def change(fields: Fields) -> object:
        before, after = held(form.fields), held(fields)
        drawn = {pile: max(after[pile] - before[pile], 0) for pile in before}
        left = {pile: max(int(fields[pile][0]) - drawn[pile], 0) for pile in drawn}
        return form.change({**fields, **{pile: (str(left[pile]),) for pile in left}})

    rounds = range(1, view.table.rounds + 1)[view.table.round.number :][:NEXT_ROUNDS]
    return (
        tag("p.small", _say(form, "missed")),
        form.choice("round", _say(form, "which-round"), {str(n): str(n) for n in rounds}),
        _on_the_table(view, replace(form, change=change)),
    )
