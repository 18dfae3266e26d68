"""`hanbun publish`: writes a site, touching no file that an earlier build didn't write."""

import json
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from pathlib import Path, PurePosixPath

from filelock import FileLock, Timeout

from hanbun.core.processes import uninterrupted
from hanbun.site import build, scratch
from hanbun.site.assets import node, offline, top
from hanbun.site.assets.archives import Archives
from hanbun.site.errors import SiteError
from hanbun.site.run.runner import Runner
from hanbun.site.settings import Settings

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


def _in_the_way(files: Collection[str], of: Collection[str]) -> set[str]:
    """Those that have one's name, in any case of its letters, or lie above or below one."""
    names = {PurePosixPath(name.casefold()) for name in of}
    paths = names.union(*(name.parents for name in names))
    found = {file: PurePosixPath(file.casefold()) for file in files}
    return {file for file, x in found.items() if x in paths or not names.isdisjoint(x.parents)}


def _remove(folder: Path, names: Collection[str]) -> None:
    for name in names:
        (folder / name).unlink()
        with suppress(OSError):  # it isn't empty yet
            for parent in Path(name).parents[:-1]:
                (folder / parent).rmdir()


def write(folder: Path, files: Mapping[str, bytes], but: Collection[str] = ()) -> int:
    """Gives the bytes written. All is written aside first, so a full disk leaves the old site."""
    old, new = ours(folder), set(files) - set(but)
    if taken := sorted(_in_the_way(_present(folder) - old, new)):
        raise SiteError(f"{folder / taken[0]} is in the way, and hanbun didn't write it.")
    folder.mkdir(parents=True, exist_ok=True)
    # Files are moved in this order: pages only after what they load.
    ordered = sorted(new, key=lambda name: (not name.startswith("assets/"), name == offline.WORKER))
    with scratch.scratch(folder) as aside:
        size = sum(Path(aside, str(n)).write_bytes(files[name]) for n, name in enumerate(ordered))
        (aside / "during").write_bytes(_ledger(old | new))
        (aside / "after").write_bytes(_ledger(new))
        with uninterrupted():
            (aside / "during").replace(folder / LEDGER)
            _remove(folder, replaced := _in_the_way(old - new, new))
            for number, name in enumerate(ordered):
                (folder / name).parent.mkdir(parents=True, exist_ok=True)
                Path(aside, str(number)).replace(folder / name)
            _remove(folder, old - new - replaced)
            (aside / "after").replace(folder / LEDGER)
    return size


def publish(folder: Path, settings: Settings, say: Callable[[str], None]) -> None:
    node.program("node")
    with claim(folder), closing(Runner(archives := Archives(say), say)) as runner:
        say("\n".join(settings.account))
        site = build.Build(settings, runner.run(build.read(settings), settings), archives)
        # A publisher may have added their own.
        added = (_present(folder) - ours(folder)) & {top.NOT_FOUND, "sitemap.xml"}
        size = write(folder, site, added)
    for line in [*site.copied(), *(line for page in site.runs for line in site.warnings(page))]:
        say(line)
    if not settings.branding.address:
        say("Note: a sitemap and pictures in link previews need the site's address (--address).")
    say(f"Wrote {len(site.keys() - added)} files ({size / 1e6:.1f} MB) to {folder}")
