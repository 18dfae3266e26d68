"""The published site with gzip: on loopback, and then on a throttled line."""

import contextlib
import inspect
import io
import json
import tempfile
import time
from pathlib import Path
from statistics import median

from playwright.sync_api import Browser

from benchmarks import advice_times, first_taps, taps
from benchmarks.report import p95, report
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
SWAP_CELLS = """const post = Worker.prototype.postMessage;
Worker.prototype.postMessage = function ({ page, job }) {
    const packages = Object.keys(job?.python.files ?? {}).filter((x) => !/wasm|stdlib/.test(x));
    const cells = [{ index: 0, source: %s, drawn: {} }];
    if (job) post.call(this, { page, job: { ...job, packages, cells } });
};"""
FIRST_PAINT = "performance.getEntriesByName('first-contentful-paint')[0].startTime"


def two_visits(browser: Browser, host: StaticHost) -> list[float]:
    """For a first visit and then a second: seconds to prose, an answer and Python; megabytes."""
    visitor, figures = Visitor(browser, host.url), []
    visitor.context.add_init_script(TAP_AT_ONCE)
    visitor.context.add_init_script(first_taps.NOTE_THE_START)
    for _ in range(2):
        sent, visitor.page = host.bytes_sent, visitor.context.new_page()
        page = visitor.open(PAGE)
        visitor.wait_until_kept()
        moments = (FIRST_PAINT, "window.answered", "window.started")
        seconds = [page.evaluate(moment) / 1000 for moment in moments]
        time.sleep(1)
        figures += [*seconds, (host.bytes_sent - sent) / 1e6]
        page.close()
    visitor.leave()
    return figures


def advice_in_the_browser(browser: Browser, host: StaticHost) -> None:
    """The page's own worker, given a cell of ours in place of the notebook's."""
    for game, limit in advice_times.LIMITS.items():
        cell = inspect.getsource(advice_times)
        cell += f"import js\njs.console.log(str(milliseconds({game!r})))"
        page = Visitor(browser, host.url).page
        page.add_init_script(SWAP_CELLS % json.dumps(cell))
        with page.expect_console_message(lambda x: x.type == "log", timeout=300_000) as printed:
            page.goto(f"{host.url}en/hanbunko-workshop-bot.html")
        report(f"{game} advice, p95", p95(json.loads(printed.value.text)), "ms", 3 * limit)


def run() -> None:
    with tempfile.TemporaryDirectory() as folder:
        with contextlib.redirect_stdout(io.StringIO()):
            cli.main(["publish", folder])

        with chromium() as browser, StaticHost(Path(folder)) as host:
            runs = [two_visits(browser, host) for _ in range(RUNS)]
            medians = map(median, zip(*runs, strict=True))
            prose, cold, cold_python, first, _, warm, warm_python, second = medians
            report("rules readable", prose, "s", 0.5)
            report("first tap answered, cold", cold, "s", 4)
            report("first tap answered, warm", warm, "s", 2)
            report("Python ready, cold", cold_python, "s", 4)
            report("Python ready, warm", warm_python, "s", 2)
            report("first visit, with all that offline use needs", first, "MB", 10)
            report("next visit", second, "MB", 0)
            taps.every_kind(Visitor(browser, host.url))
            advice_in_the_browser(browser, host)
            first_taps.measure(browser, Path(folder), RUNS)
