"""A game's picture of itself, for a user's own notebook."""

from hanbun.core.spec import AnyView
from hanbun.records import game_name
from hanbun.widgets.game_ui import KITS
from hanbun.widgets.runtime import assets
from hanbun.widgets.runtime.html import Html, tag
from hanbun.wording import Words


def picture(view: AnyView) -> str:
    kit, words = KITS[game_name(view)], Words()
    style = tag("style", Html(assets.style()))
    return tag("div.panel", style, kit.felt(view, words, None), kit.notice(view, words)).text
