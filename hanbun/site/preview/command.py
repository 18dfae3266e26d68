"""Builds the site, serves it, and builds again whenever one of its files is saved."""

import secrets
import time
from collections.abc import Callable, Collection
from contextlib import suppress
from pathlib import Path
from queue import Empty
from socket import socket

from hanbun.errors import HanbunError
from hanbun.site.errors import SiteError
from hanbun.site.preview.draft import Draft
from hanbun.site.preview.rerun import OvertakenError
from hanbun.site.preview.saves import Saves, watching
from hanbun.site.preview.server import Shown, serving
from hanbun.site.settings import Settings

Say = Callable[[str], None]


def _next_saved(saves: Saves) -> set[Path]:
    saved: set[Path] = set()
    while not saved or not saves.empty():
        with suppress(Empty):  # on Windows, Ctrl+C can't end an endless wait
            saved |= saves.get(timeout=0.5)
    return saved


def _rebuild(
    draft: Draft, shown: Shown, publication: Settings, saved: Collection[Path], say: Say
) -> None:
    edition = draft.update(publication, any(file.suffix != ".ipynb" for file in saved))
    with shown.lock:
        shown.edition, shown.stamp, shown.error = edition, secrets.token_hex(), ""
        for warning in edition.warnings(saved):
            say(warning)


def preview(
    read: Callable[[], Settings], listener: socket, ready: Callable[[], None], say: Say
) -> None:
    """`read` gives the settings as they now are."""
    publication = read()
    with watching(publication) as saves:
        draft = Draft(say, overtaken=lambda: not saves.empty())
        shown = Shown(draft.update(publication, False))
        with serving(shown, listener):
            ready()
            unbuilt: set[Path] = set()
            while True:
                unbuilt |= _next_saved(saves)
                shown.working, began = True, time.monotonic()
                try:
                    _rebuild(draft, shown, read(), unbuilt, say)
                    names, unbuilt = ", ".join(sorted(file.name for file in unbuilt)), set()
                    say(f"Rebuilt in {time.monotonic() - began:.1f} s: {names}")
                except OvertakenError:
                    continue
                except (SiteError, HanbunError, OSError) as error:
                    shown.error = str(error)
                    say(f"Error: {error}")
                shown.working = False
