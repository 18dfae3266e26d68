"""What a visit to the Voila app costs, beside a bare Voila page with one button."""

import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median

import nbformat
import psutil
from playwright.sync_api import Browser

from benchmarks.report import report
from tests.browser.rig import App, Visitor, chromium

RUNS = 5
PAGES = ("en/hanbunko.html", "ja/kemono.html", "en/hanbunko-odds.html")


@contextmanager
def bare_voila() -> Iterator[str]:
    with tempfile.TemporaryDirectory() as folder:
        cell = nbformat.v4.new_code_cell("import ipywidgets\nipywidgets.Button(description='Go')")
        kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
        path = Path(folder, "bare.ipynb")
        nbformat.write(
            nbformat.v4.new_notebook(cells=[cell], metadata={"kernelspec": kernel}), path
        )
        with socket.create_server(("127.0.0.1", 0)) as free:
            port = free.getsockname()[1]
        options = [f"--port={port}", "--no-browser", "--Voila.ip=127.0.0.1"]
        # Without the large extensions that only happen to be installed, so that it is bare.
        options.append("--VoilaConfiguration.extension_denylist=jupyterlab-plotly")
        command = [sys.executable, "-m", "voila", str(path), *options]
        process = subprocess.Popen(command, stderr=subprocess.DEVNULL)
        time.sleep(5)
        yield f"http://127.0.0.1:{port}/"
        process.terminate()
        process.wait()


def seconds_to_ready(browser: Browser, url: str, path: str, ready: str) -> float:
    visitor = Visitor(browser, url)
    # Voila's stock page asks a CDN for icons. Refuse at once, so that the wait isn't counted.
    visitor.context.route(lambda asked: not asked.startswith(url), lambda route: route.abort())
    start = time.perf_counter()
    visitor.page.goto(url + path, wait_until="commit")
    visitor.page.wait_for_function(f"document.querySelector('{ready}')")
    seconds = time.perf_counter() - start
    visitor.leave()
    time.sleep(1)
    return seconds


def megabytes_for_a_chart(visitor: Visitor) -> float:
    sizes: list[float] = []
    session = visitor.context.new_cdp_session(visitor.page)
    session.send("Network.enable")
    session.on("Network.loadingFinished", lambda event: sizes.append(event["encodedDataLength"]))
    session.on(
        "Network.webSocketFrameReceived", lambda e: sizes.append(len(e["response"]["payloadData"]))
    )
    page = visitor.open("en/hanbunko-odds.html")
    page.locator(".hb-chart:visible").first.scroll_into_view_if_needed()
    page.wait_for_selector(".hb-chart .bars")
    session.detach()
    return sum(sizes) / 1e6


def run() -> None:
    with chromium() as browser, App() as app, bare_voila() as bare:
        pages = {"bare": (bare, "", "button.jupyter-button")}
        pages |= {path: (app.url, path, "body[data-status=ready]") for path in PAGES}
        runs = [{k: seconds_to_ready(browser, *v) for k, v in pages.items()} for _ in range(RUNS)]
        seconds = {name: median(run[name] for run in runs) for name in pages}
        report("bare Voila page ready", seconds["bare"], "s")
        for path in PAGES:
            report(
                f"{path} ready ({seconds[path]:.2f} s)", seconds[path] / seconds["bare"], "x", 1.5
            )

    with chromium() as browser, App() as app:
        visitor = Visitor(browser, app.url)
        report("first visit, with a chart", megabytes_for_a_chart(visitor), "MB", 4)
        visitor.page.goto("about:blank")
        report("next visit", megabytes_for_a_chart(visitor), "MB", 0.5)
        report("requests to other hosts, and errors", len(visitor.faults), "", 0)
        visitor.open(PAGES[0])
        time.sleep(5)
        kernels = app.kernels()
        report(
            "a visitor's kernel (RSS)", sum(k.memory_info().rss for k in kernels) / 1e6, "MB", 100
        )
        visitor.leave()
        report("kernels left after leaving", len(psutil.wait_procs(kernels, timeout=10)[1]), "", 0)
