"""Runs a notebook that no browser can, once, in a kernel of this Python and in its own folder."""

import asyncio
import os
import re
import subprocess
from collections.abc import Awaitable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager

from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, CellTimeoutError, DeadKernelError
from nbformat import NotebookNode, from_dict, v4

from hanbun.site.errors import SiteError
from hanbun.site.kernel_client import Client
from hanbun.site.publish.sources import Source
from hanbun.site.scratch import home_for_sockets, scratch
from hanbun.widgets.runtime.site_settings import VARIABLE

CELL_SECONDS = 600


def run(source: Source, settings: str) -> Source:
    with scratch(home_for_sockets()) as folder:
        manager = AsyncKernelManager(
            # With no folders to search, the only kernel is this Python, which has hanbun.
            kernel_spec_manager=KernelSpecManager(kernel_dirs=[]),
            client_factory=Client,
            connection_file=str(folder / "kernel.json"),
            # So that it opens no ports.
            **{"transport": "ipc", "ip": str(folder / "kernel")} if os.name == "posix" else {},
        )
        # In a thread, so that a stop can't land inside the event loop and cut its tidying short.
        work, stop = _in_a_kernel(manager, source, settings), Future[None]()
        with ThreadPoolExecutor(1) as thread:
            try:
                return thread.submit(asyncio.run, _until(stop, work)).result()
            finally:
                stop.cancel()


async def _until(stop: Future[None], work: Awaitable[Source]) -> Source:
    task = asyncio.ensure_future(work)
    asyncio.wrap_future(stop).add_done_callback(lambda _: task.cancel())
    return await task


async def _in_a_kernel(manager: AsyncKernelManager, source: Source, settings: str) -> Source:
    """Cell by cell, since nbclient's own `execute` doesn't say which one failed."""
    cells = [v4.new_code_cell(cell.source, metadata=cell.metadata) for cell in source.code]
    client = NotebookClient(v4.new_notebook(cells=cells), manager, timeout=CELL_SECONDS)
    environment = {**os.environ, VARIABLE: settings, "PLOTLY_RENDERER": "plotly_mimetype"}
    try:
        await manager.start_kernel(
            cwd=str(source.file.parent),
            env=environment,
            extra_arguments=["--HistoryManager.enabled=False"],
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )
        await client.async_start_new_kernel_client()
        for index, cell in enumerate(source.code):
            with _naming(f"{source.path.as_posix()}, cell {cell.number}"):
                await client.async_execute_cell(cells[index], index, execution_count=index + 1)
                _raise_from_callbacks(client)
        return source.with_results([cell.outputs for cell in cells], _models(client))
    finally:
        if client.kc:
            client.kc.stop_channels()
        if manager.has_kernel:
            await manager.shutdown_kernel(now=True)


@contextmanager
def _naming(where: str) -> Iterator[None]:
    try:
        yield
    except CellExecutionError as error:
        # A syntax error names the temporary file that the kernel kept the cell in.
        cause = re.sub(r"\(\d+\.py, line", "(line", error.evalue)
        raise SiteError(f"{where}: {error.ename}: {cause}") from error
    except CellTimeoutError as error:
        raise SiteError(f"{where}: it ran for more than {CELL_SECONDS} seconds.") from error
    except DeadKernelError as error:
        raise SiteError(f"{where}: Python crashed.") from error


def _raise_from_callbacks(client: NotebookClient) -> None:
    """An `Output` shows an error, as from the function of `interact`, and its cell carries on."""
    for widget in client.comm_objects.values():
        for output in widget.outputs:
            if output["output_type"] == "error":
                raise CellExecutionError("", output["ename"], output["evalue"])


def _models(client: NotebookClient) -> dict[str, NotebookNode]:
    states = {name: dict(state) for name, state in client.widget_state.items()}
    for name, widget in client.comm_objects.items():
        states[name]["outputs"] = widget.outputs
    for name, buffers in client.widget_buffers.items():
        states[name] |= {path[0]: kept["data"] for path, kept in buffers.items() if len(path) == 1}
    return {name: from_dict(state) for name, state in states.items()}
