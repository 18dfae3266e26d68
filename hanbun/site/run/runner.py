"""Chooses how each notebook is run, and runs none again while its code and files are unchanged."""

import hashlib
import json
import math
import os
import re
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, ExitStack, suppress
from itertools import chain
from pathlib import Path
from typing import Generic, TypeVar

from hanbun.site import cache, notebooks
from hanbun.site.assets.archives import Archives
from hanbun.site.errors import SiteError
from hanbun.site.notebooks import Notebook, is_removed
from hanbun.site.routine import routine
from hanbun.site.run import jupyter, pyodide, verdict
from hanbun.site.run.imports import imported
from hanbun.site.run.result import Check, Ran, Run, about_cell, parsed
from hanbun.site.settings import Settings
from hanbun.site.solving import solve_for

T = TypeVar("T")
_TAGS = {"remove-cell", "remove-input", "remove-output", "raises-exception"}
# A library may open a file unseen, or only ask whether it is there.
_FILE_NAME = re.compile(r"""["']([^"'\n]+\.\w+)["']""")
_REMOVED = "its code is removed from the page. To keep it live, tag it hide-input or hide-cell"


class OvertakenError(Exception):
    """The notebook that was running has been saved again."""


def _mark(file: str | Path) -> str:
    with suppress(OSError, ValueError):
        if (path := Path(file)).is_dir():
            return str(sorted(x.name for x in path.glob("[!.]*") if x.name != "__pycache__"))
        return f"{path.stat().st_mtime_ns} {path.stat().st_size}"
    return ""


def _code(notebook: Notebook) -> list[tuple[str, list[str]]]:
    return [(cell.source, sorted(_TAGS & set(cell.metadata.tags))) for cell in notebook.code]


def _published(notebook: Notebook) -> tuple[str, dict[int, str]]:
    """The host that a reader needs, and the source that may leave this machine."""
    sources = {i: x.source for i, x in enumerate(notebook.code) if not is_removed(x, "input")}
    return "panels" if routine(sources.values()) >= set(sources.values()) else "shell", sources


def _needs_no_kernel(notebook: Notebook) -> bool:
    """Code that hanbun's own tests compare with a kernel's needs none, and can share a Python."""
    if _published(notebook)[0] == "panels":
        return not any(tags for _, tags in _code(notebook))
    ours = notebooks.shipped() / notebook.path
    return ours.is_file() and _code(notebooks.read(notebook.path, ours)) == _code(notebook)


class _Fresh(Generic[T]):
    """Hands out processes, each for one use. One can be started ahead."""

    def __init__(self, start: Callable[[], AbstractContextManager[T]]) -> None:
        self._start, self._stack = start, ExitStack()
        self._spare: T | None = None

    def prepare(self) -> T:
        self._spare = self._spare or self._stack.enter_context(self._start())
        return self._spare

    def take(self, stack: ExitStack) -> T:
        process, self._spare = self.prepare(), None
        stack.push(self._stack.pop_all())
        return process

    def close(self) -> None:
        self._spare = None
        self._stack.close()


class Runner:
    def __init__(
        self, archives: Archives, say: Callable[[str], None], follows: bool = False
    ) -> None:
        """One that `follows` an author's saves gives up a run that a save has made needless."""
        self._archives, self._say, self._follows, self._settings = archives, say, follows, ""
        self._kernels = _Fresh(lambda: jupyter.started(self._settings, follows))
        self._pythons = _Fresh(lambda: pyodide.started(archives, self._settings))
        self._runs: dict[str, Run] = {}
        # When each kernel ran.
        self._spans: list[list[float]] = []

    def warm(self) -> None:
        self._kernels.prepare()
        self._pythons.prepare()

    def close(self) -> None:
        self._kernels.close()
        self._pythons.close()

    def was_running(self, moment: float) -> bool:
        return any(began <= moment <= ended for began, ended in self._spans)

    def run(self, chosen: Sequence[Notebook], settings: Settings) -> Ran:
        """Unless it follows saves, it goes no further than the first notebook that fails."""
        runs = {}
        for notebook, run in self._each(chosen, settings):
            runs[notebook.path] = run
            if run.error and not self._follows:
                raise SiteError(about_cell(notebook, *run.error))
        return [(notebook, runs[notebook.path]) for notebook in chosen]

    def _each(
        self, chosen: Sequence[Notebook], settings: Settings
    ) -> Iterator[tuple[Notebook, Run]]:
        if self._settings != (encoded := settings.for_panels.encode()):
            self.close()
            self._archives.carry(solve_for(settings.for_panels, self._say))
            self._settings = encoded
        ours: list[Notebook] = []
        alone: list[Notebook] = []
        for notebook in chosen:
            if run := self._kept(notebook):
                yield notebook, run
            else:
                (ours if _needs_no_kernel(notebook) else alone).append(notebook)
        if ours:
            more = f" and {len(ours) - 1} more" * (len(ours) > 1)
            self._say(f"Running {ours[0].path.as_posix()}{more}")
            for notebook, run in self._by_language(ours):
                if run:
                    yield notebook, run
                else:
                    alone.append(notebook)
        for notebook in alone:
            self._say(f"Running {notebook.path.as_posix()} in Jupyter")
            yield notebook, self._in_both(notebook)

    def _by_language(self, ours: Sequence[Notebook]) -> list[tuple[Notebook, Run | None]]:
        """Each language's pages share a Python, and the languages run side by side."""

        def run_all(python: pyodide.Pyodide, language: str) -> list[tuple[Notebook, Run | None]]:
            return [(x, self._in_pyodide(python, x)) for x in ours if x.language == language]

        # The Pythons end first, so that a stop doesn't wait for the threads' pages.
        with ThreadPoolExecutor() as threads, ExitStack() as stack:
            languages = dict.fromkeys(notebook.language for notebook in ours)
            pythons = [self._pythons.take(stack) for _ in languages]
            return list(chain.from_iterable(threads.map(run_all, pythons, languages)))

    def _key(self, notebook: Notebook) -> str:
        # A shell changes these as it goes.
        environment = sorted(x for x in os.environ.items() if x[0] not in ("_", "OLDPWD", "SHLVL"))
        facts = [self._archives.edition, sys.executable, environment, self._settings]
        facts += [str(notebook.file.resolve()), _code(notebook)]  # type: ignore[list-item]
        return hashlib.sha256(repr(facts).encode()).hexdigest()

    def _kept(self, notebook: Notebook) -> Run | None:
        if not notebook.code:
            return Run([])
        if (key := self._key(notebook)) not in self._runs and (text := cache.read(key)):
            self._runs[key] = Run(**parsed(text))
        run = self._runs.get(key)
        return run if run and all(_mark(file) == mark for file, mark in run.files.items()) else None

    def _keep(self, notebook: Notebook, run: Run, lasting: bool) -> Run:
        verdict.name_by_place(run)
        self._runs[key := self._key(notebook)] = run
        if lasting:
            cache.write(key, json.dumps(vars(run)).encode())
        return run

    def _check(self, notebook: Notebook) -> Check:
        def check() -> None:
            if self._follows and _mark(notebook.file) != before:
                raise OvertakenError

        before = _mark(notebook.file)
        return check

    def _in_pyodide(self, python: pyodide.Pyodide, notebook: Notebook) -> Run | None:
        """Unless a cell fails, which is for a kernel to put into words."""
        host, sources = _published(notebook)
        try:
            report = python.run(host, sources, "", self._check(notebook))
        except pyodide.StuckError as stuck:
            raise SiteError(about_cell(notebook, stuck.cell, str(stuck))) from stuck
        run = Run([outputs for _, outputs in report.outputs], report.models)
        # Earlier pages in this Python have brought in the other games.
        own = None, notebooks.game_of(notebook.name)
        report.imported = [name for name in report.imported if notebooks.game_of(name) in own]
        verdict.add_live_cells(run, host, sources, report)
        failed = any("ename" in x for outputs in run.outputs for x in outputs)
        return None if failed else self._keep(notebook, run, lasting=True)

    def _in_both(self, notebook: Notebook) -> Run:
        # Both get the same draws from `random`, so that most chance hides no difference.
        seed, check = os.urandom(8).hex(), self._check(notebook)
        self._spans.append(span := [time.time(), math.inf])
        try:
            with ExitStack() as stack:
                truth = self._kernels.take(stack).run(notebook, seed, check)
        finally:
            span[1] = time.time()
        run = Run([outputs for _, outputs in truth.outputs], truth.models, truth.error)
        folder, code = notebook.file.parent.resolve(), "\n".join(x.source for x in notebook.code)
        files = [*truth.files, *(folder / name for name in _FILE_NAME.findall(code))]
        # There is no telling what another program read.
        files += (x for x in folder.glob("[!.]*") if truth.outward and x.suffix != ".ipynb")
        run.files = {str(file): _mark(file) for file in files}
        if not run.error and any(verdict.can_change(x) for each in run.outputs for x in each):
            self._judge(notebook, run, truth, seed, check)
        return self._keep(notebook, run, lasting=not (run.error or truth.outward))

    def _judge(
        self, notebook: Notebook, run: Run, truth: verdict.Report, seed: str, check: Check
    ) -> None:
        host, sources = _published(notebook)
        changing = (i for i, each in enumerate(run.outputs) if any(map(verdict.can_change, each)))
        reasons = {index: _REMOVED for index in changing if index not in sources}

        def in_a_browser(seed: str) -> verdict.Report:
            while True:
                try:
                    with ExitStack() as stack:
                        python = self._pythons.take(stack)
                        if "numpy" in imported(sources.values()):
                            python.add_package("numpy", self._archives.numpy)
                        return python.run(host, sources, seed, check)
                except pyodide.StuckError as stuck:
                    del sources[stuck.cell]
                    reasons[stuck.cell] = str(stuck)

        browser = in_a_browser(seed)
        if verdict.may_be_chance(browser, unlike := verdict.disagreements(truth, browser)):
            unlike = verdict.disagreements(truth, browser, in_a_browser(f"{seed} again"))
        causes = [f"`{line}` fails there" for line in browser.failed_imports]
        if any(is_removed(cell, "input") for cell in notebook.code):
            causes.append("Code tagged remove-cell or remove-input isn't run there")
        reasons = {index: ". ".join([why, *causes]) for index, why in unlike.items()} | reasons
        run.frozen = sorted(reasons.items())
        verdict.add_live_cells(run, host, sources, browser)
