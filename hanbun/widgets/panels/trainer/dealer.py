"""Deals a drill a slice at a time, so that the next can be made ready while one is being read."""

from functools import partial

from hanbun.core.work import Work
from hanbun.teaching.drills import Order, dealing
from hanbun.widgets.parts import drill_links
from hanbun.widgets.runtime.slices import SlicedWork


class Dealer:
    def __init__(self) -> None:
        self._order: Order | None = None
        self._drill: str | None = None
        self._work: SlicedWork | None = None

    def ready(self, order: Order) -> str | None:
        return self._drill if order == self._order else None

    def advance(self, order: Order) -> None:
        if order != self._order:
            self._order, self._drill = order, None
            self._work = SlicedWork(partial(self._dealing, order))
        if self._work and not self._drill:
            self._work.advance()

    def _dealing(self, order: Order) -> Work[None]:
        self._drill = drill_links.packed((yield from dealing(order)))
