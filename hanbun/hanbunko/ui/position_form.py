"""Hanbunko's fields in the "set the position" form."""

from hanbun.hanbunko.companion import SCORE, score_fields
from hanbun.hanbunko.record import position_fields
from hanbun.hanbunko.rules import next_younger
from hanbun.hanbunko.ui.felt import sweet
from hanbun.hanbunko.view import View, turn_start
from hanbun.widgets.parts.board import Form
from hanbun.widgets.parts.controls import choice, yes_no
from hanbun.widgets.runtime.html import Child, Html, tag
from hanbun.wording import Seat


def _face(value: str) -> Html:
    return sweet(int(value))


def fields(view: View, form: Form) -> Child:
    """Once the count has ended the game, either the scores are wrong or it isn't over."""
    if not view.over:
        return _turn_fields(view, form)
    words, is_over = form.words, f"{SCORE}0" in form.fields

    def choose(over: bool) -> object:
        if over == is_over:
            return form.change(form.fields)
        return form.change(score_fields(view.scores) if over else position_fields(turn_start(view)))

    label = words("hanbunko.companion.form-over")
    hint = tag("p.small", words("hanbunko.companion.position-hint"))
    return (
        choice("over", label, yes_no(words), is_over, choose),
        _score_fields(view, form) if is_over else (hint, _turn_fields(view, form)),
    )


def _score_fields(view: View, form: Form) -> Child:
    inputs = (
        form.number(f"{SCORE}{seat}", form.words("hanbunko.companion.form-score", who=Seat(seat)))
        for seat in view.seats_around
    )
    return tag("p.small", form.words("hanbunko.companion.form-scores")), tag("div.pairs", inputs)


def _turn_fields(view: View, form: Form) -> Child:
    def say(key: str, **facts: object) -> str:
        return form.words(f"hanbunko.companion.form-{key}", **facts)

    def seat_elder(seat: str) -> object:
        """The younger goes along, being nearly always the elder's left neighbour."""
        left = next_younger(view.players, int(seat), int(seat))
        return form.change({**form.fields, "elder": (seat,), "younger": (str(left),)})

    around = view.seats_around
    seats = {str(seat): form.words.say(Seat(seat)) for seat in around}
    keys = list(map(str, view.rules.copies))
    piles = (
        form.number(f"{field}{seat}", say(field, who=Seat(seat)))
        for seat in around
        for field in ("points", "unseen")
    )
    return (
        choice("elder", form.words("hanbunko.elder"), seats, form.fields["elder"][0], seat_elder),
        form.choice("younger", form.words("hanbunko.younger"), seats),
        form.number("deck", say("deck")),
        form.cards("carried", say("carried"), keys, _face),
        _unusual_younger(view, form),
        tag("p.small", say("piles")),
        tag("div.pairs", piles),
        form.cards("gone", form.words("hanbunko.tray.gone"), keys, _face),
    )


def _unusual_younger(view: View, form: Form) -> Child:
    """No legal play leads there, but a table that has slipped can still be followed."""
    elder, younger = (int(form.fields[role][0]) for role in ("elder", "younger"))
    left = next_younger(view.players, elder, elder)
    if not form.fields["carried"] or younger == left:
        return None
    return tag("p.hint", form.words("hanbunko.carried-goes-left", who=Seat(left)), role="status")
