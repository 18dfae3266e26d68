"""What a build costs its author and its first reader, beside the first release in the same run."""

import os
import resource
import shutil
import subprocess
import sys
import time
from contextlib import ExitStack
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from playwright.sync_api import Browser

from benchmarks.published import two_visits
from benchmarks.report import report
from hanbun.core.cache import cache_folder
from tests.browser.rig import chromium
from tests.browser.static_host import StaticHost
from tests.site.authors import write

RELEASE, ROOT, RUNS = "6f8f022", Path(__file__).parents[1], 5
SLIDER = "import ipywidgets\nipywidgets.IntSlider()"
FETCH = """from hanbun.site.{} as npm
[npm.files_of(x, len) for x in vars(npm).values() if isinstance(x, npm.Package)]"""


def build(code: Path, site: Path, *flags: str) -> tuple[float, float]:
    """Seconds on the clock and of CPU, with the `hanbun` in that folder."""

    def now() -> tuple[float, float]:
        return time.monotonic(), sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])

    began, command = now(), [sys.executable, "-m", "hanbun", "publish", str(site), *flags]
    subprocess.run(command, cwd=code, check=True, stdout=subprocess.DEVNULL)
    wall, cpu = (after - before for after, before in zip(now(), began, strict=True))
    return wall, cpu


def authors(code: Path, folder: Path, notebooks: int, lines: int) -> float:
    """CPU seconds to publish that many notebooks, each of which has a slider and prints."""
    with TemporaryDirectory(dir=folder) as name:
        for number in range(notebooks):
            write(Path(name), f"n{number}", SLIDER, f"for n in range({lines}): print(n)")
        return build(code, Path(name, "site"), f"--notebooks={name}")[1]


def first_visits(browser: Browser, sites: dict[str, Path]) -> None:
    """In turn, since the machine's speed drifts."""
    with ExitStack() as stack:
        hosts = [stack.enter_context(StaticHost(site)) for site in sites.values()]
        rounds = [[two_visits(browser, host) for host in hosts] for _ in range(RUNS)]
    for label, visits in zip(sites, zip(*rounds, strict=True), strict=True):
        _, tap, python, megabytes, *_ = map(median, zip(*visits, strict=True))
        report(f"{label}: first tap answered", tap, "s")
        report(f"{label}: Python ready", python, "s")
        report(f"{label}: first visit, with the offline copy", megabytes, "MB")


def run() -> None:
    with TemporaryDirectory() as name, chromium() as browser:
        folder, usual_cache = Path(name), os.environ.get("XDG_CACHE_HOME", "")
        subprocess.run(["git", "archive", "-o", folder / "old.tar", RELEASE], cwd=ROOT, check=True)
        shutil.unpack_archive(folder / "old.tar", old := folder / "old")
        for code, module in ((old, "publish import runtime"), (ROOT, "assets import npm")):
            subprocess.run([sys.executable, "-c", FETCH.format(module)], cwd=code, check=True)
        # With npm's packages, and nothing of an earlier build.
        shutil.copytree(cache_folder(), folder / "hanbun", ignore=shutil.ignore_patterns("built-*"))
        os.environ["XDG_CACHE_HOME"] = name
        try:
            codes = {RELEASE: old, "now": ROOT}
            for label, code in codes.items():
                for which in ("the day's first", "the next")[: 1 + (code == ROOT)]:
                    wall, cpu = build(code, folder / f"site-{label}")
                    report(f"{label}: {which} default build ({cpu:.0f} s of CPU)", wall, "s")
            first_visits(browser, {label: folder / f"site-{label}" for label in codes})
            for notebooks, lines in ((1, 0), (10, 0), (1, 10_000), (1, 100_000)):
                for label, code in codes.items():
                    what = f"{label}: {notebooks} of an author's, printing {lines:,} lines, CPU"
                    report(what, authors(code, folder, notebooks, lines), "s")
        finally:
            os.environ["XDG_CACHE_HOME"] = usual_cache
