"""The libraries that a site bundles: fetched from npm at pinned versions, checked, and cached."""

import base64
import hashlib
import subprocess
import tarfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from hanbun.core.cache import cache_folder
from hanbun.site.assets.node import program
from hanbun.site.errors import SiteError
from hanbun.site.scratch import scratch


@dataclass(frozen=True)
class Package:
    name: str
    version: str
    sha512: str

    def __str__(self) -> str:
        return f"{self.name}@{self.version}"

    def matches(self, path: Path) -> bool:
        digest = hashlib.sha512(path.read_bytes()).digest() if path.is_file() else b""
        return base64.b64encode(digest).decode() == self.sha512


PYODIDE = Package(
    "pyodide",
    "314.0.8",
    "74Wq1kXOC+CCEzAfxuRAO701nAcCMLjf8NrwvWpu8S41dVMXwXmLQ05dYB+F4e46AdnGo0oq7YHSVUpHsoarLQ==",
)
PLOTLY = Package(
    "plotly.js-basic-dist-min",
    "4.2.0",
    "Pfit+rvHeWjJDkFd28oNLJI4RPzJ1uS0RgxmTluvi9KmfiCsi3tu7igh2ld21Eu1wDdsys7604iRp0K1Ouc5Lw==",
)

UQR = Package(
    "uqr",
    "0.1.3",
    "0rjE8iEJe4YmT9TOhwsZtqCMRLc5DXZUI2UEYUUg63ikBkqqE5EYWaI0etFe/5KUcmcYwLih2RND1kq+hrUJXA==",
)
# Draws the pictures of link previews, and is no part of a site.
RESVG = Package(
    "@resvg/resvg-wasm",
    "2.6.2",
    "FqALmHI8D4o6lk/LRWDnhw95z5eO+eAa6ORjVg09YRR7BkcM6oPHU9uyC0gtQG5vpFLvgpeU4+zEAz2H8APHNw==",
)

# Only a site with an author's own code needs these.
WIDGET_MANAGER = Package(
    "@jupyter-widgets/html-manager",
    "1.0.15",
    "5thBIV6ymNgmPVOHvzx+gGy8ZSKmSazhtGw4/c4xJDVzRhG9PTeQsRjF3FUTopvFi//SABeNz1yp47bCrJ3CQA==",
)
MARKED = Package(
    "marked",
    "18.4.2",
    "EHujIgGWudiac7qfNcbxZNaxyQej0dGsZhcxGzbnO4HeqaAntrvOnVE5RGrDRMMLjnmooblSINei/xD05Ma0wQ==",
)
# And only one with a cell that readers can edit needs this.
EDITOR = Package(
    "prism-code-editor",
    "5.4.0",
    "8y4SdQxwHa/lnxIbFf2w8N2D1OwxcskDRw774ov4XEEa1e5alqqrAZk08YXgaxisc1RuJdFbCTI+4tU3Plljqw==",
)


def files_of(package: Package, say: Callable[[str], None]) -> dict[str, bytes]:
    """A package's files, by path. Even a cached copy is checked, and fetched again if damaged."""
    stem = package.name.removeprefix("@").replace("/", "-")  # as npm names it
    path = cache_folder() / f"{stem}-{package.version}.tgz"
    if not package.matches(path):
        say(f"Fetching {package} from npm")
        _fetch(package, path)
    with tarfile.open(path) as archive:
        opened = (
            (member.name.partition("/")[2], archive.extractfile(member)) for member in archive
        )
        return {name: file.read() for name, file in opened if file}


def _fetch(package: Package, path: Path) -> None:
    command = [program("npm"), "pack", str(package), "--ignore-scripts", "--fetch-retries=1"]
    command += ["--fetch-retry-mintimeout=1000", "--fetch-timeout=60000", "--loglevel=error"]
    path.parent.mkdir(parents=True, exist_ok=True)
    with scratch(path.parent) as folder:
        done = subprocess.run(command, cwd=folder, capture_output=True)
        if done.returncode:
            said = "\n".join(done.stderr.decode(errors="replace").splitlines()[:3])
            raise SiteError(
                f"npm couldn't fetch {package}. The first build needs a network.\n{said}"
            )
        if not package.matches(fetched := folder / path.name):
            raise SiteError(f"what npm sent for {package} fails its integrity check.")
        fetched.replace(path)
