"""A card file or paste, shown to its owner before it is kept."""

from __future__ import annotations

import base64
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

from hanbun.core.text import CODE_PAGES, readings
from hanbun.errors import HanbunError
from hanbun.kemono import card_file
from hanbun.kemono.card_set import CardSet
from hanbun.widgets.parts import files
from hanbun.widgets.parts.controls import data_table, live, menu, row
from hanbun.widgets.runtime.html import Child, Html, button, join, tag
from hanbun.widgets.runtime.panel import worded
from hanbun.wording import Phrase, Words

ENCODINGS = {
    "utf_8": "UTF-8",
    **CODE_PAGES,
    "mac_roman": "Mac OS Roman",
    "euc_jp": "EUC-JP",
    "utf_16": "UTF-16",
}
NOTICES_SHOWN = 5


@dataclass(frozen=True)
class Import:
    content: str  # in base64
    # Empty while the owner has yet to choose between two readings.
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
        encoding, *rivals = readings(data) or ["utf_8"]
        opened = cls(base64.b64encode(data).decode(), encoding, ambiguous=not data.isascii())
        others = (replace(opened, encoding=other) for other in ENCODINGS if opened.ambiguous)
        if opened.fault() and all(other.fault() for other in others):
            opened.read()
        return replace(opened, encoding="") if rivals else opened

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
    def read_as(encoding: str) -> object:
        return show(replace(opened, encoding=encoding))

    if not opened.encoding:
        data = base64.b64decode(opened.content)
        return join(files.which_reading(words, data, read_as, partial(show, None)))
    found: Child
    try:
        cards, notices = opened.read()
    except HanbunError as error:
        found, kept = tag("p.verdict.wrong", worded(words, error)), None
    else:
        found, kept = (_piles(words, cards), _notices(words, notices)), partial(keep, cards)
    encodings = menu(
        "encoding",
        words("editor.encoding"),
        {opened.encoding: opened.encoding.upper().replace("_", "-")} | ENCODINGS,
        opened.encoding,
        read_as,
    )
    return join(
        live(tag("p.answer", words("editor.check")), found),
        (tag("p.small", words("editor.encoding-hint")), encodings) if opened.ambiguous else None,
        row(
            button("keep", kept, words("editor.keep"), style="button.primary"),
            button("cancel", lambda: show(None), words("files.cancel")),
            key="keep",
        ),
    )


def _piles(words: Words, cards: CardSet) -> Child:
    """Each card with its numbers, under the headings of the editor."""

    def pile(kind: str) -> Child:
        columns = card_file.columns_of(kind)
        head = [words(f"editor.{kind}.{'title' if c == 'name' else c}") for c in columns]
        every = card_file.rows_of(getattr(cards, f"{kind}s"))
        named = (dict(zip(card_file.COLUMNS, cells, strict=True)) for cells in every)
        rows = ([tag("bdi", cells[column]) for column in columns] for cells in named)
        return data_table(head, rows, "card-rows") if every else None

    return map(pile, card_file.KINDS)


def _notices(words: Words, notices: list[Phrase]) -> Child:
    lines = [words.say(notice) for notice in notices[:NOTICES_SHOWN]]
    if more := len(notices[NOTICES_SHOWN:]):
        lines.append(words("editor.more-notices", count=more))
    return (tag("p.hint", line) for line in lines)
