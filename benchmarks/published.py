"""The published site, on loopback with gzip."""

import contextlib
import io
import tempfile
import time
from pathlib import Path
from statistics import median

from playwright.sync_api import Browser

from benchmarks import taps
from benchmarks.report import report
from hanbun import cli
from tests.browser.rig import Visitor, chromium
from tests.browser.static_host import StaticHost

RUNS = 5
PAGE, LESSON = "en/hanbunko.html", "hanbunko-lesson-setup"
TAP_AT_ONCE = f"""addEventListener("DOMContentLoaded", () => {{
    const panel = document.getElementById("{LESSON}");
    const answered = () =>
        panel.querySelector(".hb-hint") && (window.answered ??= performance.now());
    panel && new MutationObserver(answered).observe(panel, {{ childList: true, subtree: true }});
    panel?.querySelector("[data-tap=hint]").click();
}})"""
FIRST_PAINT = "performance.getEntriesByName('first-contentful-paint')[0].startTime"


def two_visits(browser: Browser, host: StaticHost) -> list[float]:
    """For a first visit and then a second: seconds to the prose, to an answer, and megabytes."""
    visitor, figures = Visitor(browser, host.url), []
    visitor.context.add_init_script(TAP_AT_ONCE)
    for _ in range(2):
        sent, visitor.page = host.bytes_sent, visitor.context.new_page()
        page = visitor.open(PAGE)
        visitor.wait_until_kept()
        seconds = [page.evaluate(moment) / 1000 for moment in (FIRST_PAINT, "window.answered")]
        time.sleep(1)
        figures += [*seconds, (host.bytes_sent - sent) / 1e6]
        page.close()
    visitor.leave()
    return figures


def run() -> None:
    with tempfile.TemporaryDirectory() as folder:
        for _ in range(2):  # the first may have to fetch the runtime
            start = time.perf_counter()
            with contextlib.redirect_stdout(io.StringIO()):
                cli.main(["publish", folder])
        report("a build, with the runtime cached", time.perf_counter() - start, "s", 60)

        with chromium() as browser, StaticHost(Path(folder)) as host:
            runs = [two_visits(browser, host) for _ in range(RUNS)]
            prose, cold, first, _, warm, second = map(median, zip(*runs, strict=True))
            report("rules readable", prose, "s", 0.5)
            report("first tap answered, cold", cold, "s", 4)
            report("first tap answered, warm", warm, "s", 2)
            report("first visit, with all that offline use needs", first, "MB", 10)
            report("next visit", second, "MB", 0)
            taps.every_kind(Visitor(browser, host.url))
