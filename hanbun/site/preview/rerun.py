"""Runs a live page's changed code without Pyodide, which takes seconds to start and to compile."""

import ast
import json
import os
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from nbformat import NotebookNode

from hanbun.site.publish import cells, freezing, libraries
from hanbun.site.publish.sources import Source
from hanbun.site.scratch import scratch

_CHECK_SECONDS = 0.05


class OvertakenError(Exception):
    """A later save has made this work needless."""


def _imports(source: Source) -> set[str]:
    names: set[str] = set()
    for cell in source.code:
        with suppress(SyntaxError, ValueError):
            names.update(freezing.imports(ast.walk(ast.parse(cell.source))))
    return names


def runs_alike(source: Source, before: Source) -> bool:
    """Whether, by its imports, it is still live with the same downloads, or still frozen."""
    now, then = _imports(source), _imports(before)
    return now >= then if before.frozen else now <= then


def rerun(
    source: Source, stock: bool, settings: str, overtaken: Callable[[], bool]
) -> Source | None:
    """With its outputs, unless a cell fails."""
    job = {
        "bridge": (cells.STOCK if stock else cells.PLAIN).bridge,
        "libraries": libraries.STOCK if stock else libraries.PLAIN,
        "settings": settings,
        "cells": [cell.source for cell in source.code],
    }
    command, nowhere = [sys.executable, "-m", "hanbun.site.preview.rehearsal"], subprocess.DEVNULL
    environment = {**os.environ, "PYTHONHASHSEED": "0"}
    with scratch() as folder:
        (folder / "job.json").write_text(json.dumps(job))
        with subprocess.Popen(
            command, cwd=folder, env=environment, stdin=nowhere, stdout=nowhere, stderr=nowhere
        ) as process:
            try:
                while process.poll() is None:
                    if overtaken():
                        raise OvertakenError
                    with suppress(subprocess.TimeoutExpired):
                        process.wait(_CHECK_SECONDS)
            finally:
                process.kill()
                process.wait()
        if not (file := folder / "result.json").exists():
            return None
        result = json.loads(file.read_bytes(), object_hook=NotebookNode)
    return replace(source, stock=stock).with_results(result.outputs, result.models)
