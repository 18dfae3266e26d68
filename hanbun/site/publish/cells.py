"""Runs notebooks' cells under Pyodide in Node, just as readers' browsers will."""

import json
import shutil
import subprocess
import threading
import zipfile
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from nbformat import NotebookNode

from hanbun.site.errors import SiteError
from hanbun.site.notebooks import game_of
from hanbun.site.publish import freezing, libraries
from hanbun.site.publish.runtime import program
from hanbun.site.publish.sources import Source
from hanbun.site.scratch import scratch

CELL_SECONDS = 120
PACKAGE = Path(__file__).parents[2]
_OF_THE_SITE = ("__init__.py", "bridge.py", "ipython.py", "frames.py", "bytecode.py")


@dataclass(frozen=True)
class Python:
    """A way to run a page: the module that stands in for Jupyter, and the zips that it needs."""

    name: str
    bridge: str
    packages: tuple[str, ...]
    compile: tuple[str, ...]


PLAIN = Python("Python", "hanbun.site.publish.bridge", ("hanbun",), ("python_stdlib", "hanbun"))
STOCK = Python(
    "ipywidgets and plotly",
    "hanbun.site.publish.stock_bridge",
    ("hanbun", "widgets", "plotly"),
    ("widgets", "plotly"),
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


def run(
    sources: Sequence[Source],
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
        done = {s.path: replace(s, frozen=freezing.plain_to_see(s)) for s in sources}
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
        if (last := _run_node(folder, python, sources, say)) is None:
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


def announcements(paths: Sequence[Path]) -> dict[Path, str]:
    """What to say as a notebook starts. One line does for a game's pages in a language."""
    groups: dict[tuple[Path, str], list[Path]] = {}
    for path in paths:
        groups.setdefault((path.parent, game_of(path.stem) or path.stem), []).append(path)
    return {
        first: f"Running {first.as_posix()}" + (f" and {len(rest)} more" if rest else "")
        for first, *rest in groups.values()
    }


def _run_node(
    folder: Path, python: Python, sources: list[Source], say: Callable[[str], None]
) -> Mapping[str, int] | None:
    """The `page` and `cell` in which Node ended, unless it finished."""
    last: dict[str, int] = {}
    lines = announcements([source.path for source in sources if source.code])
    with _node(folder) as node:
        # Only a cell is timed: starting and compiling may be slow, but they do end.
        while line := _next_line(node, CELL_SECONDS if "cell" in last else None):
            last = json.loads(line)
            if last.get("compiling"):
                say(f"Compiling {python.name} for the browser")
            elif news := lines.pop(sources[last["page"]].path, None):
                say(news)
    if not node.returncode:
        return None
    if "page" not in last:
        ending = (folder / "log").read_text(encoding="utf-8", errors="replace")[-400:]
        raise SiteError(f"Node couldn't run Pyodide, which needs Node.js 18 or later.\n{ending}")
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
