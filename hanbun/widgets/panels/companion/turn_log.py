"""The turns that a game has settled, and how the later ones replay once one is entered again."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass

from hanbun.core.position import AnyView
from hanbun.core.spec import Companion
from hanbun.errors import HanbunError, IllegalMoveError
from hanbun.games import GAMES
from hanbun.wording import Seat


@dataclass(frozen=True)
class LoggedTurn:
    before: AnyView
    after: AnyView

    @property
    def number(self) -> int:
        return self.after.table.settled


@dataclass(frozen=True)
class Replay:
    entries: tuple[str, ...]
    # Why the turn with this number doesn't fit. The entries then stop before it.
    fault: HanbunError | None = None
    turn: int = 0


def _line(view: AnyView, event: object) -> str:
    return GAMES[view.game_name].notation.write_event(event)


def turns(view: AnyView) -> Iterator[LoggedTurn]:
    before = now = view.at_start()
    for event in view.history:
        now = now.after(event)
        if now.table.settled > before.table.settled:
            yield LoggedTurn(before, now)
            before = now
        elif _line(now, event).startswith("position "):
            before = now


def replay(companion: Companion, since: AnyView, until: AnyView) -> Replay:
    """Carry on from `companion` with what happened between two views.

    Events are replayed, and not taps: after a correction, the same tap could mean another thing.
    """
    entries: list[str] = []
    old, whole, offset = since, 0, len(companion.view.history) - len(since.history)
    for event in until.history[len(since.history) :]:
        try:
            deduced = companion.view.history[len(old.history) + offset :]
            if not deduced or deduced[0] != event:
                _check_same_mover(old, companion.view, line := _line(old, event))
                companion = companion.enter(line)
                entries.append(line)
        except HanbunError as error:
            return Replay(tuple(entries[:whole]), error, old.table.settled + 1)
        settled, old = old.table.settled, old.after(event)
        whole = len(entries) if old.table.settled > settled else whole
    return Replay(tuple(entries))


def _check_same_mover(old: AnyView, new: AnyView, line: str) -> None:
    was, now = old.to_move, new.to_move
    if was is not None and now not in (was, None) and not line.startswith("position "):
        raise IllegalMoveError("other-mover", was=Seat(was), now=Seat(now))


def unfinished(entries: Sequence[str], steps: Sequence[Companion], onto: Companion) -> list[str]:
    """The last taps, which have yet to make an event, as far as they still fit."""
    count = sum(step.view == steps[-1].view for step in steps[-20:]) - 1
    fitting = []
    with suppress(HanbunError):
        for entry in entries[len(entries) - count :]:
            onto = onto.enter(entry)
            fitting.append(entry)
    return fitting
