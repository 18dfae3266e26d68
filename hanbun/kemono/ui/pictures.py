"""What the teach shows before there is a round to look at."""

from hanbun.kemono.cards import BUNS
from hanbun.kemono.teaching.facts import BUN_SETS
from hanbun.kemono.ui.felt import blue, bun, named_coin
from hanbun.kemono.view import View
from hanbun.widgets.parts.felt import card, seat_chip
from hanbun.widgets.parts.scenes import bargain, pile, seated
from hanbun.widgets.runtime.html import Html, tag
from hanbun.wording import Words


def premise(view: View, words: Words) -> Html:
    coins = [named_coin(coin, view.cards, words) for coin in view.table.round.lot]
    return bargain(view, words, [bun(value) for value in BUNS[-3:]], coins)


def setup(view: View, words: Words) -> Html:
    def chip(seat: int) -> Html:
        held = "buns" if seat < BUN_SETS else "spare-set"
        buns = words(f"kemono.picture.{held}", lowest=BUNS[0], highest=BUNS[-1])
        role = words("kemono.dealer") if seat == view.table.round.dealer else ""
        return seat_chip(view, seat, words, role, tag("small", buns))

    def face_down(name: str, look: str) -> Html:
        caption = words(f"kemono.picture.{name}")
        return pile(caption, card(look, "", label=caption))

    return seated(
        view,
        words,
        chip,
        face_down("reds", "red.heap"),
        face_down("aside", "red.aside"),
        face_down("coins", "gold.heap"),
        face_down("blues", "blue.heap"),
        pile(words("kemono.felt.market"), (blue(face, words) for face in view.table.market)),
    )


PICTURES = {"premise": premise, "setup": setup}
