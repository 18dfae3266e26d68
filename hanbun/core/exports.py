"""Hands a result to plotly or pandas, which are imported only then."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from html import escape
from typing import TYPE_CHECKING

from hanbun.core.display import ACCENT
from hanbun.wording import Words

if TYPE_CHECKING:
    from pandas import DataFrame
    from plotly.graph_objects import Figure


def frame(columns: Mapping[str, Sequence[object]], *index: str) -> DataFrame:
    try:
        import pandas
    except ModuleNotFoundError as error:
        raise ModuleNotFoundError(Words()("shown.no-pandas"), name="pandas") from error
    return pandas.DataFrame(columns).set_index(list(index))


def percent_bars(
    outcomes: Sequence[object], heights: Sequence[float], x_title: str, y_title: str
) -> Figure:
    """Outcomes that aren't whole numbers are names, and keep their order."""
    from plotly.graph_objects import Bar, Figure

    numbered = all(isinstance(outcome, int) for outcome in outcomes)
    # plotly reads tags in a name.
    x = outcomes if numbered else [escape(str(outcome), quote=False) for outcome in outcomes]
    layout = {
        "height": 280,
        "margin": {"l": 50, "r": 10, "t": 30, "b": 45},
        "xaxis": {"title": {"text": x_title}, "type": "linear" if numbered else "category"},
        "yaxis": {"title": {"text": y_title}, "tickformat": "~%", "hoverformat": ".1%"},
    }
    return Figure(Bar(x=x, y=heights, marker={"color": ACCENT}), layout)
