"""What the `simulate` command prints: a table, CSV or JSON."""

import csv
import io
import json
from collections.abc import Mapping, Sequence

from hanbun.simulation.comparison import Comparison
from hanbun.simulation.results import Result
from hanbun.wording import Words

FORMATS = ("table", "csv", "json")
COLUMNS = ("by", "name", "games", "share", "low", "high", "points")
Row = tuple[str, str, int, float, float, float, float]


def of_result(result: Result, bots: Sequence[str], form: str) -> str:
    rows = _rows(result, bots)
    if form == "table":
        return _table(rows)
    return _as_data([dict(zip(COLUMNS, row, strict=True)) for row in rows], form)


def of_comparison(comparison: Comparison, form: str) -> str:
    if form == "table":
        return f"{comparison}\n"
    rows = [
        {key: round(cell, 4) if isinstance(cell, float) else cell for key, cell in row.items()}
        for row in comparison.rows
    ]
    return _as_data(rows, form)


def _rows(result: Result, bots: Sequence[str]) -> list[Row]:
    named = [("bot", name, tally) for name, tally in zip(bots, result.bots, strict=True)]
    named += [("seat", str(seat), tally) for seat, tally in enumerate(result.seats)]
    return [
        (by, name, t.games, round(t.share, 4), round(low, 4), round(high, 4), round(points, 2))
        for by, name, t in named
        for low, high, points in [(*t.interval, t.mean_points)]
    ]


def _table(every: list[Row]) -> str:
    lines = [f"{f'{every[0][2]} games':<17}{'wins':>6}{'95% interval':>18}{'mean points':>14}"]
    for by, name, _, share, low, high, points in every:
        span = f"{low:.1%} - {high:.1%}"
        lines.append(f"{by:<5}{name:<12}{share:>6.1%}{span:>18}{points:>14.1f}")
    if not any(points for *_, points in every):
        lines.append(Words()("shown.no-points", games=every[0][2]))
    return "\n".join(lines) + "\n"


def _as_data(rows: Sequence[Mapping[str, object]], form: str) -> str:
    if form == "json":
        return json.dumps(rows, indent=2) + "\n"
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows([rows[0], *(row.values() for row in rows)])
    return text.getvalue()
