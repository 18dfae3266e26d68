"""Variants side by side: each measure under each, and how it differs from the first."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import astuple
from html import escape
from typing import TYPE_CHECKING

from hanbun.core import checks, exports
from hanbun.core.display import Grid, Part, Presentable, words_in
from hanbun.simulation.estimates import Estimate, Ratio
from hanbun.simulation.measures import AMOUNTS, Counts, bounds, label
from hanbun.simulation.results import WHISKERS
from hanbun.wording import Words

if TYPE_CHECKING:
    from pandas import DataFrame
    from plotly.graph_objects import Figure

COLUMNS = ("value", "low", "high", "difference", "difference_low", "difference_high")
# For a measure that had no chance to happen, such as right doubts where nobody doubts.
NO_FIGURE = "–"
SYMBOLS = ("circle", "square", "diamond", "triangle-up", "x")


def figure_text(measure: str, number: float, signed: bool = False) -> str:
    scale, unit = (1, "") if measure in AMOUNTS else (100, "%")
    rounded = round(number * scale, 1) + 0.0  # which is never a negative zero
    return f"{rounded:{'+' if signed and rounded else ''}.1f}{unit}".replace("-", "\N{MINUS SIGN}")


def margin_text(measure: str, estimate: Estimate) -> str:
    return f"±{figure_text(measure, estimate.margin).removesuffix('%')}"


class Comparison(Presentable):
    """What `compare` found.

    Attributes:
        games: The number of deals.
        names: The variants' names. Differences are from the first.
        measures: The names of what was measured, such as `"seat 0"`, `"length"` and `"skill"`.
    """

    def __init__(self, game: str, deals: Mapping[str, Sequence[Counts]]) -> None:
        self._game, self.names = game, tuple(deals)
        self.games, self.measures = len(deals[self.names[0]]), tuple(deals[self.names[0]][0])
        self._values: dict[tuple[str, str], Estimate] = {}
        self._differences: dict[tuple[str, str], Estimate] = {}
        for measure in self.measures:
            counts = {name: [deal[measure] for deal in every] for name, every in deals.items()}
            ratios = {name: Ratio(c) for name, c in counts.items() if any(n for _, n in c)}
            base = ratios.get(self.names[0])
            for name, ratio in ratios.items():
                self._values[name, measure] = ratio.estimate(*bounds(measure))
                if base and ratio is not base:
                    self._differences[name, measure] = ratio.less(base)

    def value(self, variant: str, measure: str) -> Estimate | None:
        """One measure under one variant.

        Args:
            variant: One of `names`.
            measure: One of `measures`.

        Returns:
            Its `value`, and the `low` and `high` ends of its 95% interval. It is `None` if it had
            no chance to happen, as right doubts have none where nobody doubts.

        Raises:
            SetupError: If there is no such variant or measure.
        """
        return self._values.get(self._key(variant, self.names, measure))

    def difference(self, variant: str, measure: str) -> Estimate | None:
        """One measure under a variant, less the same under the first variant.

        Args:
            variant: One of `names`, but not the first.
            measure: One of `measures`.

        Returns:
            Its `value`, the `low` and `high` ends of its 95% interval, and `is_clear` if that
            leaves out 0. It is `None` if either variant has no value.

        Raises:
            SetupError: If there is no such variant or measure.
        """
        return self._differences.get(self._key(variant, self.names[1:], measure))

    def _key(self, variant: str, names: Sequence[str], measure: str) -> tuple[str, str]:
        variant = checks.one_of(variant, names, "variant")
        return variant, checks.one_of(measure, self.measures, "measure")

    @property
    def rows(self) -> list[dict[str, object]]:
        """A dict for each variant and measure, with `None` where there is no figure."""

        def row(key: tuple[str, str]) -> dict[str, object]:
            found = (self._values.get(key), self._differences.get(key))
            cells = [cell for it in found for cell in (astuple(it) if it else [None] * 3)]
            return dict(zip(("variant", "measure", *COLUMNS), (*key, *cells), strict=True))

        return [row((name, measure)) for name in self.names for measure in self.measures]

    def to_frame(self) -> DataFrame:
        """The figures as a table.

        Returns:
            A pandas frame of `rows`, indexed by variant and measure.

        Raises:
            ModuleNotFoundError: If pandas isn't installed.
        """
        rows = self.rows
        return exports.frame(
            {key: [row[key] for row in rows] for key in rows[0]}, *list(rows[0])[:2]
        )

    def plot(self, language: str = "en", *, measure: str | None = None) -> Figure:
        """A chart, with a whisker for each 95% interval.

        Args:
            language: That of the labels, `"en"` or `"ja"`.
            measure: One of `measures`, to draw its value under each variant. Without it, the chart
                has the differences in every measure that is a share.

        Returns:
            A plotly figure.

        Raises:
            SetupError: If there is no such language or measure.
        """
        words = words_in(language)
        if measure is None:
            return self._plot_differences(words)
        found = {name: it for name in self.names if (it := self.value(name, measure))}
        heights = [it.value for it in found.values()]
        figure = exports.percent_bars(list(found), heights, "", self._label(words, measure))
        if measure in AMOUNTS:
            figure.update_yaxes(tickformat="", hoverformat=".1f")
        return figure.update_traces(error_y=_whiskers(list(found.values())) | {"color": WHISKERS})

    def _plot_differences(self, words: Words) -> Figure:
        from plotly.graph_objects import Figure

        shares = [measure for measure in self.measures if measure not in AMOUNTS]
        title = words("compared.axis", base=escape(self.names[0], quote=False))
        layout = {
            "height": 110 + len(shares) * (14 + 10 * len(self.names)),
            "margin": {"l": 10, "r": 10, "t": 30, "b": 45},
            "scattermode": "group",
            "showlegend": True,
            "legend": {"orientation": "h", "y": 1, "yanchor": "bottom"},
            "xaxis": {"title": {"text": title}, "tickformat": "+~%", "hoverformat": "+.1%"},
            "yaxis": {"autorange": "reversed", "automargin": True},
        }
        figure = Figure(layout=layout)
        for number, name in enumerate(self.names[1:]):
            found = {measure: it for measure in shares if (it := self.difference(name, measure))}
            figure.add_scatter(
                name=escape(name, quote=False),  # plotly reads tags in a name
                x=[it.value for it in found.values()],
                y=[escape(self._label(words, measure), quote=False) for measure in found],
                error_x=_whiskers(list(found.values())),
                mode="markers",
                marker={"symbol": SYMBOLS[number % len(SYMBOLS)]},
                orientation="h",
            )
        return figure.add_vline(0, line_dash="dot", line_width=1)

    def _label(self, words: Words, measure: str) -> str:
        return words.say(label(self._game, measure))

    def _parts(self, words: Words) -> Sequence[Part]:
        def cell(measure: str, found: Estimate | None, signed: bool) -> str:
            if not found:
                return NO_FIGURE
            text = f"{figure_text(measure, found.value, signed)} {margin_text(measure, found)}"
            return f"* {text}" if signed and found.is_clear else text

        def grid(heading: str, names: Sequence[str], signed: bool) -> Grid:
            found = self._differences if signed else self._values
            rows = [
                [self._label(words, m), *(cell(m, found.get((name, m)), signed) for name in names)]
                for m in self.measures
            ]
            return Grid([heading, *names], rows)

        return [
            words("compared.method", games=self.games),
            grid(words("compared.measure"), self.names, signed=False),
            grid(words("compared.axis", base=self.names[0]), self.names[1:], signed=True),
            words("compared.key"),
        ]

    def __repr__(self) -> str:
        return f"<comparison games={self.games}: {', '.join(self.names)}>"


def _whiskers(estimates: Sequence[Estimate]) -> dict[str, object]:
    return {
        "array": [it.high - it.value for it in estimates],
        "arrayminus": [it.value - it.low for it in estimates],
    }
