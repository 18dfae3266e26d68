"""Runs a notebook's cells under Pyodide in Node, just as a reader's browser will."""

import json
import threading
import time
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import IO, Any

from hanbun.site.assets import node
from hanbun.site.assets.archives import Archives
from hanbun.site.errors import SiteError
from hanbun.site.run.result import Check, parsed

CELL_SECONDS = 120


class StuckError(SiteError):
    def __init__(self, cell: int) -> None:
        super().__init__(f"in a browser it crashes, or runs for over {CELL_SECONDS} seconds")
        self.cell = cell


@dataclass(frozen=True)
class Pyodide:
    _jobs: IO[bytes]
    _lines: SimpleQueue[bytes]
    _folder: Path

    def add_package(self, name: str, content: bytes) -> None:
        (self._folder / f"{name}.bin").write_bytes(content)

    def run(self, host: str, cells: Mapping[int, str], seed: str, check: Check) -> Any:
        """The report of `trial.py`."""
        job = {"host": host, "cells": list(cells.items()), "seed": seed}
        with suppress(OSError):  # it has ended, and its log says why
            self._jobs.write(f"{json.dumps(job)}\n".encode())
            self._jobs.flush()
        cell, began = None, 0.0
        # Only a cell is timed: starting may be slow, but it does end.
        while cell is None or time.monotonic() < began + CELL_SECONDS:
            check()
            with suppress(Empty):
                if not (line := self._lines.get(timeout=0.05)):
                    break
                if line == b"done\n":
                    return parsed((self._folder / "report.json").read_bytes())
                if line.strip().isdigit():
                    cell, began = int(line), time.monotonic()
        raise node.failure(self._folder) if cell is None else StuckError(cell)


@contextmanager
def started(archives: Archives, settings: str) -> Iterator[Pyodide]:
    files = archives.pyodide | {f"{name}.bin": x for name, x in archives.packages.items()}
    files |= {"python_stdlib.zip": zlib.decompress(files.pop("stdlib.bin"))}
    files |= {"settings.json": settings.encode()}
    lines = SimpleQueue[bytes]()
    with node.started(Path(__file__).with_name("trial.mjs"), files) as (process, folder):
        assert process.stdin

        def listen() -> None:
            for line in process.stdout or ():
                lines.put(line)
            lines.put(b"")

        (listener := threading.Thread(target=listen, daemon=True)).start()
        try:
            yield Pyodide(process.stdin, lines, folder)
        finally:
            process.kill()
            listener.join()
