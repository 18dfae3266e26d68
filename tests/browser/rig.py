"""A real server and a real browser, for the tests and the benchmarks."""

import json
import re
import shutil
import subprocess
import sys
from contextlib import contextmanager, suppress

import psutil
from playwright.sync_api import Error, sync_playwright

from hanbun.site import notebooks

PHONE = {"width": 360, "height": 740}
LAPTOP = {"width": 1280, "height": 800}
PATIENCE_MS = 60_000
PAGES = [page.with_suffix(".html").as_posix() for page in notebooks.pages(notebooks.shipped())]
SMALL_TARGETS = """[...document.querySelectorAll(".hb-panel :is(button, input, select, summary)")]
    .filter((e) => e.offsetParent && Math.min(e.offsetWidth, e.offsetHeight) < 44)
    .map((e) => e.outerHTML)"""
# Playwright would wait out the double-tap shield too, but slowly, and scrolling as it does.
UNSHIELDED = """async (button) => {
    const box = button.getBoundingClientRect();
    const top = () => document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2);
    while (top()?.matches(".hb-shield")) await new Promise((resolve) => setTimeout(resolve, 20));
}"""
# Presses each named button where it is drawn, greyed out or not, without waiting for any answer.
PRESS = """(names) => names.forEach((name) => {
    const box = document.querySelector(`[data-tap="${name}"]`).getBoundingClientRect();
    const at = { clientX: box.x + box.width / 2, clientY: box.y + box.height / 2, bubbles: true };
    document.elementFromPoint(at.clientX, at.clientY).dispatchEvent(new MouseEvent("click", at));
})"""


def stored_taps(page):
    """The taps of each game that the companion has stored."""
    stored = page.evaluate("Object.entries(localStorage)")
    return [
        json.loads(text)["state"]["entries"] for key, text in stored if "/:table:" in key and text
    ]


def assert_fits_a_phone(page):
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]
    assert page.evaluate(SMALL_TARGETS) == []


def scroll_to_a_figure(page):
    """plotly.js waits for that. A figure is replaced when Python starts, so this keeps trying."""
    scroll = "document.querySelector('hanbun-figure')?.scrollIntoView()"
    page.wait_for_function(f"window.Plotly ?? void {scroll}")


def chromium_on_path():
    # The headless shell opens a profile in a third of the time.
    names = ("chromium-headless-shell", "chromium", "chromium-browser")
    return next(filter(None, map(shutil.which, names)), None)


@contextmanager
def chromium(*flags):
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium_on_path(), args=flags)
        yield browser
        browser.close()


class App:
    """`hanbun serve`, on loopback."""

    def __init__(self, *options, port=0, launch=("-m", "hanbun")):
        command = [sys.executable, *launch, "serve", "--no-browser", f"--port={port}"]
        self.process = subprocess.Popen([*command, *options], stdout=subprocess.PIPE, text=True)
        self.url = re.search(r"http://\S+", self.process.stdout.readline())[0]

    def kernels(self):
        children = psutil.Process(self.process.pid).children()
        return [child for child in children if child.status() != psutil.STATUS_ZOMBIE]

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.process.terminate()
        self.process.communicate(timeout=60)


class Visitor:
    """One browser profile. `faults` gathers callback errors and requests to other hosts."""

    def __init__(self, browser, url, viewport=PHONE, **options):
        self.url, self.faults = url, []
        self.context = browser.new_context(viewport=viewport, **options)
        self.context.set_default_timeout(PATIENCE_MS)
        self.context.on("page", self._watch)
        self.context.on("request", self._check_request)
        self.page = self.context.new_page()

    def _watch(self, page):
        page.on("pageerror", lambda error: self.faults.append(error.stack or str(error)))
        page.on("websocket", lambda socket: socket.on("framereceived", self._check_frame))

    def _check_frame(self, frame):
        if b'"ename"' in (frame if isinstance(frame, bytes) else frame.encode()):
            self.faults.append(frame)

    def _check_request(self, request):
        if not request.url.startswith((self.url, "blob:", "data:")):
            self.faults.append(request.url)

    def open(self, path):
        self.page.goto(self.url + path)
        return self.ready()

    def ready(self):
        self.page.wait_for_selector("body[data-status=ready]:not(:has([data-busy]))")
        return self.page

    def tap(self, panel, *names):
        for name in names:
            button = self.page.locator(f'#{panel} [data-tap="{name}"]').first
            button.evaluate(UNSHIELDED)
            button.click()
            self.page.wait_for_selector(f"#{panel}:not([data-busy])")
        return self.page.locator(f"#{panel}")

    def wait_until_kept(self):
        """Until a published site is whole in the browser, for use offline."""
        self.page.wait_for_function("navigator.serviceWorker.controller")

    def leave(self):
        for page in self.context.pages:
            with suppress(Error):  # it may be closing already
                page.goto("about:blank")  # closing a context sends no farewell to the kernel
                page.wait_for_timeout(100)
        self.context.close()
