"""Long computations that can be put down and taken up again, without threads."""

from collections.abc import Callable, Generator
from typing import TypeVar

K = TypeVar("K")
T = TypeVar("T")

# A generator that yields wherever it may be paused, and returns its result.
Work = Generator[None, None, T]


def finish(work: Work[T]) -> T:
    try:
        while True:
            next(work)
    except StopIteration as end:
        result: T = end.value
        return result


def at_once(function: Callable[[K], T]) -> Callable[[K], Work[T]]:
    """Work that is too short to need a pause."""

    def work(key: K) -> Work[T]:
        yield from ()
        return function(key)

    return work


def remembered(work: Callable[[K], Work[T]]) -> Callable[[K], Work[T]]:
    """`functools.cache` for work: it keeps the result, where that would keep the generator."""
    results: dict[K, T] = {}

    def recall(key: K) -> Work[T]:
        if key not in results:
            results[key] = yield from work(key)
        return results[key]

    return recall
