"""Charts as plotly figure JSON, each with a table of its numbers."""

import json
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from html import escape
from itertools import count
from typing import Any
from unicodedata import east_asian_width

from hanbun.simulation import Tally
from hanbun.widgets.parts.controls import data_table, fold_out
from hanbun.widgets.runtime.html import Html, tag
from hanbun.wording import Words, percent

# Mid tones, which hold on light and dark paper. Each has a pattern too, so colour isn't alone.
LOOKS = {
    "main": ("#d1603d", ""),
    "other": ("#5b82c0", "/"),
    "third": ("#c2952b", "x"),
    "faint": ("#9a938a", "."),
}
LINES = (
    ("#d1603d", "circle"),
    ("#5b82c0", "square"),
    ("#c2952b", "diamond"),
    ("#4c9a6a", "triangle-up"),
    ("#a56fb5", "x"),
)
BARE = {
    "tickangle": 0,
    "showgrid": False,
    "zeroline": False,
    "automargin": True,
    "ticklabelstandoff": 5,
}
# In pixels, on a phone.
NARROWEST_PLOT = 220
LETTER = 8
LABEL_GAP = 4


@dataclass(frozen=True)
class Series:
    name: str
    chances: Mapping[Any, Fraction | float]
    look: str = "main"


def parted(
    chances: Mapping[int, Fraction], test: Callable[[int], bool], inside: str, outside: str
) -> list[Series]:
    """One distribution, with the outcomes that pass `test` picked out."""
    return [
        Series(inside, {key: chance for key, chance in chances.items() if test(key)}),
        Series(outside, {key: chance for key, chance in chances.items() if not test(key)}, "other"),
    ]


def _trace(series: Series) -> dict[str, object]:
    colour, pattern = LOOKS[series.look]
    shading = {"shape": pattern, "fillmode": "overlay", "size": 6, "solidity": 0.15}
    return {
        "type": "bar",
        "name": series.name,
        "x": [key if isinstance(key, int) else str(key) for key in series.chances],
        "y": [float(chance) for chance in series.chances.values()],
        "marker": {"color": colour, "pattern": shading},
    }


def _labels_that_fit(keys: Sequence[object]) -> int:
    """How many labels as wide as the widest stand side by side on a phone."""
    widths = (sum(1.5 if east_asian_width(c) in "WF" else 1 for c in str(key)) for key in keys)
    return int(NARROWEST_PLOT // (LETTER * max(widths, default=1) + LABEL_GAP))


def _key_axis(keys: Sequence[object], title: str) -> dict[str, object]:
    """Every key is labelled if there is room, and otherwise every second, fifth, tenth…"""
    whole = [key for key in keys if isinstance(key, int)]
    axis: dict[str, object] = {"title": {"text": title, "standoff": 4}}
    if len(whole) < len(keys):
        axis |= {"type": "category", "categoryarray": [str(key) for key in keys]}
    places = whole[-1] - whole[0] + 1 if whole else len(keys)
    steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
    room = max(_labels_that_fit(keys), 1)
    step = next(step for step in steps if step * room >= places)
    return axis | BARE | {"dtick": step}


def _chart(
    words: Words,
    keys: Sequence[object],
    traces: Sequence[object],
    axis: str,
    value_format: str,
    numbers: Html,
    sideways: bool = False,
) -> Html:
    """`sideways`, each key has a line to itself, and the values run across."""
    x_axis = _key_axis(keys, axis)
    y_axis: dict[str, object] = {
        "tickformat": value_format,
        "rangemode": "tozero",
        "automargin": True,
    }
    if sideways:
        listed = {"dtick": 1, "autorange": "reversed"}
        x_axis, y_axis = y_axis | BARE | {"nticks": 4}, x_axis | listed
    layout = {
        "barmode": "stack",
        "bargap": 0.15,
        "height": 220,
        "margin": {"l": 44, "r": 18, "t": 28, "b": 40},
        "showlegend": len(traces) > 1,
        "legend": {"orientation": "h", "x": 0, "y": 1, "yanchor": "bottom", "traceorder": "normal"},
        "xaxis": x_axis,
        "yaxis": y_axis,
    }
    figure = {"data": traces, "layout": layout}
    drawn = tag("div.chart", data_figure=json.dumps(figure), data_key="chart", aria_hidden=True)
    # The browser shows it if plotly.js doesn't arrive.
    retry = tag("p.redraw", tag("button.button", words("tool.redraw"), type="button"), hidden=True)
    return Html(tag("div", drawn, retry, numbers, data_key="bars").text, figures=(figure,))


def bars(words: Words, axis: str, every: Sequence[Series], exact: bool = True) -> Html:
    """Chances, with their fractions unless they are estimates."""
    every = [series for series in every if any(series.chances.values())]
    keys = sorted({key for series in every for key in series.chances})

    def cell(chance: Fraction | float | None) -> Html | str:
        if not chance:
            return "–"
        if not exact:
            return words.format_field(float(chance), "%")
        return tag("span", percent(Fraction(chance)), " ", tag("small", str(chance)))

    rows = ([str(key), *(cell(series.chances.get(key)) for series in every)] for key in keys)
    table = data_table([axis, *(series.name for series in every)], rows)
    numbers = fold_out("exact", words("tool.exact" if exact else "tool.numbers"), table)
    return _chart(words, keys, [_trace(series) for series in every], axis, "~%", numbers)


def lines(
    words: Words, axis: str, every: Sequence[tuple[str, Mapping[int, float]]], unit: str = ""
) -> Html:
    """Named curves of points, or with the unit "%" of estimated chances."""
    keys = sorted({key for _, curve in every for key in curve})
    traces = [
        {
            "type": "scatter",
            "mode": "lines+markers",
            "name": escape(name, quote=False),  # plotly reads tags in a name
            "x": list(curve),
            "y": list(curve.values()),
            "line": {"color": colour, "width": 2},
            "marker": {"symbol": symbol, "size": 6},
        }
        for (name, curve), (colour, symbol) in zip(every, LINES, strict=False)
    ]
    rows = (
        [str(key), *(words.format_field(c[key], unit) if key in c else "–" for _, c in every)]
        for key in keys
    )
    head = [axis, *(name for name, _ in every)]
    numbers = fold_out("exact", words("tool.numbers"), data_table(head, rows))
    return _chart(words, keys, traces, axis, "~%" if unit else "", numbers)


def shares(words: Words, axis: str, every: Mapping[str, Tally]) -> Html:
    """Shares of the wins, with their 95% intervals and a line at the fair share."""
    tallies, names = every.values(), list(every)
    spread = {
        "array": [tally.interval[1] - tally.share for tally in tallies],
        "arrayminus": [tally.share - tally.interval[0] for tally in tallies],
        "color": LOOKS["faint"][0],
    }
    sideways = _labels_that_fit(names) < len(names)
    key, value = "yx" if sideways else "xy"
    wins = _trace(Series(words("study.wins"), {})) | {
        key: names,
        value: [tally.share for tally in tallies],
        f"error_{value}": spread,
        "orientation": "h" if sideways else "v",
    }
    fair = {"type": "scatter", "mode": "lines", "name": words("study.fair"), key: names}
    line = {"color": LOOKS["other"][0], "dash": "dot"}
    head = [axis, words("study.wins"), words("study.interval"), words("study.points")]
    rows = (
        [
            name,
            words.format_field(tally.share, "%"),
            words("study.span", low=tally.interval[0], high=tally.interval[1]),
            words.say(tally.mean_points),
        ]
        for name, tally in every.items()
    )
    numbers = fold_out("exact", words("tool.numbers"), data_table(head, rows))
    traces = [wins, {**fair, value: [1 / len(names)] * len(names), "line": line}]
    return _chart(words, names, traces, axis, "~%", numbers, sideways)
