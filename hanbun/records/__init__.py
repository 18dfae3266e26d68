"""Games as text that a person can read and type. `docs/formats.md` describes the format."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import takewhile

from hanbun.core import checks
from hanbun.core.notation import Header, Line
from hanbun.core.position import AnyPosition, BaseGame, BaseView
from hanbun.core.spec import AnySpec
from hanbun.core.switches import setting_word
from hanbun.core.text import SIGNATURE, fold, is_plain, read_text, tidy
from hanbun.errors import HanbunError, RecordError, SetupError
from hanbun.games import GAMES
from hanbun.records import pasted

VERSION = 1
MAX_LINES = 10_000
# The cards bound the length of any other game, but `position` and `crosswise` can go on for ever.
MAX_CORRECTED_LINES = 2_500
MAX_NAME = 20


_KEYS = ("game", "players", "seat", "name")


def player_name(text: str) -> str:
    name = tidy(text)
    if len(name) > MAX_NAME or not is_plain(name):
        raise SetupError("player-name", limit=MAX_NAME)
    return name


@dataclass(frozen=True)
class Record:
    """The position before play and after each line of it. An unnamed seat's name is empty."""

    names: tuple[str, ...]
    positions: tuple[AnyPosition, ...]


def dumps(position: AnyPosition, names: Iterable[str] = ()) -> str:
    """The record of a game, finished or not, or of a game as one seat saw it.

    Args:
        position: A game, or a view.
        names: The players' names, by seat.

    Returns:
        Text that `loads` reads back.

    Raises:
        SetupError: If `position` is neither, or a name is too long or not plain text.
    """
    if not isinstance(position, BaseGame | BaseView):
        raise SetupError(
            "type", name="position", wanted="Game or View", given=checks.quoted(position)
        )
    spec = GAMES[position.game_name]
    notation, rules = spec.notation, position.table.rules
    header: list[tuple[str, object]] = [("game", spec.name), ("players", position.players)]
    if isinstance(position, BaseGame):
        body = list(map(str, position.moves))
    else:
        header.append(("seat", position.seat))
        body = list(map(notation.write_event, position.history))
    named = _seated(
        [player_name(str(n)) for n in checks.items_of(names, "names")], position.players
    )
    header += [("name", name) for name in named if any(named)]
    recorded = (s for s in spec.switches if s.always_recorded or getattr(rules, s.name) != s.usual)
    header += [(s.name, setting_word(getattr(rules, s.name))) for s in recorded]
    header += notation.write_start(position)
    lines = [f"hanbun {VERSION}", *(f"{key}: {value}".rstrip() for key, value in header), "", *body]
    return "\n".join(lines).rstrip("\n") + "\n"


def loads(text: str | bytes, encoding: str | None = None) -> AnyPosition:
    """The game that a record holds.

    Args:
        text: The record, as text or as the bytes of a file in UTF-8, UTF-16, Shift_JIS or
            Windows-1252.
        encoding: That of the bytes. It is needed only if they could be either of the last two.

    Returns:
        A `Game`, or a `View` if the record names a seat.

    Raises:
        RecordError: If the record can't be read or holds an illegal line. The message names the
            line.
    """
    return read(text, encoding).positions[-1]


def read(text: str | bytes, encoding: str | None = None) -> Record:
    if not isinstance(text, str | bytes):
        raise RecordError("type", name="text", wanted="str", given=checks.quoted(text))
    lines, around = _lines(read_text(text, RecordError, encoding))
    spec = _game_of(lines)
    header, body = _parted(lines, spec)
    header.one("game")  # refuses a second, or one that comes after play has begun
    for key, (line, *_) in header.lines.items():
        with line.blamed():
            checks.one_of(key, _keys_of(spec), "key")

    players = header.number("players", spec.players)
    seat = header.number("seat", range(players)) if header.optional("seat") else None
    names = []
    for line in header.lines.get("name", ()):
        with line.blamed():
            names.append(player_name(line.text))
            _seated(names, players)
    rules = spec.rules(**header.switches(spec.switches))
    positions: list[AnyPosition] = [spec.notation.read_start(header, players, seat, rules)]
    for line in body:
        with line.blamed():
            positions.append(_after(spec, positions[-1], line.text))
    if stray := next((line for line in around if _belongs(spec, positions[-1], line)), None):
        raise RecordError("outside-record", line=stray.number, first=f"hanbun {VERSION}")
    return Record(_seated(names, players), tuple(positions))


def _after(spec: AnySpec, position: AnyPosition, line: str) -> AnyPosition:
    if isinstance(position, BaseGame):
        return position.play(line)
    return position.after(spec.notation.read_event(position, line))


def _belongs(spec: AnySpec, last: AnyPosition, line: Line) -> bool:
    """Whether leaving the line out would change the game: it sets a switch, or plays on."""
    text, key = pasted.uncommented(line).text, pasted.key_of(line.text)
    try:
        if key and key in [switch.name for switch in spec.switches]:
            Header({key: [Line(line.number, pasted.value_of(text))]}).switches(spec.switches)
        else:
            _after(spec, last, text)
    except HanbunError:
        return False
    return True


def _game_of(lines: Sequence[Line]) -> AnySpec:
    """Found first, since only the game knows which of its lines may have been wrapped."""
    line = next((line for line in lines if pasted.key_of(line.text) == "game"), None)
    if not line:
        raise RecordError("key-missing", key="game")
    with line.blamed():
        name = fold(pasted.value_of(pasted.uncommented(line).text))
        return GAMES[checks.one_of(name, GAMES, "game")]


def _keys_of(spec: AnySpec) -> list[str]:
    return [*_KEYS, *(switch.name for switch in spec.switches), *spec.notation.keys]


def _seated(names: Sequence[str], players: int) -> tuple[str, ...]:
    if len(names) > players:
        raise SetupError("too-many-names", players=players)
    return (*names, *[""] * (players - len(names)))


def _lines(text: str) -> tuple[list[Line], list[Line]]:
    """The lines from `hanbun 1` to any signature, and those around them that may have strayed.

    Those are a greeting's `key: value` lines, and the first line of the signature.
    """
    _check_length(text.rstrip().split("\n"))
    every = iter(pasted.unquoted_lines(text))
    greeting = []
    for line in every:
        if version := _version(line):
            break
        greeting += [line] if pasted.key_of(line.text) else []
    else:
        raise RecordError("not-a-record", first=f"hanbun {VERSION}")
    if version > VERSION:
        raise RecordError("newer", version=version, known=VERSION)
    lines = list(takewhile(lambda line: line.text != SIGNATURE, every))
    signature = list(every)
    if second := next(filter(_version, lines + signature), None):
        raise RecordError("two-records", line=second.number)
    return lines, greeting + signature[:1]


def _check_length(lines: Sequence[str]) -> None:
    if len(lines) > MAX_LINES:
        raise RecordError("too-many-lines", limit=MAX_LINES)
    bare = (fold(line).lstrip("> ") for line in lines)
    corrections = (line for line in bare if line.startswith(("position", "crosswise")))
    if len(lines) > MAX_CORRECTED_LINES and any(corrections):
        raise RecordError("too-many-corrections", limit=MAX_CORRECTED_LINES)


def _version(line: Line) -> int:
    """The version that a record's first line gives, or 0 for any other line."""
    match = re.fullmatch("hanbun ?([0-9]{1,9}) ?(#.*)?", fold(line.text))
    return int(match[1]) if match else 0


def _parted(lines: Sequence[Line], spec: AnySpec) -> tuple[Header, list[Line]]:
    notation = spec.notation
    plays = tuple(f"{word}_" for word in notation.naming)
    keyed: defaultdict[str, list[Line]] = defaultdict(list)
    body: list[Line] = []
    for line in notation.mend(lines) if notation.mend else map(pasted.uncommented, lines):
        if not body and (key := pasted.key_of(line.text)) is not None and not key.startswith(plays):
            keyed[key].append(Line(line.number, pasted.value_of(line.text)))
        else:
            body.append(line)
    return Header(dict(keyed)), body
