"""Compares a browser's run with Jupyter's, cell by cell, and says what a reader is given."""

from collections.abc import Mapping
from typing import Any

from nbformat import NotebookNode

from hanbun.site.browser.outputs import WIDGET, by_place, digest, gist, is_panel, model_id, places
from hanbun.site.run.imports import imported
from hanbun.site.run.result import Run
from hanbun.widgets.runtime.protocols import METADATA

# What `probe.py` reports, with each cell's `outputs`.
Report = Any
_VARIABLE = "variable "


def can_change(output: NotebookNode) -> bool:
    return bool(output.metadata[METADATA]["needs"] if is_panel(output) else model_id(output))


def _facts(report: Report) -> dict[int, dict[str, object]]:
    """For each cell: what is in each of its places, and the variables that its widgets use."""
    facts: dict[int, dict[str, object]] = {}
    for index, outputs in report.outputs:
        facts[index] = {}
        for place, output in by_place(index, outputs).items():
            uses = dict(report.shown.get(model_id(output), {}))
            facts[index][place] = uses.pop("", None) or digest(gist(output))
            facts[index] |= {_VARIABLE + name: value for name, value in uses.items()}
    return facts


def disagreements(truth: Report, browser: Report, again: Report = None) -> dict[int, str]:
    """A cell that differs between two of the browser's runs too is random by design."""
    expected, found, other = _facts(truth), _facts(browser), _facts(again or browser)
    reasons = {}
    for index, outputs in browser.outputs:
        want, got = expected[index], found[index]
        varies = {key for key in want.keys() & got if got[key] != other.get(index, got).get(key)}
        # What a cell's tags remove has no places.
        if want and (
            unlike := [k for k in want | got if want.get(k) != got.get(k) and k not in varies]
        ):
            reasons[index] = _reason(unlike, outputs)
    return reasons


def _reason(unlike: list[str], outputs: list[NotebookNode]) -> str:
    if error := next((output for output in outputs if "ename" in output), None):
        return f"in a browser it raises {error.ename}: {error.evalue.partition(chr(10))[0]}"
    if names := [key.removeprefix(_VARIABLE) for key in unlike if key.startswith(_VARIABLE)]:
        return f"its widgets use {', '.join(names[:3])}, which a browser gets otherwise or lacks"
    return "in a browser it shows something else"


def may_be_chance(browser: Report, reasons: Mapping[int, str]) -> bool:
    failed = {index for index, each in browser.outputs if any("ename" in x for x in each)}
    return bool(reasons.keys() - failed)


def add_live_cells(run: Run, host: str, sources: Mapping[int, str], browser: Report) -> None:
    """Every cell that may be published is run, for what it defines. Only live ones have places."""
    frozen = dict(run.frozen)
    live = {i: by_place(i, list(run.outputs[i])) for i in sources if i not in frozen}
    shown: dict[str, Any] = {k: output for each in live.values() for k, output in each.items()}
    if not any(map(can_change, shown.values())):
        return
    run.host = host
    run.frames = {place: frames for place, frames in browser.frames.items() if place in shown}
    run.stock = any(model_id(output) and not is_panel(output) for output in shown.values())
    for index, source in sources.items():
        drawn = {place: digest(gist(output)) for place, output in live.get(index, {}).items()}
        run.cells.append(
            {"index": index, "source": source, "drawn": drawn if host == "shell" else {}}
        )
    panels = [output.metadata[METADATA] for output in shown.values() if is_panel(output)]
    needs = ["hanbun", *(name for about in panels for name in (about["game"], *about["needs"]))]
    if host == "shell":
        # A callback's import could wait for its download, but not once the reader is offline.
        libraries = imported(sources.values()) & {"plotly", "numpy"}
        # Other libraries try to import numpy, and do without it.
        needs += ["shell", *(x for x in browser.imported if x != "numpy"), *sorted(libraries)]
    run.needs = list(dict.fromkeys(needs))


def name_by_place(run: Run) -> None:
    """A model's own id is new in each run."""
    for index, outputs in enumerate(run.outputs):
        for place, output in zip(places(index, outputs), outputs, strict=True):
            if (model := model_id(output)) in run.models:
                run.models[place] = run.models[model or ""]
            if model:
                output.data[WIDGET] = {"model_id": place}
