"""Jupyter's outputs as HTML, and stock widgets as they stand, for when no Python runs them."""

import base64
import json
from collections.abc import Iterable, Mapping
from html import escape

from nbconvert.filters.ansi import ansi2html
from nbformat import NotebookNode

from hanbun.site.render.prose import prose
from hanbun.widgets.runtime.html import Child, Html, join, tag

WIDGET = "application/vnd.jupyter.widget-view+json"
FIGURE = "application/vnd.plotly.v1+json"
PICTURES = ("image/svg+xml", "image/png", "image/jpeg", "image/gif", "image/webp")
# Each widget's state, by its model's id. Binary values are in base64.
Models = Mapping[str, NotebookNode]
_REFERENCE = "IPY_MODEL_"


def model_id(output: NotebookNode) -> str | None:
    found: str | None = output.get("data", {}).get(WIDGET, {}).get("model_id")
    return found


def is_panel(output: NotebookNode) -> bool:
    html = output.get("data", {}).get("text/html", "")
    return bool(model_id(output)) and 'class="hb-panel"' in html.partition(">")[0]


def merged(outputs: Iterable[NotebookNode]) -> list[NotebookNode]:
    """Text that was printed in pieces, as one."""
    whole: list[NotebookNode] = []
    for output in outputs:
        if whole and output.output_type == "stream" and whole[-1].get("name") == output.name:
            whole[-1] = NotebookNode({**output, "text": whole[-1].text + output.text})
        else:
            whole.append(output)
    return whole


def _text(text: str, style: str = "") -> Html:
    # A progress bar redraws its line.
    lines = (line.rstrip("\r").rpartition("\r")[2] for line in text.rstrip("\n").split("\n"))
    marked = Html(ansi2html("\n".join(lines)))
    return tag(f"pre.printed.{style}", marked, tabindex=0)


def _figure(figure: object) -> Html:
    return tag("hanbun-figure", data_plot=json.dumps(figure, separators=(",", ":")))


def _picture(kind: str, content: str, output: NotebookNode) -> Html:
    if kind == "image/svg+xml":
        content = base64.b64encode(content.encode()).decode()
    metadata = output.get("metadata", {}).get(kind, {})
    return tag(
        "img",
        src=f"data:{kind};base64,{''.join(content.split())}",
        alt=metadata.get("alt", output.data.get("text/plain", "")),
        width=metadata.get("width"),
    )


def drawn(output: NotebookNode, models: Models) -> Html:
    """One output, in the richest of its forms."""
    if output.output_type == "stream":
        return _text(output.text, "warned" if output.name == "stderr" else "")
    if output.output_type == "error":
        return _text("\n".join(output.traceback), "warned")
    data = output.data
    if (shown := model_id(output) or "") in models and not is_panel(output):
        return join(_still(models[shown], models))
    if FIGURE in data:
        return _figure(data[FIGURE])
    if is_panel(output):
        return _switched_off(data["text/html"])
    if "text/html" in data:
        return tag("section.wide.rich", Html(data["text/html"]), tabindex=0)
    if written := data.get("text/markdown") or data.get("text/latex"):
        return Html(prose(written))
    if kind := next((kind for kind in PICTURES if kind in data), None):
        return _picture(kind, data[kind], output)
    return _text(data["text/plain"]) if "text/plain" in data else Html()


def _switched_off(panel: str) -> Html:
    return tag("fieldset.still", Html(panel), disabled=True)


def _still(state: NotebookNode, models: Models) -> Child:
    if state.get("page"):
        return _switched_off(state.page)
    if "_widget_data" in state:
        return _figure({"data": state._widget_data, "layout": state._widget_layout})
    if "children" in state:
        children = (models.get(child.removeprefix(_REFERENCE)) for child in state.children)
        return [_still(child, models) for child in children if child]
    match state.get("_model_name"):
        case "OutputModel":
            return [drawn(output, models) for output in merged(state.outputs)]
        case "HTMLModel" | "HTMLMathModel":
            return tag("section.wide.rich", Html(state.value), tabindex=0)
        case "ImageModel" if state.format != "url":
            return Html(
                f'<img alt="" src="data:image/{escape(state.format)};base64,{state.value}">'
            )
        case "PasswordModel":
            return None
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
