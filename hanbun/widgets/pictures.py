"""A game's picture of itself, for a user's own notebook."""

from hanbun.course import AnyView
from hanbun.records import game_name
from hanbun.widgets import assets
from hanbun.widgets.html import Html, tag
from hanbun.widgets.kits import KITS
from hanbun.wording import Words


def picture(view: AnyView) -> str:
    kit, words = KITS[game_name(view)], Words()
    style = tag("style", Html(assets.style()))
    return tag("div.panel", style, kit.felt(view, words, None), kit.notice(view, words)).text
