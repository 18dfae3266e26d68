"""Long work in a page: a slice at a time, with a progress bar and a way to stop."""

import time
from collections.abc import Callable, Iterable, Iterator
from typing import Generic, TypeVar

from hanbun.widgets.parts.controls import progress, row
from hanbun.widgets.runtime.html import Child, button
from hanbun.wording import Words

T = TypeVar("T")

SLICE_SECONDS = 0.15


class Trials(Generic[T]):
    """Numbered games, played a move at a time. Only the one in hand is held."""

    def __init__(self) -> None:
        self._in_hand: object = None
        self._moves: Iterator[T] = iter(())
        self._made: list[T] = []

    def finished(
        self, setup: object, numbers: range, play: Callable[[int], Iterable[T]]
    ) -> Iterator[tuple[int, list[T]]]:
        """The games that end within one slice, each with what its moves gave."""
        deadline = time.monotonic() + SLICE_SECONDS
        for number in numbers:
            if self._in_hand != (setup, number):
                self._in_hand, self._moves, self._made = (setup, number), iter(play(number)), []
            for made in self._moves:
                self._made.append(made)
                if time.monotonic() > deadline:
                    return
            self._in_hand = None
            yield number, self._made


def controls(
    words: Words, done: int, total: int, running: bool, run: Callable[[bool], object]
) -> Child:
    label = words("study.stop" if running else "study.resume" if 0 < done < total else "study.run")
    toggle = (lambda: run(not running)) if done < total else None
    return (
        row(button("run", toggle, label, style="button.primary"), key="run"),
        progress(words("study.progress", done=done, total=total), done, total)
        if running or done
        else None,
    )
