"""From saving a notebook to seeing the change in the open page, under `hanbun preview`."""

import shutil
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import nbformat
import psutil
from nbformat.v4 import new_code_cell, new_markdown_cell

from benchmarks.report import report
from hanbun.site import notebooks
from tests.browser.rig import Visitor, chromium
from tests.browser.test_preview import previewing

RUNS = 3
PAGE = "en/hanbunko-odds"
SHOWN = "(text) => document.body?.textContent.includes(text)"
# From a number to the cell that is added, and the text that the page then has.
EDITS = {
    "prose": lambda n: (new_markdown_cell(f"Edit {n}"), f"Edit {n}"),
    "code": lambda n: (new_code_cell(f"'Edit' + '{n}'"), f"Edit{n}"),
    "a failing cell": lambda n: (new_code_cell(f"{{}}[{n}]"), f"KeyError: {n}"),
    "a slider": lambda n: (
        new_code_cell(f"import ipywidgets\nipywidgets.IntSlider(description='New' + '{n}')"),
        f"New{n}",
    ),
}


def run() -> None:
    with TemporaryDirectory() as folder, chromium() as browser:
        book = Path(shutil.copytree(notebooks.shipped(), Path(folder, "book")))
        file, began = book / f"{PAGE}.ipynb", time.monotonic()
        notebook = nbformat.read(file, 4)
        with previewing(book, folder) as (process, url):

            def cpu() -> float:
                """The command's and its children's, without the browser's."""
                family = [own := psutil.Process(process.pid), *own.children()]
                return sum(sum(each.cpu_times()[:4]) for each in family)

            def rest() -> None:
                """As an author does between saves, while the next Pythons start."""
                before = 0.0
                while (now := cpu()) > before + 0.1:
                    before = now
                    time.sleep(2)

            report(f"first build, in English ({cpu():.1f} s of CPU)", time.monotonic() - began, "s")
            visitor = Visitor(browser, url)
            page = visitor.open(f"{PAGE}.html")
            for what, edit in EDITS.items():
                times = []
                for cell, text in map(edit, range(RUNS)):
                    edited = nbformat.from_dict({**notebook, "cells": [*notebook.cells, cell]})
                    rest()
                    began, spent = time.monotonic(), cpu()
                    nbformat.write(edited, file)
                    page.wait_for_function(SHOWN, arg=text, polling=50)
                    times.append((time.monotonic() - began, cpu() - spent))
                    visitor.ready()
                wall, used = map(median, zip(*times, strict=True))
                report(f"{what} shown ({used:.1f} s of CPU)", wall, "s", 3)
