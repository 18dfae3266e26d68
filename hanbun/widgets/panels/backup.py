"""One file with all that the browser keeps. This is a stored format: see `docs/formats.md`."""

import json
import zlib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial

from hanbun.core.text import MAX_BYTES
from hanbun.errors import HanbunError
from hanbun.widgets.parts import files
from hanbun.widgets.parts.controls import live, row
from hanbun.widgets.runtime.html import Child, Html, button, join, tag
from hanbun.widgets.runtime.panel import Panel, Saving
from hanbun.wording import Phrase

VERSION = 1
# What each stored key starts with.
KINDS = ("table", "play", "first-game", "cards", "done", "train", "teach")
# More than any browser stores for a site.
MAX_UNPACKED = 20 * MAX_BYTES
MAX_KEYS = 50_000
_GZIP = 31


def pack(stored: Mapping[str, str]) -> bytes:
    text = json.dumps({"hanbun-backup": VERSION, "stored": dict(stored)}, ensure_ascii=False)
    return zlib.compress(text.encode(), wbits=_GZIP)


def unpack(data: bytes) -> dict[str, str]:
    if len(data) > MAX_BYTES:
        raise HanbunError("backup-size", megabytes=MAX_BYTES // 10**6)
    try:
        backup = _parsed(zlib.decompressobj(_GZIP).decompress(data, MAX_UNPACKED))
        json.dumps(backup, ensure_ascii=False).encode()  # refuses a lone surrogate
    except (zlib.error, ValueError, RecursionError) as error:
        raise HanbunError("not-a-backup") from error
    match backup:
        case {"hanbun-backup": int(version)} if version > VERSION:
            raise HanbunError("newer", version=version, known=VERSION)
        case {"hanbun-backup": 1, "stored": dict(stored)} if all(
            _kind(key) in KINDS and isinstance(text, str) for key, text in stored.items()
        ):
            return stored
    raise HanbunError("not-a-backup")


def _parsed(data: bytes) -> object:
    """A backup is nearly all strings. Other JSON can take thirty times its size to hold."""
    unescaped = data.replace(b"\\\\", b"").replace(b'\\"', b"")
    between_strings = unescaped.split(b'"', 4 * MAX_KEYS)[::2]
    if sum(map(len, between_strings)) > 10 * MAX_KEYS:
        raise ValueError("too much besides strings")
    return json.loads(data.decode())


def _kind(key: str) -> str:
    return key.partition(":")[0]


def _described(stored: Mapping[str, str]) -> tuple[Phrase, ...]:
    kinds = [_kind(key).replace("first-game", "play") for key in stored]
    return tuple(Phrase(f"backup.{k}", count=kinds.count(k)) for k in KINDS if k in kinds)


@dataclass(frozen=True)
class Restoring:
    opened: bool = False
    # The file's keys and values that differ from the browser's, and wait for the reader's word.
    keys: tuple[str, ...] = ()
    texts: tuple[str, ...] = ()


class BackupPanel(Panel[Restoring]):
    opens_from_storage = True

    def __init__(self, language: str) -> None:
        super().__init__("backup", language, tuple(f"{kind}:" for kind in KINDS))

    def start(self) -> Restoring:
        return Restoring()

    def resumed(self, state: Restoring) -> Restoring:
        return self.start()

    def _restore(self, data: bytes) -> Saving[Restoring]:
        found = unpack(data)
        new = {key: text for key, text in found.items() if key not in self.stored}
        clashes = {key: text for key, text in found.items() if self.stored.get(key, text) != text}
        return Saving(Restoring(True, tuple(clashes), tuple(clashes.values())), new)

    def draw(self, state: Restoring) -> Html:
        words, held = self.words, _described(self.stored)
        download = files.download(words("backup.download"), "backup.hanbun", pack(self.stored))
        return join(
            tag("p", words("backup.holds", things=held) if held else words("backup.empty")),
            row(download if held else None, files.upload(words("backup.restore"), self._restore)),
            files.unsaved_warning(words),
            live(self._outcome(state) if state.opened else None),
        )

    def _outcome(self, state: Restoring) -> Child:
        words, clashes = self.words, dict(zip(state.keys, state.texts, strict=True))
        if not clashes:
            return tag("p.verdict.right.if-saved", words("backup.restored"))
        overwrite = partial(Saving, Restoring(True), clashes)
        return (
            tag("p.hint", words("backup.clash", things=_described(clashes))),
            row(
                button("keep", partial(Restoring, True), words("backup.keep")),
                button("overwrite", overwrite, words("backup.overwrite")),
            ),
        )
