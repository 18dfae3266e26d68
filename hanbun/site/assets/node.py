"""Runs the build's scripts under Node.js, each in a temporary folder."""

import shutil
import subprocess
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from hanbun.site.errors import SiteError
from hanbun.site.scratch import scratch

_HERE = Path(__file__).parent


def program(name: str) -> str:
    if found := shutil.which(name):
        return found
    raise SiteError(f"publishing needs Node.js 18 or later, and `{name}` is not on PATH.")


@contextmanager
def started(
    script: Path, files: Mapping[str, bytes]
) -> Iterator[tuple["subprocess.Popen[bytes]", Path]]:
    """The process, and its folder."""
    with scratch() as folder, (folder / "log").open("wb") as log:
        scripts = {file.name: file.read_bytes() for file in (script, _HERE / "node.mjs")}
        for name, content in {**files, **scripts}.items():
            (folder / name).write_bytes(content)
        command, pipe = [program("node"), script.name], subprocess.PIPE
        with subprocess.Popen(command, cwd=folder, stdin=pipe, stdout=pipe, stderr=log) as node:
            try:
                yield node, folder
            finally:
                node.kill()
                node.wait()


def failure(folder: Path) -> SiteError:
    ending = (folder / "log").read_text(encoding="utf-8", errors="replace")[-800:]
    return SiteError(f"Node.js, which must be version 18 or later, failed:\n{ending}")


def run(script: str, files: Mapping[str, bytes], made: Iterable[str]) -> dict[str, bytes]:
    with started(_HERE / script, files) as (node, folder):
        if node.wait():
            raise failure(folder)
        return {name: (folder / name).read_bytes() for name in made}
