"""How shared panels draw Hanbunko, and the panels that are its own."""

from collections.abc import Callable, Mapping
from functools import partial

from hanbun.hanbunko.spec import SPEC
from hanbun.hanbunko.ui.felt import components, felt
from hanbun.hanbunko.view import View
from hanbun.widgets.game_ui import GameUI, MakePanel
from hanbun.widgets.parts.board import AnyCompanionUI, CompanionUI
from hanbun.widgets.runtime.html import Html
from hanbun.widgets.runtime.panel import AnyPanel
from hanbun.wording import Words


def _tools() -> Mapping[str, MakePanel]:
    from hanbun.hanbunko.ui import elder_tools, hand_tools, younger_tool

    return {
        "sums": hand_tools.SumsTool,
        "even": hand_tools.EvenTool,
        "splits": elder_tools.SplitsTool,
        "one-more": elder_tools.OneMoreTool,
        "doubt": younger_tool.DoubtTool,
    }


def _findings() -> Mapping[str, MakePanel]:
    from hanbun.hanbunko.ui.strategy import Bluffing, Carrying, OneMore

    return {finding.name: partial(finding, SPEC) for finding in (Bluffing, OneMore, Carrying)}


def _companion() -> AnyCompanionUI:
    from hanbun.hanbunko.ui import board, position_form, remarks

    return CompanionUI(board.board, position_form.fields, remarks.logged)


def _pictures() -> Mapping[str, Callable[[View, Words], Html]]:
    from hanbun.hanbunko.ui.pictures import PICTURES

    return PICTURES


def _grid(language: str) -> AnyPanel:
    from hanbun.hanbunko.ui.grid import DoubtGrid

    return DoubtGrid(language)


def _ask(language: str, rules: object) -> AnyPanel:
    from hanbun.hanbunko.ui.ask_ahead import AskAhead

    return AskAhead(language, rules)


def _what_if(language: str) -> AnyPanel:
    from hanbun.hanbunko.ui.what_if import WhatIf

    return WhatIf(language)


UI = GameUI(
    SPEC,
    felt,
    components,
    _tools,
    _findings,
    _companion,
    pictures=_pictures,
    scene="hanbun.hanbunko.ui.scene:scene",
    grid=_grid,
    what_if=_what_if,
    ask=_ask,
)
