"""The companion's games, as the browser keeps them. Each visit writes keys of its own."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache

from hanbun import records
from hanbun.core.position import AnyView, BaseView
from hanbun.core.spec import Companion
from hanbun.errors import HanbunError, RecordError
from hanbun.games import GAMES
from hanbun.widgets.panels.companion import turn_log
from hanbun.widgets.runtime import state_json

MAX_ENTRIES = state_json.MAX_ITEMS


@dataclass(frozen=True)
class SavedGame:
    """A record's header, and every tap since. This is a stored format: see `docs/formats.md`."""

    header: str
    entries: tuple[str, ...] = ()
    undone: tuple[str, ...] = ()
    identity: str = ""
    counts_only: bool = False
    changed: int = 0
    # If not, the phone lies in the middle, and the header's seat is only where the names start.
    seated: bool = True
    # The scores of the games that this is a rematch of, clockwise from the header's seat.
    earlier: tuple[tuple[int, ...], ...] = ()
    # Whether it is under way. A page's script reads this, to choose where At the table leads.
    playing: bool = False


def prefix(game: str) -> str:
    return f"table:{game}:"


@lru_cache(maxsize=16)
def read_seat(text: str) -> tuple[AnyView, tuple[str, ...]]:
    """Where a seat's record ends, and its names."""
    record = records.read(text)
    if not isinstance(view := record.positions[-1], BaseView):
        raise RecordError("not-this-table")
    return view, record.names


def first_step(game: str, header: str, seated: bool = True) -> Companion:
    (view, _), parts = read_seat(header), GAMES[game].companion
    if view.game_name != game or not parts:
        raise RecordError("not-this-table")
    return parts.start(view, seated)


def from_record(game: str, text: str) -> SavedGame:
    """A seat's record as taps, so that it can be undone like any other game."""
    view, names = read_seat(text)
    first_step(game, text)
    header = records.dumps(view.at_start(), names)
    replay = turn_log.replay(first_step(game, header), view.at_start(), view)
    if replay.fault:
        raise replay.fault
    return SavedGame(header, replay.entries, playing=bool(replay.entries) and not view.winners)


class Trail:
    """The game after each tap. Only what has changed is replayed, so a late tap is as quick."""

    def __init__(self, game: str) -> None:
        self._game, self._start = game, ("", True)
        self._entries: list[str] = []
        self._steps: list[Companion] = []

    def of(self, saved: SavedGame) -> list[Companion]:
        if len(saved.entries) > MAX_ENTRIES:
            raise RecordError("too-many-lines", limit=MAX_ENTRIES)
        if (start := (saved.header, saved.seated)) != self._start or not self._steps:
            self._steps = [first_step(self._game, *start)]
            self._start, self._entries = start, []
        pairs = zip(self._entries, saved.entries, strict=False)
        shorter = min(len(self._entries), len(saved.entries))
        same = next((index for index, (old, new) in enumerate(pairs) if old != new), shorter)
        del self._entries[same:], self._steps[same + 1 :]
        for entry in saved.entries[same:]:
            self._steps.append(self._steps[-1].enter(entry))
            self._entries.append(entry)
        return list(self._steps)


@lru_cache(maxsize=256)
def last_view(game: str, saved: SavedGame) -> AnyView | None:
    """Where a stored game stands, or `None` if it can't be replayed."""
    try:
        return Trail(game).of(saved)[-1].latest
    except HanbunError:
        return None


@lru_cache(maxsize=10_000)
def decoded(text: str) -> SavedGame | None:
    try:
        return state_json.decode(text, SavedGame)
    except ValueError:
        return None


def newest_first(game: str, stored: Mapping[str, str]) -> list[tuple[str, SavedGame | None]]:
    """Each stored game by key, or `None` where it can't be read. They aren't replayed yet."""
    games = [(key, decoded(text)) for key, text in stored.items() if key.startswith(prefix(game))]
    return sorted(games, key=lambda item: -item[1].changed if item[1] else 0)
