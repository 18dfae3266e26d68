"""Watches the files that a site is made from."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from queue import Empty, SimpleQueue

import watchfiles

from hanbun.site.settings import Settings


def _changed_at(file: Path) -> float:
    """The removal of a file changes its folder."""
    for path in (file, *file.parents):
        with suppress(OSError):
            return path.stat().st_mtime
    return 0


@contextmanager
def watching(
    settings: Settings, was_running: Callable[[float], bool]
) -> Iterator[Iterator[set[Path]]]:
    """Each batch of saved files. What changed while a notebook ran is that notebook's doing."""
    folder, inputs = settings.notebooks.resolve(), {x: _changed_at(x) for x in settings.inputs}
    saves, stop, begun = SimpleQueue[set[Path]](), threading.Event(), threading.Event()

    def matters(file: Path) -> bool:
        # Such as JupyterLab's checkpoints. By position, since a disk may ignore a name's case.
        hidden = any(part.startswith(".") for part in file.parts[len(folder.parts) :])
        by_a_cell = file.suffix not in (".ipynb", ".toml") and was_running(_changed_at(file))
        return not (hidden or by_a_cell or file.is_dir())

    def watch() -> None:
        """In a thread, since the watcher would swallow a signal."""
        try:
            for batch in watchfiles.watch(
                folder, stop_event=stop, yield_on_timeout=True, rust_timeout=200
            ):
                begun.set()
                now = {file: _changed_at(file) for file in inputs}
                saved = {Path(name) for _, name in batch if matters(Path(name))}
                if saved := saved | {
                    file.resolve() for file in inputs if now[file] != inputs[file]
                }:
                    saves.put(saved)
                inputs.update(now)
        finally:
            begun.set()

    def batches() -> Iterator[set[Path]]:
        while True:
            saved: set[Path] = set()
            while not saved or not saves.empty():
                with suppress(Empty):  # on Windows, Ctrl+C can't end an endless wait
                    saved |= saves.get(timeout=0.5)
            yield saved

    (thread := threading.Thread(target=watch)).start()
    try:
        begun.wait()
        yield batches()
    finally:
        stop.set()
        thread.join()
