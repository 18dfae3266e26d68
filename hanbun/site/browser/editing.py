"""Runs a cell that a reader has edited, in a Python of its own, which `editing.js` can stop."""

import json
import sys
import traceback
from typing import Any

import ipywidgets

from hanbun.site.browser import areas, shell
from hanbun.site.browser.comms import line
from hanbun.site.browser.outputs import Output

# A loop that prints for ever mustn't fill the tab's memory before the reader stops it.
MAX_OUTPUTS = 5000
receive = shell.receive


class _Shown(areas.Area):
    def add(self, output: Output) -> None:
        if "ename" in output and (place := _line_of_error()):
            output["traceback"] = [*output["traceback"][:-1], output["traceback"][-1] + place]
        if len(self.outputs) < MAX_OUTPUTS or "ename" in output:
            super().add(output)
        elif len(self.outputs) == MAX_OUTPUTS:
            super().add({"output_type": "stream", "name": "stderr", "text": "…\n"})


def _line_of_error() -> str:
    """The last line of the reader's own cell that the error passed through."""
    calls = traceback.extract_tb(sys.exc_info()[2])
    cells = [call for call in calls if call.filename.startswith("<ipython-input")]
    own = [call.lineno for call in cells if call.filename == cells[0].filename]
    return f" (line {own[-1]})" if own else ""


async def open_page(cells: str, worker: Any) -> None:
    """The last cell is the reader's, and the others are those above it that have yet to run."""
    *above, edited = json.loads(cells)
    if line.post is len:
        shell.connect(worker)
    for cell in above:
        await shell.run_cell(cell["source"], areas.Area(len))
    box = ipywidgets.Output()
    line.tell("show", place=f"edited-{edited['index']}", id=box.model_id)
    # An import that fails is the reader's to hear of.
    forgiving, shell.shell.ast_transformers = shell.shell.ast_transformers, []
    await shell.run_cell(
        edited["source"], _Shown(lambda outputs: box.set_trait("outputs", outputs))
    )
    shell.shell.ast_transformers = forgiving
