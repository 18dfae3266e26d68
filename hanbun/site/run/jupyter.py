"""Runs a notebook in a real kernel of this Python, alone and in its own folder."""

import asyncio
import json
import os
import subprocess
from collections.abc import Awaitable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, CellTimeoutError, DeadKernelError
from nbformat import NotebookNode, v4

from hanbun.site.browser.discreet import cleaned
from hanbun.site.browser.outputs import merged
from hanbun.site.errors import SiteError
from hanbun.site.kernel_client import Client
from hanbun.site.notebooks import Notebook, is_removed
from hanbun.site.render.outputs import as_text
from hanbun.site.run.result import Check, parsed
from hanbun.site.scratch import home_for_sockets, scratch
from hanbun.widgets.runtime.site_settings import VARIABLE

CELL_SECONDS = 600
_PROBE = "__import__('hanbun.site.run.probe').site.run.probe"
_BEGIN = f"""__import__('os').chdir({{folder!r}})
get_ipython().run_line_magic('load_ext', 'hanbun.site.browser.discreet')
__import__('random').seed({{seed!r}})
{_PROBE}.watch()"""


class _Client(NotebookClient):
    def process_message(self, msg: dict[str, Any], cell: NotebookNode, cell_index: int) -> Any:
        """JupyterLab shows a raw bundle that no notebook file could hold."""
        if "display" in msg["msg_type"] and (data := msg["content"]["data"]):
            data |= {kind: as_text(x) for kind, x in data.items() if not kind.endswith("json")}
        return super().process_message(msg, cell, cell_index)


class Kernel:
    """Starts at once, and runs one notebook."""

    def __init__(self, settings: str, warm: bool) -> None:
        self._settings, self._warm = settings, warm
        self._job, self._stop = Future[tuple[Notebook, str]](), Future[None]()
        # In a thread, so that a stop can't land inside the event loop and cut its tidying short.
        self._thread = ThreadPoolExecutor(1)
        self._done = self._thread.submit(self._in_a_loop)

    def run(self, notebook: Notebook, seed: str, check: Check) -> Any:
        """The report of `probe.py`, with the cells' `outputs` and any `error`."""
        self._job.set_result((notebook, seed))
        while wait([self._done], timeout=0.05).not_done:
            check()
        return _discreet(self._done.result(), notebook.file.parent)

    def close(self) -> None:
        self._stop.cancel()
        self._thread.shutdown()

    def _in_a_loop(self) -> NotebookNode:
        # Not Windows's usual loop, under which ZeroMQ warns that it needs a helper.
        loop = asyncio.Runner(loop_factory=asyncio.SelectorEventLoop)
        with scratch(home_for_sockets()) as folder, loop:
            return loop.run(_until(self._stop, self._serve(folder)))

    async def _serve(self, folder: Path) -> NotebookNode:
        manager = AsyncKernelManager(
            # With no folders to search, the only kernel is this Python, which has hanbun.
            kernel_spec_manager=KernelSpecManager(kernel_dirs=[]),
            client_factory=Client,
            connection_file=str(folder / "kernel.json"),
            # So that it opens no ports.
            **{"transport": "ipc", "ip": str(folder / "kernel")} if os.name == "posix" else {},
        )
        client = _Client(v4.new_notebook(), manager, timeout=CELL_SECONDS)
        try:
            await manager.start_kernel(
                env={**os.environ, VARIABLE: self._settings, "PLOTLY_RENDERER": "plotly_mimetype"},
                extra_arguments=["--HistoryManager.enabled=False"],
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
            )
            await client.async_start_new_kernel_client()
            if self._warm:
                await _quietly(client, f"{_PROBE}, __import__('hanbun.widgets.runtime.widget')")
            notebook, seed = await asyncio.shield(asyncio.wrap_future(self._job))
            return await _run(client, notebook, seed, folder / "report.json")
        finally:
            if client.kc:
                client.kc.stop_channels()
            if manager.has_kernel:
                await manager.shutdown_kernel(now=True)


@contextmanager
def started(settings: str, warm: bool) -> Iterator[Kernel]:
    kernel = Kernel(settings, warm)
    try:
        yield kernel
    finally:
        kernel.close()


async def _until(stop: Future[None], work: Awaitable[NotebookNode]) -> NotebookNode:
    task = asyncio.ensure_future(work)
    asyncio.wrap_future(stop).add_done_callback(lambda _: task.cancel())
    return await task


async def _quietly(client: NotebookClient, code: str) -> None:
    assert client.kc
    reply = await client.async_wait_for_reply(client.kc.execute(code, silent=True))
    if reply and reply["content"]["status"] != "ok":
        raise SiteError(f"the kernel couldn't be asked about its run: {reply['content']}")


async def _run(client: NotebookClient, notebook: Notebook, seed: str, file: Path) -> NotebookNode:
    """Cell by cell, since nbclient's own `execute` doesn't say which one failed."""
    cells = client.nb.cells = [
        v4.new_code_cell(x.source, metadata=x.metadata) for x in notebook.code
    ]
    await _quietly(client, _BEGIN.format(folder=str(notebook.file.parent.resolve()), seed=seed))
    report, error, alive, allowed = NotebookNode(models={}, files=[], outward=True), None, True, 0
    for index, cell in enumerate(cells):
        try:
            await client.async_execute_cell(cell, index, execution_count=index + 1)
            # An `Output` shows an error, as from `interact`'s function, and its cell carries on.
            shown = (x for widget in client.comm_objects.values() for x in widget.outputs)
            errors = [output for output in shown if output["output_type"] == "error"]
            if "raises-exception" in cell.metadata.tags:
                allowed = len(errors)
            elif len(errors) > allowed:
                raise CellExecutionError("", errors[-1]["ename"], errors[-1]["evalue"])
        except CellExecutionError as failure:
            # The reply would name the temporary file that the kernel kept the cell in.
            worded = [output.evalue for output in cell.outputs if "evalue" in output]
            error = index, f"{failure.ename}: {worded[-1] if worded else failure.evalue}"
        except CellTimeoutError:
            error, alive = (index, f"it ran for more than {CELL_SECONDS} seconds."), False
        except DeadKernelError:
            error, alive = (index, "Python crashed."), False
        if error:
            break
    outputs = [[] if is_removed(cell, "output") else merged(cell.outputs) for cell in cells]
    if alive:
        file.write_text(json.dumps([output for each in outputs for output in each]))
        await _quietly(client, f"{_PROBE}.save({str(file)!r})")
        report = parsed(file.read_bytes())
    return NotebookNode(report, outputs=list(enumerate(outputs)), error=error)


def _discreet(report: NotebookNode, folder: Path) -> NotebookNode:
    outputs, models = cleaned([report.outputs, report.models], folder)
    return NotebookNode(report, outputs=outputs, models=NotebookNode(models))
