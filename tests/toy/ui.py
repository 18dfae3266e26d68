from hanbun.widgets.game_ui import GameUI
from hanbun.widgets.parts.controls import row
from hanbun.widgets.parts.felt import card, seat_chip, zone
from hanbun.widgets.runtime.html import tag
from tests.toy.game import DECK
from tests.toy.spec import SPEC


def felt(view, words, play=None):
    moves = view.legal_moves() if play else []
    return tag(
        "div.felt",
        (seat_chip(view, seat, words, str(score)) for seat, score in enumerate(view.scores)),
        zone("hand", words("toy.hand"), (card("plain", value) for value in view.hand)),
        row(play.button(move, words(f"toy.{move}")) for move in moves),
    )


UI = GameUI(SPEC, felt, components=lambda words: row(card("plain", value) for value in DECK))
