"""Work that a panel does a slice at a time, so that a tap gets in between."""

from collections.abc import Callable
from time import perf_counter

from hanbun.core.work import Work

# By the clock, so that a slow phone answers a tap as soon as a fast one.
SLICE_SECONDS = 0.04


class SlicedWork:
    def __init__(self, start: Callable[[], Work[None]]) -> None:
        self._start = start
        self._work: Work[None] | None = None

    def advance(self) -> None:
        # Work that fails can't be resumed, so it is kept only after a pause.
        work, self._work = self._work or self._start(), None
        deadline = perf_counter() + SLICE_SECONDS
        for _ in work:
            if perf_counter() >= deadline:
                self._work = work
                return
