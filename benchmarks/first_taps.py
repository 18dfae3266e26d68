"""First taps on a throttled line with a cold cache, as ratios to each page's load event."""

import time
from pathlib import Path
from statistics import median
from unittest.mock import patch

from playwright.sync_api import Browser, Page

from benchmarks.report import report
from hanbun.site.assets import npm
from tests.browser.rig import Visitor
from tests.browser.static_host import TYPES, Line, StaticHost

MEGABITS, ROUND_TRIP_MS = 9, 60
# Each page's first tap.
TAPS = {
    "hanbunko-teach": "#hanbunko-teach [data-arrow=ArrowRight]",
    "hanbunko": "#hanbunko-lesson-setup [data-tap=hint]",
    "hanbunko-table": "#hanbunko-table [data-tap='5']",
}
# Taps as soon as the panel listens, and notes when the answer is in the page.
TAP = """(selector) => {
    window.answered = undefined;
    const listening = new MutationObserver(() => {
        const button = document.body?.dataset.status && document.querySelector(selector);
        if (!button) return;
        listening.disconnect();
        const changes = { childList: true, characterData: true, subtree: true };
        new MutationObserver(() => (window.answered ??= performance.now()))
            .observe(button.closest(".hb-panel"), changes);
        button.click();
    });
    listening.observe(document, { subtree: true, attributeFilter: ["data-status"] });
}"""
NOTE_THE_START = """new MutationObserver(() => {
    if (document.body?.dataset.status === "ready") window.started ??= performance.now();
}).observe(document, { subtree: true, attributeFilter: ["data-status"] })"""
LOADED = "performance.getEntriesByType('navigation')[0].loadEventEnd"
# At the table leads there once a game is being followed.
FOLLOW = "(link) => (link.href = 'hanbunko-table.html', link.click(), performance.now())"
BARE = """<!doctype html><script type="module">
import { loadPyodide } from "./pyodide.mjs";
(await loadPyodide()).runPython("1 + 1");
window.started = performance.now();
</script>"""


def moment(page: Page, expression: str) -> float:
    return float(page.wait_for_function(expression, polling=100).json_value()) / 1000


def cold_visit(browser: Browser, host: StaticHost, name: str) -> list[float]:
    """Seconds to the load event, to an answer and to Python, and the megabytes by then."""
    visitor, sent = Visitor(browser, host.url, service_workers="block"), host.bytes_sent
    visitor.context.add_init_script(f"({TAP})({TAPS[name]!r}); {NOTE_THE_START}")
    visitor.page.goto(f"{host.url}en/{name}.html")
    seconds = [moment(visitor.page, x) for x in (LOADED, "window.answered", "window.started")]
    visitor.leave()
    return [*seconds, (host.bytes_sent - sent) / 1e6]


def next_page(browser: Browser, host: StaticHost) -> float:
    """Seconds from the link to the companion to its first answer, after reading the teach."""
    visitor = Visitor(browser, host.url)
    page = visitor.open("en/hanbunko-teach.html")
    visitor.wait_until_kept()
    time.sleep(1)
    page.evaluate(TAP, TAPS["hanbunko-table"])
    followed = page.locator(".hb-tabs [href='hanbunko-ask.html']").evaluate(FOLLOW) / 1000
    answered = moment(page, "window.answered")
    visitor.leave()
    return float(answered - followed)


def bare_pyodide(browser: Browser, host: StaticHost) -> float:
    visitor = Visitor(browser, host.url)
    # Pyodide as it comes needs a host that knows these.
    with patch.dict(TYPES, {".mjs": TYPES[".js"], ".wasm": "application/wasm"}):
        visitor.page.goto(f"{host.url}bare/index.html")
        seconds = moment(visitor.page, "window.started")
    visitor.leave()
    return seconds


def measure(browser: Browser, site: Path, runs: int) -> None:
    bare_files = npm.files_of(npm.PYODIDE, print) | {"index.html": BARE.encode()}
    for name, content in bare_files.items():
        (site / "bare" / name).parent.mkdir(parents=True, exist_ok=True)
        (site / "bare" / name).write_bytes(content)
    print(f"  At {MEGABITS} Mbit/s and {ROUND_TRIP_MS} ms:")
    with StaticHost(site) as host:
        # So that the host has compressed its files before anything is timed.
        bare_pyodide(browser, host)
        for name in TAPS:
            cold_visit(browser, host, name)
        host.line = Line(MEGABITS, ROUND_TRIP_MS)

        bare = median(bare_pyodide(browser, host) for _ in range(runs))
        report("a bare Pyodide page runs its first line", bare, "s")
        loads = {}
        for name in TAPS:
            visits = [cold_visit(browser, host, name) for _ in range(runs)]
            loads[name], answered, started, megabytes = map(median, zip(*visits, strict=True))
            most = None if name == "hanbunko-table" else 2  # it has no frames
            report(f"{name}: load event", loads[name], "s")
            report(f"{name}: first answer, to its load", answered / loads[name], "x", most)
            report(f"{name}: Python ready, to bare Pyodide", started / bare, "x")
            report(f"{name}: downloaded by then", megabytes, "MB")
        following = median(next_page(browser, host) for _ in range(runs)) / loads["hanbunko-table"]
        report("hanbunko-table as the next page: answer, to its load", following, "x", 1.5)
