"""The readers' Python, compiled and split into packages that a page downloads as it needs them."""

import hashlib
import io
import sys
import zipfile
import zlib
from collections import defaultdict
from collections.abc import Callable, Mapping
from functools import cached_property
from pathlib import Path, PurePosixPath

from hanbun.games import GAMES
from hanbun.site import cache
from hanbun.site.assets import libraries, node, npm, pypi
from hanbun.site.browser.packages import SELDOM_USED, tables_package

_HANBUN = Path(__file__).parents[2]
# The site's own modules that run under Pyodide, and their packages. Readers get no `trial`.
_OF_THE_SITE = {
    **dict.fromkeys(
        ["__init__", "browser/__init__", "browser/panels", "browser/packages"], "hanbun"
    ),
    **{f"browser/{name}": "shell" for name in ("shell", "areas", "comms", "outputs", "discreet")},
    "browser/editing": "shell",
    **{f"run/{name}": "trial" for name in ("__init__", "trial", "probe", "frames")},
    **{f"assets/{name}": "trial" for name in ("__init__", "bytecode")},
}
Files = dict[str, bytes]


def _zipped(files: Mapping[str, bytes]) -> bytes:
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
        for name, content in sorted(files.items()):
            # A fixed date, so that the same input keeps its file name and stays cached.
            archive.writestr(zipfile.ZipInfo(name), content)
    return buffer.getvalue()


def unzipped(content: bytes) -> Files:
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return {name: archive.read(name) for name in archive.namelist() if not name.endswith("/")}


def _top(path: str) -> str:
    return path.partition("/")[0].removesuffix(".py")


def _package_of(path: PurePosixPath) -> str | None:
    """For one of hanbun's own files."""
    if path.suffix == ".js" or path.name in ("questions.toml", "vocabulary.toml"):
        return None  # these reach a page in other files
    if "solver" in path.parts:  # it needs numpy, and only its results ship
        return None
    if (folder := path.parts[1]) in GAMES:
        return tables_package(path) if path.suffix == ".bin" else folder
    if folder == "site":
        return _OF_THE_SITE.get(str(path).removeprefix("hanbun/site/").removesuffix(".py"))
    return None if folder == "notebooks" else "hanbun"


def kind(package: str) -> str:
    """What its file is called."""
    return "game" if package in GAMES else package.rpartition("-")[2]


class Archives:
    def __init__(self, say: Callable[[str], None]) -> None:
        self._say = say
        self._from_npm: dict[npm.Package, Files] = {}
        self._carried: Files = {}

    def carry(self, files: Files) -> None:
        """Data that one site adds to hanbun's own files, in place of any added before."""
        self._carried = files
        for stale in ("edition", "packages"):
            vars(self).pop(stale, None)

    def from_npm(self, package: npm.Package) -> Files:
        if package not in self._from_npm:
            self._from_npm[package] = npm.files_of(package, self._say)
        return self._from_npm[package]

    @property
    def pyodide(self) -> Files:
        return self.from_npm(npm.PYODIDE)

    @cached_property
    def _own(self) -> Files:
        files = (x for x in sorted(_HANBUN.rglob("*")) if x.is_file() and x.suffix != ".pyc")
        return {file.relative_to(_HANBUN.parent).as_posix(): file.read_bytes() for file in files}

    @cached_property
    def edition(self) -> str:
        """Differs whenever the packages could."""
        return hashlib.sha256(self._own_edition.encode() + _zipped(self._carried)).hexdigest()

    @cached_property
    def _own_edition(self) -> str:
        made_from = repr([sys.version, libraries.versions()]).encode() + _zipped(self._own)
        return hashlib.sha256(made_from).hexdigest()

    @cached_property
    def packages(self) -> Files:
        """Each is a zip that is deflated as one: that is smaller, and the browser inflates it."""
        packages, added = dict(self._compiled), defaultdict[str, Files](dict)
        for path, content in self._carried.items():
            added[_package_of(PurePosixPath(path)) or ""][path] = content
        for name, files in added.items():
            own = unzipped(zlib.decompress(packages[name]))
            packages[name] = zlib.compress(_zipped(own | files))
        return packages

    @cached_property
    def _compiled(self) -> Files:
        if not (kept := cache.read(self._own_edition)):
            self._say("Compiling Python for the browser")
            made = {name: zlib.compress(_zipped(files)) for name, files in self._split().items()}
            cache.write(self._own_edition, kept := _zipped(made))
        return unzipped(kept)

    @cached_property
    def numpy_files(self) -> Files:
        return pypi.numpy_files(self._say)

    @cached_property
    def numpy(self) -> bytes:
        """A package like the others, which is fetched only for a notebook that imports it."""
        return zlib.compress(_zipped(self.numpy_files))

    def _split(self) -> dict[str, Files]:
        parts = defaultdict[str, Files](dict, libraries.packages())
        for path, content in self._own.items():
            if package := _package_of(PurePosixPath(path)):
                parts[package][path] = content
        sources = {path: content for files in parts.values() for path, content in files.items()}
        given = self.pyodide | {"sources.zip": _zipped(sources)}
        stages = unzipped(node.run("compile.mjs", given, ["compiled.zip"])["compiled.zip"])
        compiled = {name.partition("/")[2]: content for name, content in stages.items()}
        early = {name.removeprefix("panels/") for name in stages if name.startswith("panels/")}
        parts["shell"] |= {
            path: x
            for path, x in parts.pop("helpers").items()
            if path in compiled or path.endswith("METADATA")
        }
        tops = {(name.partition("/")[0], _top(name.partition("/")[2])) for name in stages}
        for path, content in unzipped(self.pyodide["python_stdlib.zip"]).items():
            first = next((x for x in ("panels", "shell", "plotly") if (x, _top(path)) in tops), "")
            seldom = first != "panels" and _top(path) in SELDOM_USED
            parts["library" if seldom else "stdlib"][path] = content
            if first in ("shell", "plotly"):  # which has it compiled
                parts[first][path] = content
        for package, files in parts.items():
            for path in files.keys() & {"stdlib": early, "library": set()}.get(
                package, compiled.keys()
            ):
                del files[path]
                files[f"{path}c"] = compiled[path]
        return parts
