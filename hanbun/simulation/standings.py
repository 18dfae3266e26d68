"""A simulation's result as text: a table, CSV or JSON."""

import csv
import io
import json
from collections.abc import Callable, Sequence

from hanbun.simulation import Result
from hanbun.wording import Words

COLUMNS = ("by", "name", "games", "share", "low", "high", "points")
Row = tuple[str, str, int, float, float, float, float]


def rows(result: Result, bots: Sequence[str]) -> list[Row]:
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


def _csv(every: list[Row]) -> str:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows([COLUMNS, *every])
    return text.getvalue()


def _json(every: list[Row]) -> str:
    return json.dumps([dict(zip(COLUMNS, row, strict=True)) for row in every], indent=2) + "\n"


FORMATS: dict[str, Callable[[list[Row]], str]] = {"table": _table, "csv": _csv, "json": _json}
