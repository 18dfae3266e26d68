"""Makes sure of Node, and of a browser: Chromium on PATH, else Playwright's, else Debian's."""

import os
import shutil
import subprocess
import sys

from playwright.sync_api import Error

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


if __name__ == "__main__":
    if not shutil.which("npm"):
        from_debian("nodejs", "npm")
    for install in (
        lambda: None,
        from_playwright,
        lambda: from_debian("chromium", "fonts-noto-cjk"),
    ):
        install()
        if browser_starts():
            sys.exit()
    sys.exit("No browser could be installed. Put chromium on PATH, and try again.")
