"""The panels of one game's strategy page."""

from functools import partial

from hanbun.widgets.game_ui import AnyUI, MakePanel
from hanbun.widgets.panels.strategy.fairness import HeadStart, Seats, Switches
from hanbun.widgets.panels.strategy.finding import Finding
from hanbun.widgets.panels.strategy.rerun import RerunPanel


def strategy_panels(ui: AnyUI) -> dict[str, MakePanel]:
    panels = dict(ui.findings())
    if study := ui.spec.study:
        findings: list[type[Finding]] = [Seats, *[HeadStart] * study.head_start, Switches]
        panels |= {finding.name: partial(finding, ui.spec) for finding in findings}
    return panels | {"rerun": partial(RerunPanel, ui.spec)}
