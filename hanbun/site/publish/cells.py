"""Runs every notebook's cells under Pyodide in Node, just as readers' browsers will."""

import json
import shutil
import subprocess
import threading
import zipfile
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from hanbun.site.publish.errors import PublishError
from hanbun.site.publish.runtime import program
from hanbun.site.publish.sources import Source
from hanbun.site.scratch import scratch

CELL_SECONDS = 120
PACKAGE = Path(__file__).parents[2]
_OF_THE_SITE = ("__init__.py", "bridge.py", "bytecode.py")


@dataclass(frozen=True)
class Run:
    # For each notebook, for each code cell, its outputs.
    outputs: list[list[list[dict[str, str]]]]
    stdlib: bytes
    hanbun: bytes


def _pack_hanbun(path: Path) -> None:
    with zipfile.ZipFile(path, "w") as archive:
        for file in sorted(PACKAGE.rglob("*")):
            name = file.relative_to(PACKAGE.parent)
            served = name.parts[1] in ("site", "notebooks") and file.name not in _OF_THE_SITE
            if file.is_file() and file.suffix != ".pyc" and not served:
                archive.write(file, name.as_posix())


def run(
    sources: list[Source], settings: str, pyodide: Mapping[str, bytes], say: Callable[[str], None]
) -> Run:
    with scratch() as folder:
        for file, content in pyodide.items():
            (folder / file).write_bytes(content)
        shutil.copy(Path(__file__).parent / "static" / "build.mjs", folder)
        _pack_hanbun(folder / "hanbun.zip")
        pages = [[cell["source"] for cell in source.code] for source in sources]
        (folder / "job.json").write_text(json.dumps({"settings": settings, "pages": pages}))
        _run_node(folder, sources, say)
        return Run(
            json.loads((folder / "outputs.json").read_text(encoding="utf-8")),
            (folder / "compiled-python_stdlib.zip").read_bytes(),
            (folder / "compiled-hanbun.zip").read_bytes(),
        )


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


def _run_node(folder: Path, sources: list[Source], say: Callable[[str], None]) -> None:
    last: dict[str, Any] = {}
    with _node(folder) as node:
        # Only a cell is timed: starting and compiling may be slow, but they do end.
        while line := _next_line(node, CELL_SECONDS if "cell" in last else None):
            last = json.loads(line)
            if last.get("compiling"):
                say("Compiling Python for the browser")
            elif not last["cell"] and "error" not in last:
                say(f"Running {sources[last['page']].path.as_posix()}")
    if not node.returncode:
        return
    if "page" not in last:
        ending = (folder / "log").read_text(encoding="utf-8", errors="replace")[-400:]
        raise PublishError(f"Node couldn't run Pyodide, which needs Node.js 18 or later.\n{ending}")
    source = sources[last["page"]]
    where = f"{source.path.as_posix()}, cell {source.code[last['cell']]['number']}"
    if last.get("missing"):
        raise PublishError(
            f"{where}: the site can't host {last['missing']}. "
            "It has hanbun, hanbun's own widgets and Python's standard library."
        )
    cause = last.get("error", f"it crashed, or ran for more than {CELL_SECONDS} seconds.")
    raise PublishError(f"{where}: {cause}")


def _next_line(node: "subprocess.Popen[bytes]", seconds: float | None) -> bytes:
    assert node.stdout
    timer = threading.Timer(seconds or threading.TIMEOUT_MAX, node.kill)
    timer.daemon = True
    timer.start()
    try:
        return node.stdout.readline()
    finally:
        timer.cancel()
