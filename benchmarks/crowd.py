"""The Voila app's memory with twenty pages open, and after they close."""

import time

import psutil

from benchmarks.report import report
from tests.browser.rig import App, Visitor, chromium

VISITORS = 20


def megabytes(app: App) -> float:
    processes = [psutil.Process(app.process.pid), *app.kernels()]
    return float(sum(process.memory_info().rss for process in processes)) / 1e6


def run() -> None:
    with chromium() as browser, App() as app:
        report("the server alone (RSS)", megabytes(app), "MB")
        visitors = [Visitor(browser, app.url) for _ in range(VISITORS)]
        for visitor in visitors:
            visitor.open("en/hanbunko.html")
            visitor.tap("hanbunko-lesson-setup", "choice:3")
        report(f"with {len(app.kernels())} visitors (RSS)", megabytes(app), "MB", 2000)
        for visitor in visitors:
            visitor.leave()
        time.sleep(5)
        report("after they have left (RSS)", megabytes(app), "MB")
        report("kernels left", len(app.kernels()), "", 0)
