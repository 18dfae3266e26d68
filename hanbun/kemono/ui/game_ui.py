"""How shared panels draw Kemono Kanjo, and the panels that are its own."""

from collections.abc import Callable, Mapping

from hanbun.kemono.card_set import from_text
from hanbun.kemono.spec import SPEC
from hanbun.kemono.ui.felt import components, felt
from hanbun.kemono.view import View
from hanbun.widgets.game_ui import GameUI, MakePanel
from hanbun.widgets.parts.board import AnyCompanionUI, CompanionUI
from hanbun.widgets.runtime.html import Html
from hanbun.widgets.runtime.panel import AnyPanel
from hanbun.wording import Words


def _tools() -> Mapping[str, MakePanel]:
    from hanbun.kemono.ui import bid_tool, lot_tool

    return {"bids": bid_tool.BidTool, "lot": lot_tool.LotTool}


def _findings() -> Mapping[str, MakePanel]:
    from hanbun.kemono.ui.blue_cards import BlueCardsPanel

    return {"blue-cards": BlueCardsPanel}


def _card_editor(language: str) -> AnyPanel:
    from hanbun.kemono.ui.editor import EditorPanel

    return EditorPanel(language)


def _companion() -> AnyCompanionUI:
    from hanbun.kemono.ui import board, position_form, remarks

    return CompanionUI(board.board, position_form.fields, remarks.logged, position_form.catch_up)


def _pictures() -> Mapping[str, Callable[[View, Words], Html]]:
    from hanbun.kemono.ui.pictures import PICTURES

    return PICTURES


def _grid(language: str) -> AnyPanel:
    from hanbun.kemono.ui.grid import BidGrid

    return BidGrid(language)


def _ask(language: str, rules: object) -> AnyPanel:
    from hanbun.kemono.ui.ask import Ask

    return Ask(language, rules)


def _what_if(language: str) -> AnyPanel:
    from hanbun.kemono.ui.what_if import WhatIf

    return WhatIf(language)


UI = GameUI(
    SPEC,
    felt,
    components,
    _tools,
    _findings,
    _companion,
    _card_editor,
    pictures=_pictures,
    own_components=lambda words, text: components(words, from_text(text)),
    scene="hanbun.kemono.ui.scene:scene",
    grid=_grid,
    ask=_ask,
    what_if=_what_if,
)
