"""Runs notebooks' cells under Pyodide in Node, just as readers' browsers will."""

import ast
import json
import re
import shutil
import subprocess
import threading
import zipfile
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from pathlib import Path

from nbformat import NotebookNode

from hanbun.site.pages.beside import PICTURE
from hanbun.site.publish import libraries
from hanbun.site.publish.errors import PublishError
from hanbun.site.publish.runtime import program
from hanbun.site.publish.sources import Source
from hanbun.site.scratch import scratch

CELL_SECONDS = 120
PACKAGE = Path(__file__).parents[2]
# Code may name a picture or a notebook only to show it or link to it.
_DATA_FILE = re.compile(rf"[^\n<]*(?!{PICTURE}|\.ipynb)\.\w+")
_OF_THE_SITE = ("__init__.py", "bridge.py", "ipython.py", "frames.py", "bytecode.py")


@dataclass(frozen=True)
class Python:
    """A way to run a page: the module that stands in for Jupyter, and the zips that it needs."""

    bridge: str
    packages: tuple[str, ...]
    compile: tuple[str, ...]


PLAIN = Python("hanbun.site.publish.bridge", ("hanbun",), ("python_stdlib", "hanbun"))
STOCK = Python(
    "hanbun.site.publish.stock_bridge", ("hanbun", "widgets", "plotly"), ("widgets", "plotly")
)


@dataclass(frozen=True)
class Run:
    # Each notebook with its outputs, or else with the reason that it is `frozen`.
    sources: list[Source]
    # Compiled, by name.
    archives: Mapping[str, bytes]


def _pack_hanbun(path: Path) -> None:
    with zipfile.ZipFile(path, "w") as archive:
        for file in sorted(PACKAGE.rglob("*")):
            name = file.relative_to(PACKAGE.parent)
            served = name.parts[1] in ("site", "notebooks") and file.name not in _OF_THE_SITE
            if file.is_file() and file.suffix != ".pyc" and not served:
                archive.write(file, name.as_posix())


def _pack_stock(folder: Path) -> None:
    own = Path(__file__).with_name("stock_bridge.py")
    bridge = libraries.zipped({own.relative_to(PACKAGE.parent).as_posix(): own.read_bytes()})
    (folder / "widgets.zip").write_bytes(libraries.packed(libraries.WIDGETS, bridge))
    (folder / "plotly.zip").write_bytes(libraries.packed(libraries.PLOTLY))


def _plain_to_see(source: Source, notebooks: Path) -> str:
    """Why a notebook can't run in a browser, if that shows without running it."""
    for cell in source.code:
        try:
            nodes = list(ast.walk(ast.parse(cell.source)))
        except (SyntaxError, ValueError):
            return f"cell {cell.number} isn't plain Python, and a browser has no magics"
        # Looking for a file that isn't there may raise no error.
        for text in (node.value for node in nodes if isinstance(node, ast.Constant)):
            if isinstance(text, str) and _DATA_FILE.fullmatch(text):
                with suppress(OSError, ValueError, NotImplementedError):  # it is no path
                    if any((notebooks / source.path.parent).glob(text)):
                        return f"cell {cell.number} uses the file {text}"
    return ""


def run(
    sources: Sequence[Source],
    notebooks: Path,
    settings: str,
    pyodide: Mapping[str, bytes],
    say: Callable[[str], None],
) -> Run:
    """Each page gets the least that it runs with: our panels alone, or stock widgets too."""
    with scratch() as folder:
        for file, content in pyodide.items():
            (folder / file).write_bytes(content)
        shutil.copy(Path(__file__).parent / "static" / "build.mjs", folder)
        _pack_hanbun(folder / "hanbun.zip")
        done = {s.path: replace(s, frozen=_plain_to_see(s, notebooks)) for s in sources}
        hopeful = [source for source in done.values() if not source.frozen]
        plain = [s for s in hopeful if not s.mentions("ipywidgets", "plotly", ".plot(")]
        ran, stopped = _run_all(folder, PLAIN, plain, settings, say)
        done |= ran | stopped
        passed = {path for path, source in ran.items() if not source.frozen}
        if rest := [s for s in hopeful if s.path not in passed | stopped.keys()]:
            _pack_stock(folder)
            ran, stopped = _run_all(folder, STOCK, rest, settings, say)
            done |= {path: replace(s, stock=not s.frozen) for path, s in ran.items()} | stopped
        compiled = folder.glob("compiled-*.zip")
        archives = {path.stem.removeprefix("compiled-"): path.read_bytes() for path in compiled}
        return Run(list(done.values()), archives)


def _run_all(
    folder: Path, python: Python, sources: list[Source], settings: str, say: Callable[[str], None]
) -> tuple[dict[Path, Source], dict[Path, Source]]:
    """The pages that ran to an end or an error, and those that Node had to be stopped in."""
    stopped = {}
    while True:
        pages = [[cell.source for cell in source.code] for source in sources]
        job = {**vars(python), "settings": settings, "pages": pages}
        (folder / "job.json").write_text(json.dumps(job))
        if (last := _run_node(folder, sources, say)) is None:
            break
        source = sources[last["page"]]
        sources = [other for other in sources if other is not source]
        cause = f"crashed, or ran for more than {CELL_SECONDS} seconds"
        stopped[source.path] = replace(source, frozen=_reason(source, last["cell"], cause))
    text = (folder / "results.json").read_text(encoding="utf-8")
    ran = {
        source.path: replace(source, frozen=_reason(source, result.cell, f"raised {result.error}"))
        if "error" in result
        else source.with_results(result.outputs, result.models)
        for source, result in zip(sources, json.loads(text, object_hook=NotebookNode), strict=True)
    }
    return ran, stopped


def _reason(source: Source, index: int, cause: str) -> str:
    return f"in a browser, cell {source.code[index].number} {cause.strip().splitlines()[0]}"


@contextmanager
def _node(folder: Path) -> Iterator["subprocess.Popen[bytes]"]:
    """Node ends itself when its input closes, so it can't outlive even a killed build."""
    command, pipe = [program("node"), "build.mjs"], subprocess.PIPE
    with (
        (folder / "log").open("wb") as log,
        subprocess.Popen(command, cwd=folder, stdin=pipe, stdout=pipe, stderr=log) as node,
    ):
        try:
            yield node
            node.wait()
        finally:
            node.kill()
            node.wait()


def _run_node(
    folder: Path, sources: list[Source], say: Callable[[str], None]
) -> Mapping[str, int] | None:
    """The `page` and `cell` in which Node ended, unless it finished."""
    last: dict[str, int] = {}
    with _node(folder) as node:
        # Only a cell is timed: starting and compiling may be slow, but they do end.
        while line := _next_line(node, CELL_SECONDS if "cell" in last else None):
            last = json.loads(line)
            if last.get("compiling"):
                say("Compiling Python for the browser")
            elif not last["cell"]:
                say(f"Running {sources[last['page']].path.as_posix()}")
    if not node.returncode:
        return None
    if "page" not in last:
        ending = (folder / "log").read_text(encoding="utf-8", errors="replace")[-400:]
        raise PublishError(f"Node couldn't run Pyodide, which needs Node.js 18 or later.\n{ending}")
    return last


def _next_line(node: "subprocess.Popen[bytes]", seconds: float | None) -> bytes:
    assert node.stdout
    timer = threading.Timer(seconds or threading.TIMEOUT_MAX, node.kill)
    timer.daemon = True
    timer.start()
    try:
        return node.stdout.readline()
    finally:
        timer.cancel()
