"""What one build keeps for the next. Only downloads outlast the day."""

import os
import shutil
from contextlib import suppress
from datetime import date
from pathlib import Path

from hanbun.site.scratch import scratch


def folder() -> Path:
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "hanbun")


def _today() -> Path:
    return folder() / f"built-{date.today()}"


def read(key: str) -> bytes | None:
    with suppress(FileNotFoundError):
        return (_today() / key).read_bytes()
    return None


def write(key: str, content: bytes) -> None:
    for older in set(folder().glob("built-*")) - {today := _today()}:
        shutil.rmtree(older, ignore_errors=True)
    today.mkdir(mode=0o700, parents=True, exist_ok=True)
    with scratch(today) as aside:
        (aside / key).write_bytes(content)
        (aside / key).replace(today / key)
