"""What one build keeps for the next. Only downloads outlast the day."""

import shutil
from contextlib import suppress
from datetime import date
from pathlib import Path

from hanbun.core.cache import cache_folder
from hanbun.site.scratch import scratch


def _today() -> Path:
    return cache_folder() / f"built-{date.today()}"


def read(key: str) -> bytes | None:
    with suppress(FileNotFoundError):
        return (_today() / key).read_bytes()
    return None


def write(key: str, content: bytes) -> None:
    for older in set(cache_folder().glob("built-*")) - {today := _today()}:
        shutil.rmtree(older, ignore_errors=True)
    today.mkdir(mode=0o700, parents=True, exist_ok=True)
    with scratch(today) as aside:
        (aside / key).write_bytes(content)
        (aside / key).replace(today / key)
