"""Temporary folders. One that a killed process left is removed when the next is made."""

import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock

PREFIX = ".hanbun-tmp-"
# A socket's path may have 103 bytes on macOS, and a kernel's takes 91 below the temporary folder.
MAX_TEMPORARY_BYTES = 12


def home_for_sockets() -> Path:
    usual = tempfile.gettempdir()
    too_long = os.name == "posix" and len(os.fsencode(usual)) > MAX_TEMPORARY_BYTES
    return Path("/tmp" if too_long else usual)


def _remove_abandoned(parent: Path) -> None:
    # `work` is made under the lock, so a folder that has it and isn't locked has no owner.
    for folder in parent.glob(f"{PREFIX}*"):
        with suppress(OSError):  # it is in use, or another user's
            if not folder.is_symlink() and (folder / "work").is_dir():
                with FileLock(folder / "lock", timeout=0):
                    pass
                shutil.rmtree(folder)


@contextmanager
def scratch(parent: Path | None = None) -> Iterator[Path]:
    """An empty, private folder below `parent`, or below the system's temporary folder."""
    parent = parent or Path(tempfile.gettempdir())
    _remove_abandoned(parent)
    with (
        tempfile.TemporaryDirectory(prefix=PREFIX, dir=parent, ignore_cleanup_errors=True) as name,
        FileLock(Path(name, "lock")),
    ):
        (work := Path(name, "work")).mkdir()
        yield work
