"""Kemono Kanjo's fields in the "set the position" form."""

from collections.abc import Callable
from typing import Any

from hanbun.kemono.cards import BUNS, Blue, Card, Coin, Red, Value
from hanbun.kemono.faces import KINDS, face_of, read_face
from hanbun.kemono.view import View
from hanbun.widgets.companion.desk import Form
from hanbun.widgets.html import Child, Html, tag
from hanbun.widgets.kemono.felt import blue, bun, coin, red
from hanbun.wording import Seat

DIGITS = range(10)


def fields(view: View, form: Form) -> Child:
    words, box = form.words, view.cards

    def say(key: str, **facts: object) -> str:
        return words(f"kemono.table.form-{key}", **facts)

    def face(kind: type[Card]) -> Callable[..., Html]:
        def draw(text: str, label: str, tap: Any) -> Html:
            match card := read_face(kind, text):
                case Coin():
                    return coin(card.points, label, tap)
                case Red():
                    return red(card, words, tap)
            return blue(card, words, tap)

        return draw

    def keys(kind: type[Card]) -> list[str]:
        if box.entered:
            return list(dict.fromkeys(map(face_of, box.pile(kind))))
        seen = [face_of(card) for card in view.seen() if isinstance(card, kind)]
        return list(map(str, DIGITS)) if kind is Coin else list(dict.fromkeys(seen))

    any_value = [Value(number, plus) for number in DIGITS for plus in (False, True)]
    values = sorted({*BUNS, *(b.value for b in box.blues)}) if box.entered else any_value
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
        form.cards("market", say("market"), keys(Blue), face(Blue)),
        tag("div.pairs", (form.number(pile, say(pile)) for pile in ("coin-pile", "blue-pile"))),
        gone if box.entered else None,
    )
