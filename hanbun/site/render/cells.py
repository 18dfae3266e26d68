"""A notebook's cells as the sections of a page."""

import json
from collections import Counter
from collections.abc import Sequence
from html import escape

from nbformat import NotebookNode

from hanbun.site import inline
from hanbun.site.browser.outputs import is_panel, merged, model_id
from hanbun.site.notebooks import is_at_end, is_editable, is_hidden, is_removed
from hanbun.site.render import code, markup, outputs, prose
from hanbun.site.render.footnotes import Footnotes
from hanbun.site.render.page import Page, section
from hanbun.site.routine import routine
from hanbun.widgets.runtime.html import Html, tag
from hanbun.wording import Words

CALL_OUTS = ("note", "tip", "important", "warning", "caution")


def script_data(value: object) -> Html:
    return Html(json.dumps(value, ensure_ascii=False).replace("<", "\\u003c"))


def shown_outputs(cell: NotebookNode) -> list[NotebookNode]:
    return [] if is_removed(cell, "output") else merged(cell.get("outputs", ()))


def routine_code(cells: Sequence[NotebookNode]) -> set[str]:
    return routine(cell.source for cell in cells if cell.cell_type == "code")


class Sections:
    """Makes one page's sections, in order. A host says how its stock widgets come to life."""

    def __init__(self, page: Page, models: outputs.Models | None = None) -> None:
        self.uses = markup.Uses()
        self._page, self._routine = page, routine_code(page.cells)
        self._left_out = page.site.settings.for_panels.left_out
        self.outputs = outputs.Outputs(models or {}, self._left_out, self.uses)
        self._footnotes = Footnotes(page.cells, Words(page.language))
        self._anchors: set[str] = set()
        self._panels = Counter[str]()

    def of(self, cell: NotebookNode) -> str:
        if cell.cell_type == "markdown":
            content = self._folded(cell, "input", self._prose(cell))
        elif inline.is_unseen(cell):
            self.uses.values.clear()
            drawn = self.results(cell)
            content = "" if self.uses.values else drawn  # which is its error
        elif is_editable(cell):
            content = self.editable(cell)
        elif cell.cell_type == "code":
            shown = cell.source not in self._routine and not is_removed(cell, "input")
            shown = shown and not is_at_end(cell)
            content = self._folded(cell, "input", code.highlighted(cell.source) if shown else "")
            content += self._folded(cell, "output", self.results(cell))
        else:
            content = ""
        return section(cell.id, self._folded(cell, "cell", content)) if content else ""

    def _folded(self, cell: NotebookNode, part: str, content: str) -> str:
        if not content or not is_hidden(cell, part):
            return content
        kind = "text" if cell.cell_type == "markdown" else "output" if part == "output" else "code"
        label = Words(self._page.language)(f"site.show-{kind}")
        return tag("details.hidden-part", tag("summary", label), Html(content)).text

    def _prose(self, cell: NotebookNode) -> str:
        tree = prose.of_cell(cell)
        prose.fill_values(tree, self.uses.values)
        prose.name_headings(tree, self._anchors)
        self._footnotes.link(tree, cell.id)
        for title in tree.select(".markdown-alert-title"):
            if (kind := title.get_text().lower()) in CALL_OUTS:
                title.string = Words(self._page.language)(f"site.call-out-{kind}")
        # What may be too wide scrolls in its own box, by keyboard too.
        for table in tree.find_all("table"):
            table.wrap(tree.new_tag("section", attrs={"class": "hb-wide", "tabindex": "0"}))
        return markup.fitted(tree, self._left_out, self.uses).text

    def editable(self, cell: NotebookNode) -> str:
        """Only the static site has an editor, since a server would run the reader's code."""
        note = tag("p.small", Words(self._page.language)("site.editing.read-only"))
        return code.highlighted(cell.source) + self.results(cell) + note.text

    def results(self, cell: NotebookNode) -> str:
        return "".join(map(self.output, shown_outputs(cell)))

    def output(self, output: NotebookNode) -> str:
        if is_panel(output):
            return self.panel(output)
        if model := model_id(output):
            return tag("section.shown.widget", self.widget(output), data_model=model).text
        return tag("section.shown", self.outputs.drawn(output)).text

    def widget(self, output: NotebookNode) -> Html:
        """What stands in a stock widget's place until Python is up."""
        return self.outputs.drawn(output)

    def panel(self, output: NotebookNode) -> str:
        """A panel's id names it in the tab's storage, so a second of one kind has its own."""
        opening, key, rest = output.data["text/html"].split('"', 2)
        self._panels[key] += 1
        name = key if self._panels[key] == 1 else f"{key}-{self._panels[key]}"
        return f'{opening}"{name}" data-model="{escape(model_id(output) or "")}"{rest}'
