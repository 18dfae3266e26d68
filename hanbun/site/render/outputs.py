"""Jupyter's outputs as HTML, and stock widgets as they stand, for when no Python runs them."""

import base64
import json
import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from html import escape
from typing import Any

from bs4 import BeautifulSoup
from nbconvert.filters.ansi import ansi2html
from nbformat import NotebookNode

from hanbun.site import inline
from hanbun.site.browser.outputs import is_panel, merged, model_id
from hanbun.site.render import markup, maths, prose
from hanbun.widgets.runtime.html import Child, Html, join, tag

FIGURE = "application/vnd.plotly.v1+json"
PICTURES = ("image/svg+xml", "image/png", "image/jpeg", "image/gif", "image/webp")
# Each widget's state, by its model's id. Binary values are in base64.
Models = Mapping[str, NotebookNode]
_REFERENCE = "IPY_MODEL_"
_MAP = re.compile("scatter(geo|map)|choropleth|densitymap")


def _text(text: str, style: str = "") -> Html:
    # A progress bar redraws its line.
    lines = (line.rstrip("\r").rpartition("\r")[2] for line in text.rstrip("\n").split("\n"))
    marked = Html(ansi2html("\n".join(lines)))
    return tag(f"pre.printed.{style}", marked, tabindex=0)


def _standalone(svg: str) -> str:
    """In HTML an `<svg>` needs no namespaces, but as a picture it does."""
    opening = re.search("<svg[^>]*", svg)
    names = {"xmlns": "http://www.w3.org/2000/svg", "xmlns:xlink": "http://www.w3.org/1999/xlink"}
    lacking = (f' {k}="{v}"' for k, v in names.items() if opening and f"{k}=" not in opening[0])
    return svg.replace("<svg", f"<svg{''.join(lacking)}", 1)


def _picture(kind: str, content: str, output: NotebookNode) -> Html:
    if kind == "image/svg+xml":
        content = base64.b64encode(_standalone(content).encode()).decode()
    metadata = output.get("metadata", {}).get(kind, {})
    return tag(
        "img",
        src=f"data:{kind};base64,{''.join(content.split())}",
        alt=metadata.get("alt", output.data.get("text/plain", "")),
        width=metadata.get("width"),
    )


def as_text(value: object) -> str:
    """A raw bundle may hold any JSON where text belongs."""
    if isinstance(value, list) and all(isinstance(line, str) for line in value):
        return "".join(value)
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)


@dataclass(frozen=True)
class Outputs:
    """Draws one page's outputs, and notes in `uses` what they need."""

    models: Models
    left_out: Collection[str]
    uses: markup.Uses

    def drawn(self, output: NotebookNode) -> Html:
        """One output, in the richest of its forms."""
        if output.output_type == "stream":
            return _text(output.text, "warned" if output.name == "stderr" else "")
        if output.output_type == "error":
            return _text("\n".join(output.traceback), "warned")
        self.uses.values |= output.get("metadata", {}).get(inline.VALUES, {})
        if is_panel(output):
            return self._switched_off(output.data["text/html"])
        if (shown := model_id(output) or "") in self.models:
            return join(self._still(self.models[shown]))
        if FIGURE in output.data:
            return self._figure(output.data[FIGURE])
        data = {kind: as_text(value) for kind, value in output.data.items()}
        if "text/html" in data:
            return self._html(data["text/html"])
        if "text/markdown" in data:
            return self._fitted(prose.markdown(data["text/markdown"]))
        if "text/latex" in data:
            return self._html(escape(data["text/latex"]))
        if kind := next((kind for kind in PICTURES if kind in data), None):
            return _picture(kind, data[kind], output)
        return _text(data["text/plain"]) if "text/plain" in data else Html()

    def _html(self, html: str, has_maths: bool = True) -> Html:
        tree = prose.parsed(html)
        if has_maths:
            maths.mark(tree)
        return self._fitted(tree)

    def _fitted(self, tree: BeautifulSoup) -> Html:
        return tag("section.wide.rich", markup.fitted(tree, self.left_out, self.uses), tabindex=0)

    def _figure(self, figure: Mapping[str, Any]) -> Html:
        self.uses.figures = True
        self.uses.maps |= any(_MAP.match(x.get("type", "")) for x in figure.get("data", ()))
        return tag("hanbun-figure", data_plot=json.dumps(figure, separators=(",", ":")))

    def _switched_off(self, panel: str) -> Html:
        self.uses.still_panels += 1
        return tag("fieldset.still", Html(panel), disabled=True)

    def _still(self, state: NotebookNode) -> Child:
        if state.get("page"):
            return self._switched_off(state.page)
        if "_widget_data" in state:
            return self._figure({"data": state._widget_data, "layout": state._widget_layout})
        if "children" in state:
            children = (self.models.get(child.removeprefix(_REFERENCE)) for child in state.children)
            return [self._still(child) for child in children if child]
        match name := state.get("_model_name"):
            case "OutputModel":
                return list(map(self.drawn, merged(state.outputs)))
            case "HTMLModel" | "HTMLMathModel":
                return self._html(state.value, has_maths=name == "HTMLMathModel")
            case "ImageModel" if state.format != "url":
                return tag("img", alt="", src=f"data:image/{state.format};base64,{state.value}")
            case "PasswordModel":
                return None
        self.uses.controls += 1
        return tag("p.setting", state.get("description"), " ", tag("b", _setting(state)))


def _setting(state: NotebookNode) -> str:
    """What a control is set to."""
    value = state.get("value")
    if "_options_labels" in state:
        chosen = state.index if isinstance(state.index, list) else [state.index]
        value = [state._options_labels[index] for index in chosen if index is not None]
    match value:
        case bool():
            return "☑" if value else "☐"
        case float():
            return f"{value:g}"
        case list():
            return ", ".join(map(str, value))
    return str(value) if isinstance(value, str | int) else ""
