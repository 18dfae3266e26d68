"""A card file or paste, shown to its owner before it is kept."""

from __future__ import annotations

import base64
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

from hanbun.core.text import likely_encoding
from hanbun.errors import HanbunError
from hanbun.kemono import card_file
from hanbun.kemono.card_set import CardSet
from hanbun.widgets.parts.controls import live, menu, row
from hanbun.widgets.runtime.html import Child, Html, button, join, tag
from hanbun.widgets.runtime.panel import worded
from hanbun.wording import Phrase, Words

ENCODINGS = {
    "utf_8": "UTF-8",
    "cp932": "Shift_JIS",
    "cp1252": "Windows-1252",
    "mac_roman": "Mac OS Roman",
    "euc_jp": "EUC-JP",
    "utf_16": "UTF-16",
}
NOTICES_SHOWN = 5


@dataclass(frozen=True)
class Import:
    content: str  # in base64
    encoding: str
    # Whether another encoding could give other names.
    ambiguous: bool = False

    @classmethod
    def of_paste(cls, text: str) -> Import:
        opened = cls(base64.b64encode(text.encode()).decode(), "utf_8")
        opened.read()
        return opened

    @classmethod
    def of_file(cls, data: bytes) -> Import:
        """Refuses a file only if no choice of encoding would help."""
        encoding = likely_encoding(data) or "utf_8"
        opened = cls(base64.b64encode(data).decode(), encoding, ambiguous=not data.isascii())
        others = (replace(opened, encoding=other) for other in ENCODINGS if opened.ambiguous)
        if opened.fault() and all(other.fault() for other in others):
            opened.read()
        return opened

    def read(self) -> tuple[CardSet, list[Phrase]]:
        cards, notices = card_file.read(base64.b64decode(self.content), self.encoding)
        return CardSet.of(cards), notices

    def fault(self) -> HanbunError | None:
        try:
            self.read()
        except HanbunError as error:
            return error
        return None


def preview(
    words: Words,
    opened: Import,
    show: Callable[[Import | None], object],
    keep: Callable[[CardSet], object],
) -> Html:
    found: Child
    try:
        cards, notices = opened.read()
    except HanbunError as error:
        found, kept = tag("p.verdict.wrong", worded(words, error)), None
    else:
        found, kept = (_names(words, cards), _notices(words, notices)), partial(keep, cards)
    encodings = menu(
        "encoding",
        words("editor.encoding"),
        {opened.encoding: opened.encoding.upper().replace("_", "-")} | ENCODINGS,
        opened.encoding,
        lambda encoding: show(replace(opened, encoding=encoding)),
    )
    return join(
        live(tag("p.answer", words("editor.check")), found),
        (tag("p.small", words("editor.encoding-hint")), encodings) if opened.ambiguous else None,
        row(
            button("keep", kept, words("editor.keep"), style="button.primary"),
            button("cancel", lambda: show(None), words("editor.cancel")),
            key="keep",
        ),
    )


def _names(words: Words, cards: CardSet) -> Html:
    def pile(kind: str) -> Child:
        counts = Counter(card.name for card in getattr(cards, f"{kind}s"))
        names = (tag("dd", tag("bdi", name), f" ×{count}") for name, count in counts.items())
        return tag("div", tag("dt", words(f"editor.{kind}.title")), names) if counts else None

    return tag("dl.names", map(pile, card_file.KINDS))


def _notices(words: Words, notices: list[Phrase]) -> Child:
    lines = [words.say(notice) for notice in notices[:NOTICES_SHOWN]]
    if more := len(notices[NOTICES_SHOWN:]):
        lines.append(words("editor.more-notices", count=more))
    return (tag("p.hint", line) for line in lines)
