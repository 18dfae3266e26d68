"""A real JupyterLab."""

import os
import re
import socket
import subprocess
import sys
from contextlib import contextmanager, suppress

from playwright.sync_api import Error, expect


@contextmanager
def jupyterlab(folder):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    options = [
        f"--port={port}",
        "--ip=127.0.0.1",
        "--no-browser",
        "--allow-root",
        "--IdentityProvider.token=test",
        "--LabApp.news_url=None",
        "--LabApp.extension_manager=readonly",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    ]
    homes = {f"JUPYTER_{name}_DIR": str(folder / name) for name in ("CONFIG", "DATA", "RUNTIME")}
    command = [sys.executable, "-m", "jupyterlab", str(folder), *options]
    process = subprocess.Popen(command, env=os.environ | homes, stderr=subprocess.DEVNULL)
    try:
        yield f"http://127.0.0.1:{port}/"
    finally:
        process.terminate()
        process.wait(60)


def run_all(page, url, notebook):
    for _ in range(240):
        with suppress(Error):
            page.request.get(f"{url}api")
            break
        page.wait_for_timeout(250)
    page.goto(f"{url}doc/tree/{notebook}?token=test")
    expect(page.locator(".jp-Notebook-ExecutionIndicator[data-status=idle]")).to_be_visible()
    # While JupyterLab is still starting, it can drop a command.
    for _ in range(10):
        if page.locator(".jp-InputPrompt", has_text=re.compile(r"[*\d]")).count():
            break
        page.get_by_role("menuitem", name="Run", exact=True).click()
        page.click(".lm-Menu [data-command='runmenu:run-all']")
        page.wait_for_timeout(2000)
