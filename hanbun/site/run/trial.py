"""Runs under Pyodide at build time: does what a reader's browser will, and reports what came."""

import json
import random
from typing import Any

import ipywidgets

from hanbun.site.browser import areas, panels, shell
from hanbun.site.browser.outputs import (
    WIDGET,
    Output,
    by_place,
    encoded,
    is_panel,
    merged,
    model_id,
)
from hanbun.site.run import frames, probe
from hanbun.widgets.runtime.hosted import HostedPanel
from hanbun.widgets.runtime.protocols import METADATA

connect = shell.connect


def _as_output(panel: HostedPanel) -> Output:
    data = {"text/html": panel.page(), WIDGET: {"model_id": str(id(panel))}}
    return {"output_type": "display_data", "data": data, "metadata": {METADATA: panel.about}}


async def run(text: str, starting: Any) -> str:
    """`starting` is told of each cell, so that one that never ends can be named."""
    job, ran, hosted = json.loads(text), {}, {}
    names: dict[str, Any] = {}
    # hanbun's own pages follow one another in one Python.
    ipywidgets.Widget.close_all()
    shell.shell.reset()
    random.seed(job["seed"])
    for index, source in job["cells"]:
        starting(index)
        area = ran[index] = areas.Area(len)
        if job["host"] == "shell":
            await shell.run_cell(source, area)
            continue
        try:
            if panel := panels.run_cell(source, names):
                hosted[str(id(panel))] = panel
                area.add(_as_output(panel))
        except Exception as error:
            area.add({"output_type": "error", "ename": type(error).__name__, "evalue": str(error)})
    outputs = {index: area.outputs for index, area in ran.items()}
    shown = {k: v for index, each in outputs.items() for k, v in by_place(index, each).items()}
    hosted |= {
        name: widget.hosted for name, widget in shell.widgets.items() if "hosted" in vars(widget)
    }
    recorded = {
        place: frames.record(hosted[model_id(output) or ""].host)
        for place, output in shown.items()
        if is_panel(output) and model_id(output) in hosted
    }
    facts = {
        "outputs": [[index, merged(each)] for index, each in outputs.items()],
        "frames": {place: each for place, each in recorded.items() if each},
        "imported": shell.fetched,
        "failed_imports": shell.shell.failed_imports,
    }
    return encoded(probe.report(shown.values()) | facts)
