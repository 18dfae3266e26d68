"""Hanbunko's fields in the "set the position" form."""

from hanbun.hanbunko.cards import COPIES
from hanbun.hanbunko.rules import next_younger
from hanbun.hanbunko.ui.felt import sweet
from hanbun.hanbunko.view import View
from hanbun.widgets.parts.board import Form
from hanbun.widgets.parts.felt import Tap
from hanbun.widgets.runtime.html import Child, Html, tag
from hanbun.wording import Seat


def _face(value: str, label: str, tap: Tap) -> Html:
    return sweet(int(value), label, tap)


def fields(view: View, form: Form) -> Child:
    def say(key: str, **facts: object) -> str:
        return form.words(f"hanbunko.companion.form-{key}", **facts)

    around = [(view.seat + step) % view.players for step in range(view.players)]
    seats = {str(seat): form.words.say(Seat(seat)) for seat in around}
    keys = list(map(str, COPIES))
    piles = (
        form.number(f"{field}{seat}", say(field, who=Seat(seat)))
        for seat in around
        for field in ("points", "unseen")
    )
    return (
        form.choice("elder", form.words("hanbunko.elder"), seats),
        form.choice("younger", form.words("hanbunko.younger"), seats),
        form.number("deck", say("deck")),
        form.cards("carried", say("carried"), keys, _face),
        _unusual_younger(view, form),
        tag("div.pairs", piles),
        form.cards("gone", form.words("hanbunko.tray.gone"), keys, _face),
        tag("p.small", form.words("hanbunko.position-private")),
    )


def _unusual_younger(view: View, form: Form) -> Child:
    """No legal play leads there, but a table that has slipped can still be followed."""
    elder, younger = (int(form.fields[role][0]) for role in ("elder", "younger"))
    left = next_younger(view.players, elder, elder)
    if not form.fields["carried"] or younger == left:
        return None
    return tag("p.hint", form.words("hanbunko.carried-goes-left", who=Seat(left)), role="status")
