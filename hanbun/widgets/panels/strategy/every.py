"""The panels of one game's strategy page."""

from functools import partial

from hanbun.widgets.game_ui import AnyUI, MakePanel
from hanbun.widgets.panels.strategy.fairness import Seats, Switches
from hanbun.widgets.panels.strategy.rerun import RerunPanel


def strategy_panels(ui: AnyUI) -> dict[str, MakePanel]:
    panels = dict(ui.findings())
    if ui.spec.study:
        panels |= {"seats": partial(Seats, ui.spec), "switches": partial(Switches, ui.spec)}
    return panels | {"rerun": partial(RerunPanel, ui.spec)}
