"""A notebook's cells as the sections of a page."""

import json
from collections import Counter
from collections.abc import Sequence
from html import escape

from nbformat import NotebookNode

from hanbun.site.render import code, outputs
from hanbun.site.render.prose import prose, with_anchors
from hanbun.widgets.runtime.html import Html, tag


def section(cell_id: str, content: str) -> str:
    return tag("section.cell", Html(content), id=f"cell-{cell_id}").text


def script_data(value: object) -> Html:
    return Html(json.dumps(value, ensure_ascii=False).replace("<", "\\u003c"))


def is_removed(cell: NotebookNode, part: str = "cell") -> bool:
    """Whether a tag hides the `cell`, or its `input` or `output`. It is run all the same."""
    return not {"remove-cell", f"remove-{part}"}.isdisjoint(cell.metadata.get("tags", ()))


def shown_outputs(cell: NotebookNode) -> list[NotebookNode]:
    return [] if is_removed(cell, "output") else outputs.merged(cell.get("outputs", ()))


def routine_code(cells: Sequence[NotebookNode]) -> set[str]:
    return code.routine(cell.source for cell in cells if cell.cell_type == "code")


class Sections:
    """Makes one page's sections, in order. A host says how its stock widgets come to life."""

    def __init__(self, cells: Sequence[NotebookNode], models: outputs.Models | None = None) -> None:
        self._routine, self._models = routine_code(cells), models or {}
        self._anchors: set[str] = set()
        self._panels = Counter[str]()

    def of(self, cell: NotebookNode) -> str:
        if cell.cell_type == "raw" or is_removed(cell):
            return ""
        if cell.cell_type == "markdown":
            html = prose(cell.source, cell.get("attachments"))
            return section(cell.id, with_anchors(html, self._anchors))
        hidden = cell.source in self._routine or is_removed(cell, "input")
        content = ("" if hidden else code.highlighted(cell.source)) + self.results(cell)
        return section(cell.id, content) if content else ""

    def results(self, cell: NotebookNode) -> str:
        return "".join(map(self.output, shown_outputs(cell)))

    def output(self, output: NotebookNode) -> str:
        if outputs.is_panel(output):
            return self.panel(output)
        if model := outputs.model_id(output):
            return tag("section.shown.widget", self.widget(output), data_model=model).text
        return tag("section.shown", outputs.drawn(output, self._models)).text

    def widget(self, output: NotebookNode) -> Html:
        """What stands in a stock widget's place until Python is up."""
        return outputs.drawn(output, self._models)

    def panel(self, output: NotebookNode) -> str:
        """A panel's id names it in the tab's storage, so a second of one kind has its own."""
        opening, key, rest = output.data["text/html"].split('"', 2)
        self._panels[key] += 1
        name = key if self._panels[key] == 1 else f"{key}-{self._panels[key]}"
        return f'{opening}"{name}" data-model="{escape(outputs.model_id(output) or "")}"{rest}'
