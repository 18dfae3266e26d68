"""Bar charts as plotly figure JSON, each with a table of its exact fractions."""

import json
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from hanbun.widgets.html import Html, tag
from hanbun.widgets.parts import fold_out, table
from hanbun.wording import Words, percent

# Mid tones, which hold on light and dark paper. Each has a pattern too, so colour isn't alone.
LOOKS = {
    "main": ("#d1603d", ""),
    "other": ("#5b82c0", "/"),
    "third": ("#c2952b", "x"),
    "faint": ("#9a938a", "."),
}


@dataclass(frozen=True)
class Series:
    name: str
    chances: Mapping[Any, Fraction]
    look: str = "main"


def parted(
    chances: Mapping[int, Fraction], test: Callable[[int], bool], inside: str, outside: str
) -> list[Series]:
    """One distribution, with the outcomes that pass `test` picked out."""
    return [
        Series(inside, {key: chance for key, chance in chances.items() if test(key)}),
        Series(outside, {key: chance for key, chance in chances.items() if not test(key)}, "other"),
    ]


def _trace(series: Series) -> dict[str, Any]:
    colour, pattern = LOOKS[series.look]
    shading = {"shape": pattern, "fillmode": "overlay", "size": 6, "solidity": 0.15}
    return {
        "type": "bar",
        "name": series.name,
        "x": [key if isinstance(key, int) else str(key) for key in series.chances],
        "y": [float(chance) for chance in series.chances.values()],
        "marker": {"color": colour, "pattern": shading},
    }


def bars(words: Words, axis: str, every: Sequence[Series]) -> Html:
    every = [series for series in every if any(series.chances.values())]
    keys = sorted({key for series in every for key in series.chances})
    x_axis: dict[str, Any] = {"title": {"text": axis, "standoff": 4}, "tickangle": 0}
    if not all(isinstance(key, int) for key in keys):
        x_axis |= {"type": "category", "categoryarray": [str(key) for key in keys]}
    elif keys and keys[-1] - keys[0] < 14:
        x_axis |= {"dtick": 1}
    layout = {
        "barmode": "stack",
        "bargap": 0.15,
        "height": 220,
        "margin": {"l": 44, "r": 4, "t": 28, "b": 40},
        "showlegend": len(every) > 1,
        "legend": {"orientation": "h", "x": 0, "y": 1, "yanchor": "bottom", "traceorder": "normal"},
        "xaxis": x_axis,
        "yaxis": {"tickformat": "~%"},
    }
    figure = {"data": [_trace(series) for series in every], "layout": layout}

    def exact(chance: Fraction | None) -> Html | str:
        return tag("span", percent(chance), " ", tag("small", str(chance))) if chance else "–"

    rows = ([str(key), *(exact(series.chances.get(key)) for series in every)] for key in keys)
    chart = tag(
        "div",
        tag("div.chart", data_figure=json.dumps(figure), data_key="chart", aria_hidden=True),
        fold_out("exact", words("tool.exact"), table([axis, *(s.name for s in every)], rows)),
        data_key="bars",
    )
    return Html(chart.text, figures=(figure,))
