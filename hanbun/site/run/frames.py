"""Runs at build time: records what a panel answers to a reader's first taps.

The page plays these answers back until Python has started, so that no rule is written twice.
"""

from collections import deque
from collections.abc import Iterator, Mapping
from copy import copy
from dataclasses import dataclass, field
from itertools import combinations

from hanbun.teaching.lessons import lessons
from hanbun.widgets.panels.lesson import LessonPanel, lesson_key
from hanbun.widgets.panels.puzzle import PuzzlePanel, StepsPanel
from hanbun.widgets.panels.switch import SwitchPanel
from hanbun.widgets.panels.teach import TeachPanel
from hanbun.widgets.runtime.host import Frame, Host
from hanbun.widgets.runtime.html import Html
from hanbun.widgets.runtime.panel import AnyPanel, done_key

MAX_POSITIONS = 600
# How many taps ahead each kind is drawn. These have only buttons, and use no clock or chance.
TAPS_AHEAD: Mapping[type, int] = {
    **dict.fromkeys([TeachPanel, StepsPanel], MAX_POSITIONS),
    **dict.fromkeys([LessonPanel, PuzzlePanel, SwitchPanel], 2),
}
# A lesson with more marks than this is drawn only for a reader who has none of them.
MAX_MARKS = 5
# A picture of each position would outweigh the frames, so this tap waits for Python.
NOT_DRAWN = {"take-away"}

Stored = tuple[tuple[str, str], ...]


@dataclass
class _Position:
    """A state as JSON, which is empty before a panel opens, with what the browser has stored."""

    state: str
    stored: Stored
    html: int | None = None
    # By a message's name: the position that it leads to, and the rest of its frame.
    answers: dict[str, tuple[int, Frame]] = field(default_factory=dict)


class _Rewindable(Host[object]):
    """A host that can be put back, and draws each position once."""

    def __init__(self, panel: AnyPanel) -> None:
        self._drawn: dict[tuple[object, Stored], tuple[Html, int | None]] = {}
        super().__init__(panel)

    @property
    def stored(self) -> Stored:
        kept = self.panel.stored.items()
        return tuple(sorted(item for item in kept if item[0].startswith(self.panel.watches)))

    def _show(self, state: object) -> None:
        if (key := (state, self.stored)) not in self._drawn:
            self._drawn[key] = self.panel.draw(state), self.panel.pending(state)
        self.state, (self.drawing, self._later) = state, self._drawn[key]

    def put(self, state: object, stored: Stored) -> None:
        self.panel.stored = dict(stored)
        self._show(state)


def _marks_earned(panel: AnyPanel) -> Iterator[Stored]:
    """What a reader may have stored by finishing this lesson or its parts."""
    if isinstance(panel, LessonPanel):
        every = (done_key(lesson_key(lesson)) for lesson in lessons(panel.ui.spec).values())
        marks = sorted((key, "1") for key in every if key.startswith(panel.watches))
        for count in range(len(marks) if len(marks) <= MAX_MARKS else 0):
            yield from combinations(marks, count + 1)


class _Recording:
    def __init__(self, panel: AnyPanel) -> None:
        self._host = _Rewindable(panel)
        self._first = self._host.state
        self._numbers: dict[tuple[str, Stored], int] = {}
        self._html: dict[object, int] = {}
        self._positions: list[_Position] = []
        # By a position's number: how many taps are to be drawn from it.
        self._ahead: dict[int, int] = {}
        self._unasked = deque[tuple[_Position, object, int]]()

    def run(self, taps: int) -> dict[str, object]:
        """Breadth first: for a new reader, and then less deep for one who comes back."""
        for stored in ((), *_marks_earned(self._host.panel)):
            self._reach(_Position("", stored), self._first, taps - bool(stored))
            while self._unasked and len(self._positions) < MAX_POSITIONS:
                self._ask(*self._unasked.popleft())
        return {"html": list(self._html), "positions": list(map(vars, self._positions))}

    def _reach(self, position: _Position, state: object, taps: int) -> int:
        if (key := (position.state, position.stored)) not in self._numbers:
            self._numbers[key] = len(self._positions)
            self._positions.append(position)
        number = self._numbers[key]
        if taps > self._ahead.get(number, -1):
            self._ahead[number] = taps
            self._unasked.append((self._positions[number], state, taps))
        return number

    def _ask(self, position: _Position, state: object, taps: int) -> None:
        host, stored = self._host, dict(position.stored)
        messages = {"open": {"kind": "open", "state": position.state, "stored": stored}}
        if position.state:
            messages |= {kind: {"kind": kind, "stored": stored} for kind in ("stored", "dropped")}
        if position.state and taps:
            host.put(state, position.stored)
            names = (name for name in host.drawing.taps if name not in NOT_DRAWN)
            messages |= {f"tap {name}": {"kind": "tap", "name": name} for name in names}
        for name, message in messages.items():
            # Only a new page opens a panel.
            host.put(self._first if name == "open" else state, position.stored)
            frame = host.receive(message)
            assert frame
            del frame["ack"]
            html = self._html.setdefault(frame.pop("html"), len(self._html))
            after = _Position(str(frame.pop("state")), host.stored, html)
            left = taps - (message["kind"] == "tap")
            position.answers[name] = self._reach(after, host.state, left), frame
            self._reach(_Position("", host.stored), self._first, left)


def record(host: Host[object]) -> dict[str, object] | None:
    """A panel's frames as `frames.js` reads them, if it is of a kind that has any."""
    taps = TAPS_AHEAD.get(type(host.panel))
    return _Recording(copy(host.panel)).run(taps) if taps else host.panel.stored_answers()
