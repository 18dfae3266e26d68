"""Reads card files and spreadsheet pastes, as people really save them, and writes clean ones."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from hanbun.core import checks
from hanbun.core.text import fold, is_plain, read_text
from hanbun.errors import CardFileError
from hanbun.kemono.cards import NUMBERS, Blue, Card, Coin, Red, Value, parse_value
from hanbun.kemono.sheet import COLUMNS as COLUMNS
from hanbun.kemono.sheet import KINDS as KINDS
from hanbun.kemono.sheet import Sheet, meaning
from hanbun.wording import Phrase

MAX_NAME = 40
MAX_LOT = 20

_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
# What a spreadsheet would run as a formula; an apostrophe in front keeps it text.
_FORMULA = re.compile(r"'*[=+\-@＝＋－＠]")


@dataclass(frozen=True)
class Row:
    """One row's cells by column, and its number as a spreadsheet shows it."""

    number: int
    cells: Mapping[str, str]

    def refusal(self, column: str, cause: str, **facts: object) -> CardFileError:
        given = checks.quoted(self.cells[column])
        why = Phrase(f"error.cell.{cause}", given=given, **facts)
        return CardFileError("cell.at", row=self.number, column=column, cause=why)

    def whole(self, column: str, allowed: range = NUMBERS) -> int:
        match = re.fullmatch(r"([0-9]{1,6})(?:[.,]00?)?(?:e\+00)?", fold(self.cells[column]))
        if not match or int(match[1]) not in allowed:
            cause = "number" if self.cells[column] else "empty"
            raise self.refusal(column, cause, low=allowed[0], high=allowed[-1])
        return int(match[1])

    def value(self) -> Value:
        if value := parse_value(self.cells["gives"]):
            return value
        raise self.refusal("gives", "value" if self.cells["gives"] else "empty")

    def name(self) -> str:
        name = self.cells["name"]
        if name.startswith("'") and _FORMULA.match(name):
            name = name[1:]
        if not name:
            raise self.refusal("name", "empty")
        if len(name) > MAX_NAME or not is_plain(name):
            raise self.refusal("name", "name", limit=MAX_NAME)
        return name

    def card(self) -> Card:
        match meaning(self.cells["kind"], KINDS):
            case "coin":
                if fold(self.cells["cost"]) not in ("", "-", "0", "0.0"):
                    raise self.refusal("cost", "coin-cost")
                return Coin(self.whole("gives"), self.name())
            case "red":
                return Red(self.whole("cost"), self.whole("gives", range(MAX_LOT + 1)), self.name())
            case "blue":
                return Blue(self.whole("cost"), self.value(), self.name())
        raise self.refusal("kind", "kind")

    def count(self) -> int:
        return self.whole("count", range(1_000_000)) if self.cells["count"] else 1


def read(source: bytes | str, encoding: str | None = None) -> tuple[list[Card], list[Phrase]]:
    """Every physical card in a file's bytes or a paste, and a notice of each thing left out."""
    if isinstance(source, bytes) and source.startswith(_WORKBOOKS):
        raise CardFileError("workbook")
    sheet = Sheet(read_text(source, CardFileError, encoding))
    return cards_in(Row(*row) for row in sheet.rows), sheet.notices


def read_rows(source: bytes | str) -> list[Card]:
    return read(source)[0]


def columns_of(kind: str) -> list[str]:
    """The columns that tell one card of a kind from another. A coin has no cost."""
    return [name for name in COLUMNS if name != "kind" and (kind, name) != ("coin", "cost")]


def rows_of(cards: Iterable[Card]) -> list[tuple[str, ...]]:
    """Each distinct card's cells, in the order of `COLUMNS`."""
    rows = []
    for card, count in Counter(cards).items():
        face: tuple[object, ...]
        match card:
            case Coin():
                face = "", card.points
            case Red():
                face = card.minimum, card.coins
            case Blue():
                face = card.price, card.value
        name = "'" + card.name if _FORMULA.match(card.name) else card.name
        rows.append(tuple(map(str, (type(card).__name__.lower(), name, *face, count))))
    return rows


def write(cards: Iterable[Card]) -> str:
    return write_rows(rows_of(cards))


def write_rows(rows: Iterable[Iterable[str]]) -> str:
    """Cells as they were typed, right or wrong, but never as formulas."""
    safe = (
        ["'" + cell if _FORMULA.match(cell) and cell[0] != "'" else cell for cell in row]
        for row in rows
    )
    return "".join(f"{join_cells(row)}\n" for row in [list(COLUMNS), *safe])


def join_cells(cells: Iterable[str]) -> str:
    """Quotes whatever any spreadsheet might take for a separator, which `csv` can't be told to."""
    return ",".join(
        '"' + cell.replace('"', '""') + '"' if re.search('[,;，、"]', cell) else cell
        for cell in cells
    )


def cards_in(rows: Iterable[Row]) -> list[Card]:
    cards: list[Card] = []
    first_rows: dict[str, int] = {}
    for row in rows:
        card = row.card()
        if not row.count():
            continue
        if (first := first_rows.setdefault(fold(card.name), row.number)) != row.number:
            raise row.refusal("name", "repeated", first=first)
        if len(cards) + row.count() > checks.MAX_CARDS:
            raise row.refusal("count", "too-many", limit=checks.MAX_CARDS)
        cards += [card] * row.count()
    return cards
