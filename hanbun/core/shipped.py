"""Large data files in the package, which a published page downloads only when one is read."""

from collections.abc import Callable
from pathlib import Path

# A published page sets this to something that brings a missing file.
fetch: Callable[[Path], object] | None = None


def read_bytes(path: Path) -> bytes:
    if fetch and not path.exists():
        fetch(path)
    return path.read_bytes()
