"""Makes sure of Node and of three browsers.

Chromium is the one on PATH, else Debian's, else Playwright's. Firefox and WebKit are Debian's.
"""

import os
import shutil
import subprocess
import sys

from playwright.sync_api import Error

from tests.browser import engines
from tests.browser.rig import chromium


def browser_starts():
    try:
        with chromium():
            return True
    except Error:
        return False


def from_playwright():
    subprocess.run([sys.executable, "-m", "playwright", "install", "--only-shell", "chromium"])


def from_debian(*packages):
    if shutil.which("apt-get"):
        apt = ["apt-get"] if os.geteuid() == 0 else ["sudo", "apt-get"]
        subprocess.run([*apt, "update", "-qq"])
        subprocess.run([*apt, "install", "-y", "-qq", *packages])


def from_conda_forge(package, folder):
    if conda := next(filter(shutil.which, ("micromamba", "mamba", "conda")), None):
        channel = ["--override-channels", "-c", "conda-forge"]
        subprocess.run([conda, "create", "-y", "-q", "-p", folder, *channel, package])


def install_chromium():
    for install in (
        lambda: None,
        lambda: from_debian("chromium-headless-shell", "fonts-noto-cjk"),
        from_playwright,
    ):
        install()
        if browser_starts():
            return
    sys.exit("No browser could be installed. Put chromium on PATH, and try again.")


def missing_packages():
    found = {
        "firefox-esr": engines.firefox_binary(),
        "webkit2gtk-driver": shutil.which("WebKitWebDriver") and engines.mini_browser(),
        "xvfb": shutil.which("Xvfb"),
        "dbus-x11": shutil.which("dbus-launch"),
    }
    return [package for package, path in found.items() if not path]


def install_other_engines():
    if packages := missing_packages():
        from_debian("--no-install-recommends", *packages)
    if not engines.geckodriver():
        from_conda_forge("geckodriver", engines.TOOLS)
    if missing := missing_packages() + ["geckodriver"] * (not engines.geckodriver()):
        # The other tests can still run.
        print(f"test_engines.py will fail without: {', '.join(missing)}", file=sys.stderr)


if __name__ == "__main__":
    if not shutil.which("npm"):
        from_debian("nodejs", "npm")
    install_chromium()
    install_other_engines()
