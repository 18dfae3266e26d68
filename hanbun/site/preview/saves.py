"""Watches the files that a site is made from."""

import threading
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from pathlib import Path
from queue import SimpleQueue

import watchfiles

from hanbun.site.settings import Settings
from hanbun.site.settings_file import NAME

Saves = SimpleQueue[set[Path]]


def _matters(file: Path, notebooks: Path, inputs: Collection[Path]) -> bool:
    inside = file.relative_to(notebooks).parts if file.is_relative_to(notebooks) else ()
    # Such as JupyterLab's checkpoints, and its half-written copies.
    hidden = any(part.startswith(".") for part in inside)
    return file in inputs or (bool(inside) and not hidden and not file.is_dir())


@contextmanager
def watching(publication: Settings) -> Iterator[Saves]:
    """Each batch of saved files. In threads, since the watcher would swallow a signal."""
    notebooks = publication.notebooks.resolve()
    inputs = {notebooks / NAME, *map(Path.resolve, publication.inputs)}
    saves, stop, begun = Saves(), threading.Event(), threading.Semaphore(0)

    def watch(folder: Path) -> None:
        # A folder that only holds the settings may have anything below it.
        batches = watchfiles.watch(
            folder,
            recursive=folder == notebooks,
            stop_event=stop,
            yield_on_timeout=True,
            rust_timeout=200,
        )
        try:
            for batch in batches:
                begun.release()
                if saved := {p for _, n in batch if _matters(p := Path(n), notebooks, inputs)}:
                    saves.put(saved)
        finally:
            begun.release()

    # Folders, since many editors save by putting a new file in the old one's place.
    others = {file.parent for file in inputs if not file.is_relative_to(notebooks)}
    threads = [threading.Thread(target=watch, args=[folder]) for folder in (notebooks, *others)]
    for thread in threads:
        thread.start()
    try:
        for _ in threads:
            begun.acquire()
        yield saves
    finally:
        stop.set()
        for thread in threads:
            thread.join()
