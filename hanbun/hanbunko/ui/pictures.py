"""What the teach shows before there is a turn to look at."""

from hanbun.hanbunko.rules import CROSSWISE
from hanbun.hanbunko.ui.felt import sweets
from hanbun.hanbunko.view import View
from hanbun.widgets.parts.felt import card, seat_chip
from hanbun.widgets.parts.scenes import bargain, pile, seated
from hanbun.widgets.runtime.html import Html, tag
from hanbun.wording import Words


def premise(view: View, words: Words) -> Html:
    hidden = [card("back", "", label=words("ui.face-down"))] * 2
    return bargain(view, words, hidden, sweets(view.hand[1:]))


def setup(view: View, words: Words) -> Html:
    roles = {view.table.turn.elder: "hanbunko.elder", view.table.last_seat: "hanbunko.last-seat"}

    def chip(seat: int) -> Html:
        return seat_chip(view, seat, words, words(roles[seat]) if seat in roles else "")

    caption = words("hanbunko.picture.crosswise", count=CROSSWISE)
    deck = tag(
        "span.crossed",
        card("back", "", label=caption),
        card("back", "", label=words("hanbunko.felt.deck")),
    )
    return seated(view, words, chip, pile(caption, deck))


PICTURES = {"premise": premise, "setup": setup}
