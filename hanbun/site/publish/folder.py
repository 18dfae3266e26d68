"""Writes a site into its folder, touching no file that an earlier build didn't write."""

import json
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from hanbun.core.processes import uninterrupted
from hanbun.site import scratch
from hanbun.site.errors import SiteError

# Lists what the last build wrote.
LEDGER = ".hanbun-site.json"
# Held while a build runs.
LOCK = f"{scratch.PREFIX}lock"


def _present(folder: Path) -> set[str]:
    return {path.relative_to(folder).as_posix() for path in folder.rglob("*") if not path.is_dir()}


def _is_empty(folder: Path) -> bool:
    """But for the temporary files of a build, running or killed."""
    return folder.is_dir() and all(p.name.startswith(scratch.PREFIX) for p in folder.iterdir())


def ours(folder: Path) -> set[str]:
    """The files that an earlier build left. Refuses a folder that holds only other things."""
    if not folder.exists() or _is_empty(folder):
        return set()
    try:
        listed = set(json.loads((folder / LEDGER).read_text(encoding="utf-8"))["files"])
    except (OSError, ValueError, LookupError, TypeError) as error:
        raise SiteError(
            f"{folder} exists, and hanbun didn't write it. Choose a new or empty folder."
        ) from error
    return listed & _present(folder)


@contextmanager
def claim(folder: Path) -> Iterator[None]:
    """Keeps other builds out of the folder. If nothing gets written, no folder is left."""
    ours(folder)
    made = [path for path in (folder, *folder.parents) if not path.exists()]
    folder.mkdir(parents=True, exist_ok=True)
    try:
        held = FileLock(folder / LOCK).acquire(timeout=0)
    except Timeout:
        raise SiteError(f"another build is writing to {folder}. Wait for it to end.") from None
    try:
        with held:
            yield
    finally:
        with suppress(OSError):  # the site is there
            (folder / LOCK).unlink(missing_ok=True)
            for path in made:
                path.rmdir()


def _ledger(files: Collection[str]) -> bytes:
    return json.dumps({"version": 1, "files": sorted(files)}, indent=1).encode()


def write(folder: Path, files: Mapping[str, bytes]) -> None:
    """Everything is written aside first, so a full disk leaves the previous site whole."""
    old = ours(folder)
    if taken := sorted(name for name in files.keys() - old if (folder / name).exists()):
        raise SiteError(f"{folder / taken[0]} is in the way, and hanbun didn't write it.")
    folder.mkdir(parents=True, exist_ok=True)
    with uninterrupted(), scratch.scratch(folder) as aside:
        # Files are moved in this order: pages only after what they load.
        ordered = sorted(
            files, key=lambda name: (not name.startswith("assets/"), name == "offline.js")
        )
        moves = [(LEDGER, _ledger(old | files.keys())), *((name, files[name]) for name in ordered)]
        for number, (_, content) in enumerate(moves):
            Path(aside, str(number)).write_bytes(content)
        for number, (name, _) in enumerate(moves):
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            Path(aside, str(number)).replace(folder / name)
        for name in old - files.keys():
            (folder / name).unlink()
            with suppress(OSError):  # it isn't empty yet
                (folder / name).parent.rmdir()
        (aside / LEDGER).write_bytes(_ledger(files))
        (aside / LEDGER).replace(folder / LEDGER)
