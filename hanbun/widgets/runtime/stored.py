"""A value under one of the browser's keys. One that can't be read is never written over."""

import zlib
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Generic, TypeVar

T = TypeVar("T")


@dataclass(frozen=True)
class StoredValue(Generic[T]):
    key: str
    # Raises `ValueError` for text that isn't such a value.
    parse: Callable[[str], T]
    # What the keys start with under which such text is set aside.
    aside: str

    def read(self, stored: Mapping[str, str]) -> T | None:
        try:
            return self.parse(stored[self.key]) if self.key in stored else None
        except ValueError:
            return None

    def _damaged(self, stored: Mapping[str, str]) -> list[str]:
        return [stored[self.key]] if self.key in stored and self.read(stored) is None else []

    def unreadable(self, stored: Mapping[str, str]) -> list[str]:
        set_aside = [text for key, text in stored.items() if key.startswith(self.aside)]
        return self._damaged(stored) + set_aside

    def replaced(self, stored: Mapping[str, str], text: str | None) -> dict[str, str | None]:
        """The saves that put `text` in its place."""
        if stored.get(self.key) == text:
            return {}
        aside = {f"{self.aside}:{zlib.crc32(old.encode())}": old for old in self._damaged(stored)}
        return {**aside, self.key: text}
