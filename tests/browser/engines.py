"""Firefox and WebKit, as the system packages them, driven through WebDriver."""

import os
import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

from selenium import webdriver
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from tests.browser.rig import PATIENCE_MS

# Debian has no geckodriver, so `install` puts conda-forge's here.
TOOLS = Path(sys.prefix) / "geckodriver"
READY = "body[data-status=ready]:not(:has([data-busy]))"
# A scripted click leaves the button unfocused, as a tap does in Safari.
TAP = """const [control, answered, done] = arguments;
const when = (selector, then) => {
    const found = document.querySelector(selector);
    found ? then(found) : setTimeout(when, 10, selector, then);
};
when(control, (button) => {
    button.click();
    when(answered, () => done());
});"""
PATIENCE = 2 * PATIENCE_MS / 1000


def geckodriver():
    return shutil.which("geckodriver") or shutil.which("geckodriver", path=TOOLS / "bin")


def firefox_binary():
    return shutil.which("firefox-esr") or shutil.which("firefox")


def mini_browser():
    return next(map(str, Path("/usr/lib").glob("*/webkit2gtk-4.*/MiniBrowser")), None)


@contextmanager
def firefox():
    assert geckodriver(), "run `make browser`"
    options = webdriver.FirefoxOptions()
    options.binary_location = firefox_binary()
    options.add_argument("-headless")
    options.set_preference("ui.prefersReducedMotion", 1)
    with webdriver.Firefox(options, webdriver.FirefoxService(geckodriver())) as driver:
        yield driver


@contextmanager
def _screen():
    """The name of a virtual display, since WebKitGTK has no headless mode."""
    command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1280x1024x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield f":{server.stdout.readline().strip()}"
        finally:
            server.terminate()


@contextmanager
def webkit():
    assert mini_browser(), "run `make browser`"
    options = webdriver.WebKitGTKOptions()
    options.binary_location = mini_browser()
    options.add_argument("--automation")
    with _screen() as display:
        env = {**os.environ, "DISPLAY": display, "GDK_BACKEND": "x11"}
        env["WEBKIT_DISABLE_COMPOSITING_MODE"] = "1"  # it is slow without a graphics card
        env["JSC_useOMGJIT"] = "false"  # optimising Python costs more than a test gains by it
        service = webdriver.WebKitGTKService(shutil.which("WebKitWebDriver"), env=env)
        with webdriver.WebKitGTK(options, service) as driver:
            yield driver


class Traveller:
    """A reader of a site, in any browser that WebDriver drives."""

    def __init__(self, driver, url):
        self.driver, self.url = driver, url
        driver.set_window_size(500, 900)
        driver.set_script_timeout(PATIENCE)

    def find(self, selector):
        wait = WebDriverWait(self.driver, PATIENCE, poll_frequency=0.2)
        return wait.until(lambda driver: driver.find_element(By.CSS_SELECTOR, selector), selector)

    def has(self, selector):
        return bool(self.driver.find_elements(By.CSS_SELECTOR, selector))

    def text(self, selector):
        return self.find(selector).get_property("textContent")

    def open(self, path):
        self.driver.get(self.url + path)
        self.find(READY)

    def reload(self):
        self.driver.execute_script("delete document.body.dataset.status; location.reload()")
        self.find(READY)

    def tap(self, panel, *names):
        for name in names:
            control = f'#{panel} [data-tap="{name}"]:enabled'
            self.driver.execute_async_script(TAP, control, f"#{panel}:not([data-busy])")
