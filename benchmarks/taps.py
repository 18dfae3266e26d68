"""From a tap to the frame that shows its result, chart included."""

from collections.abc import Iterable

from playwright.sync_api import Page

from benchmarks.report import p95, report
from hanbun import hanbunko, kemono
from tests.browser.rig import App, Visitor, chromium
from tests.playouts import finished
from tests.sightings import sightings

TIMED_TAP = """([panel, selector]) => new Promise((resolve) => {
    const root = document.getElementById(panel);
    const start = performance.now();
    const answered = new MutationObserver(() => {
        if ("busy" in root.dataset) return;
        answered.disconnect();
        requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - start)));
    });
    answered.observe(root, { attributeFilter: ["data-busy"] });
    root.querySelector(selector).click();
})"""


def timed(page: Page, panel: str, selector: str) -> float:
    page.wait_for_timeout(100)
    return float(page.evaluate(TIMED_TAP, [panel, selector]))


def times(page: Page, panel: str, names: Iterable[str]) -> list[float]:
    return [timed(page, panel, f'[data-tap="{name}"]') for name in names]


def lessons_and_tools(visitor: Visitor) -> None:
    page = visitor.open("en/hanbunko.html")
    taps = ["card:0", "card:1", "offer", "retry"] * 10
    report("lesson, p95", p95(times(page, "hanbunko-lesson-safe-split", taps)), "ms", 100)

    cards = {"hanbunko-odds-doubt": ["key:3", "key:3", "key:4"], "kemono-odds-bids": ["key:2"] * 3}
    tools = {
        "hanbunko-odds-sums": ["size:5", "size:3"],
        "hanbunko-odds-even": ["size:5", "size:4"],
        "hanbunko-odds-doubt": ["elder:cheater", "one-more:True", "elder:random", "one-more:False"],
        "kemono-odds-bids": ["rivals:3", "habit:high", "rivals:2", "habit:any"],
    }
    for panel, names in tools.items():
        page = visitor.open(f"en/{panel.rpartition('-')[0]}.html")
        visitor.tap(panel, *cards.get(panel, ()))
        page.locator(f"#{panel} .hb-chart").first.scroll_into_view_if_needed()
        page.locator(f"#{panel} .hb-chart .trace").first.wait_for()
        report(f"{panel}, p95", p95(times(page, panel, (names * 20)[:40])), "ms", 100)

    # The most hidden shares: One More, with only the shown card offered.
    page, panel = visitor.open("en/hanbunko-odds.html"), "hanbunko-odds-doubt"
    page.evaluate("sessionStorage.clear()")
    page = visitor.open("en/hanbunko-odds.html")
    visitor.tap(panel, "key:3", "key:3", "one-more:True")
    elders = ["elder:cheater", "elder:unknown"] * 20
    report(f"{panel} at its slowest, p95", p95(times(page, panel, elders)), "ms", 100)


def first_game(visitor: Visitor) -> None:
    page, panel = visitor.open("en/hanbunko-game.html"), "hanbunko-first-game"
    game, taken = visitor.tap(panel, "deal"), []
    while "Winner" not in game.inner_text():
        if game.locator("[data-tap=offer]").count():
            taken += times(page, panel, ["card:0", "offer"])
        else:
            taken.append(timed(page, panel, "[data-tap=next], [data-tap=accept]"))
    report("a whole guided game, p95", p95(taken), "ms", 100)


def companions(visitor: Visitor) -> None:
    for game in (hanbunko, kemono):
        panel = f"{(start := game.Game.new(3, seed=1)).game_name}-table"
        names = [
            name for *_, entries in sightings(finished(start, 1).view(1), False) for name in entries
        ]
        taken = times(visitor.open(f"en/{panel}.html"), panel, names)
        report(f"{panel}, p95 of {len(taken)} taps", p95(taken), "ms", 100)
        report(f"{panel}, slowest of the first 10", max(taken[:10]), "ms", 100)
        report(f"{panel}, slowest of the last 10", max(taken[-10:]), "ms", 100)


def every_kind(visitor: Visitor) -> None:
    lessons_and_tools(visitor)
    first_game(visitor)
    companions(visitor)


def run() -> None:
    with chromium() as browser, App() as app:
        every_kind(Visitor(browser, app.url))
