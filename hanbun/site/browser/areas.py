"""Where outputs go: the job of Jupyter's front end, which a published page doesn't have."""

import asyncio
from collections.abc import Callable
from typing import Any

from hanbun.site.browser.outputs import Output, merged


class Area:
    """A cell's outputs or an `Output` widget's. They are sent once the running code has paused."""

    def __init__(self, send: Callable[[list[Output]], object]) -> None:
        self.outputs: list[Output] = []
        self.send, self._outdated = send, False

    def add(self, output: Output) -> None:
        if self._outdated:
            self.clear(wait=False)
        self.outputs.append(output)
        if name := output.get("transient", {}).get("display_id"):
            _showing.setdefault(name, set()).add(self)
        self._changed()

    def clear(self, wait: bool) -> None:
        self._outdated = wait
        if not wait:
            self.outputs = []
            self._changed()

    def _changed(self) -> None:
        if not _unsent:
            asyncio.get_event_loop().call_soon(flush)
        _unsent.add(self)


# The last takes what is shown now.
entered: list[Area] = []
_unsent: set[Area] = set()
_showing: dict[str, set[Area]] = {}


def flush() -> None:
    while _unsent:
        area = _unsent.pop()
        area.send(merged(area.outputs))


def update(new: Output) -> None:
    """Replaces every output that has its display id."""
    for area in _showing.get(new["transient"].get("display_id"), ()):
        area.outputs = [new if x.get("transient") == new["transient"] else x for x in area.outputs]
        area._changed()


def attach(widget: Any) -> None:
    """An `Output` has a `msg_id` while it captures."""

    def send(outputs: list[Output]) -> None:
        widget.outputs = outputs
        area.outputs = outputs

    def capture(change: Any) -> None:
        entered.append(area) if change.new else entered.remove(area)

    def follow(change: Any) -> None:
        appended = change.new[len(change.old) :]
        extended = appended and change.new[: len(change.old)] == change.old
        area.outputs = [*area.outputs, *appended] if extended else list(change.new)

    area = Area(send)
    area.outputs = list(widget.outputs)
    widget.observe(capture, "msg_id")
    widget.observe(follow, "outputs")
