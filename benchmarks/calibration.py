"""Whether Hanbunko's stated chance of guilt comes true. It draws `docs/calibration.png`."""

from itertools import count
from pathlib import Path
from random import Random
from statistics import fmean, pvariance

from plotly.subplots import make_subplots

from benchmarks import rivals
from hanbun import hanbunko
from hanbun.core.advice import tenths
from hanbun.hanbunko.ai.bots import STYLES
from hanbun.hanbunko.moves import Call, Keep
from hanbun.hanbunko.rules import PLAYERS
from tests.browser.rig import chromium

OFFERS = 1000
TOLERANCE = 0.06
# For a style that never or always cheats, a constant guess is perfect, so the target is fixed.
ONE_SIDED, ONE_SIDED_BRIER = 0.01, 0.04
PLOT = Path(__file__).parents[1] / "docs" / "calibration.png"
# The habits and their priors were chosen on these styles.
MIXED = ("random", "honest", "greedy", "suspicious", "balanced")
TUNED = (*MIXED, "mixed", "expert", "thumb", "counts cards", "needy", "chastened")


def _needy(view, chance):
    """Calls One More half the time, and cheats only with a poor hand."""
    if not view.hand:
        return Call.DOUBT if chance.random() < 0.3 else Call.ACCEPT
    turn = view.table.turn
    if Call.ONE_MORE in view.legal_moves() and chance.random() < 0.5:
        return Call.ONE_MORE
    safe = view.rules.safe_share(view.hand, turn.one_more)
    return Keep(safe if sum(safe) > 6 else view.hand[1:][-3:])


def _moody(view, chance):
    """Honest, greedy and careless by turns, for a few offers at a time."""
    return STYLES[("honest", "greedy", "random")[view.table.settled // 4 % 3]](view, chance)


def _chastened(view, chance):
    """Greedy, but honest for a few turns after being caught."""
    lately = (turn for turn in view.table.past[-5:] if turn.elder == view.seat)
    caught = any(turn.verdict and turn.verdict.guilty for turn in lately)
    return STYLES["honest" if caught else "greedy"](view, chance)


EVERY = {**STYLES, **rivals.HANBUNKO, "needy": _needy, "moody": _moody, "chastened": _chastened}


def offers(style: str, players: int, least: int) -> list[tuple[float, bool]]:
    """From whole games with this style in every seat: what each younger is told, and the truth."""
    told = []
    for seed in count():
        if len(told) >= least:
            break
        game, chance = hanbunko.Game.new(players, seed), Random(f"{style} {seed}")
        seats = [chance.choice(MIXED) if style == "mixed" else style for _ in range(players)]
        while not game.over:
            view = game.view(game.to_move)
            if not view.hand:
                guilty = game.play(Call.DOUBT).table.past[-1].verdict.guilty
                told.append((hanbunko.advise(view).guilty, guilty))
            game = game.play(EVERY[seats[view.seat]](view, chance))
    return told


def _means(told: list[tuple[float, bool]]) -> tuple[float, float]:
    return fmean(stated for stated, _ in told), fmean(guilty for _, guilty in told)


def _report(style: str, players: int, told: list[tuple[float, bool]]) -> None:
    stated, rate = _means(told)
    brier = fmean((chance - guilty) ** 2 for chance, guilty in told)
    constant = pvariance([float(guilty) for _, guilty in told])
    target = ONE_SIDED_BRIER if min(rate, 1 - rate) <= ONE_SIDED else constant
    mean_met, brier_met = abs(stated - rate) <= TOLERANCE, brier <= target
    print(
        f"  {style:<15}{players} players  stated {stated:.3f}, true {rate:.3f}"
        f" {'met' if mean_met else 'MISSED':<8}Brier {brier:.3f}, target {target:.3f}"
        f" {'met' if brier_met else 'MISSED'}",
        flush=True,
    )


def _plot(cells: dict[tuple[str, int], list[tuple[float, bool]]]) -> None:
    figure = make_subplots(
        cols=2, subplot_titles=("Each style and table size", "All offers, by the chance stated")
    )
    for tuned, name, colour, symbol in (
        (True, "Styles tuned on", "#5b82c0", "circle"),
        (False, "Other styles", "#d1603d", "diamond"),
    ):
        group = [told for (style, _), told in cells.items() if (style in TUNED) == tuned]
        every = [offer for told in group for offer in told]
        bins = [[offer for offer in every if tenths(offer[0]) == tenth] for tenth in range(11)]
        look = {"name": name, "marker": {"color": colour, "symbol": symbol, "size": 8}}
        for col, parts, mode in ((1, group, "markers"), (2, bins, "lines+markers")):
            x, y = zip(*(_means(part) for part in parts if part), strict=True)
            figure.add_scatter(x=x, y=y, mode=mode, showlegend=col == 1, row=1, col=col, **look)
    for shift, dash in ((0, "solid"), (TOLERANCE, "dot"), (-TOLERANCE, "dot")):
        line = {"color": "#555", "width": 1, "dash": dash}
        ends = {"x0": 0, "x1": 1, "y0": shift, "y1": 1 + shift}
        figure.add_shape(type="line", line=line, layer="below", opacity=1, row=1, col="all", **ends)
    figure.update_xaxes(title="Mean stated chance of guilt", range=(-0.03, 1.03))
    figure.update_yaxes(title="True rate", range=(-0.03, 1.03))
    figure.update_layout(template="simple_white", width=900, height=420, margin={"t": 40, "b": 40})
    with chromium() as browser:
        page = browser.new_page()
        page.set_content(figure.to_html(config={"staticPlot": True}))
        page.locator(".plot-container .svg-container").screenshot(path=PLOT)


def run() -> None:
    cells = {}
    for style in (*EVERY, "mixed"):
        for players in PLAYERS:
            cells[style, players] = offers(style, players, OFFERS)
            _report(style, players, cells[style, players])
    _plot(cells)
