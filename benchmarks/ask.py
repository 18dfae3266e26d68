"""How soon a first visit to Ask has its verdict, on a throttled line with a cold cache."""

import contextlib
import io
import tempfile
from pathlib import Path
from statistics import median

from playwright.sync_api import Browser

from benchmarks.first_taps import LOADED, MEGABITS, ROUND_TRIP_MS, moment
from benchmarks.report import report
from hanbun import cli
from hanbun.wording import LANGUAGES
from tests.browser.rig import Visitor, chromium
from tests.browser.static_host import Line, StaticHost

RUNS = 5
# Taps a shown 5 and an offer of 3 and 4 as soon as the panel listens, and notes the verdict.
ASK = """let asked = false;
new MutationObserver(() => {
    const key = (card) => document.querySelector(`#hanbunko-ask [data-tap="key:${card}"]`);
    if (!asked && document.body?.dataset.status && key(5)) {
        asked = true;
        for (const card of [5, 3, 4]) key(card).click();
    }
    const whole = document.querySelector('[data-tap="offer:remove:1"]');
    if (whole && document.querySelector(".hb-counsel")) window.answered ??= performance.now();
}).observe(document, { subtree: true, childList: true, attributeFilter: ["data-status"] })"""


def cold_visit(browser: Browser, host: StaticHost, language: str) -> list[float]:
    """Seconds to the load event and to the verdict."""
    visitor = Visitor(browser, host.url, service_workers="block")
    visitor.context.add_init_script(ASK)
    visitor.page.goto(f"{host.url}{language}/hanbunko-ask.html")
    seconds = [moment(visitor.page, each) for each in (LOADED, "window.answered")]
    visitor.leave()
    return seconds


def measure(site: Path) -> None:
    with chromium() as browser, StaticHost(site) as host:
        for language in LANGUAGES:
            cold_visit(browser, host, language)  # so that the host has compressed its files
        host.line = Line(MEGABITS, ROUND_TRIP_MS)
        for language in LANGUAGES:
            visits = [cold_visit(browser, host, language) for _ in range(RUNS)]
            loaded, answered = map(median, zip(*visits, strict=True))
            report(f"{language}: the verdict", answered, "s", 5)
            report(f"{language}: the verdict, to the page's load", answered / loaded, "x", 2)


def run() -> None:
    with tempfile.TemporaryDirectory() as folder:
        with contextlib.redirect_stdout(io.StringIO()):
            cli.main(["publish", folder])
        measure(Path(folder))
