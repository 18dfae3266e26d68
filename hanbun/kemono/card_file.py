"""Reads card files and spreadsheet pastes, as people really save them, and writes clean ones."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass

from hanbun import checks
from hanbun.errors import CardFileError
from hanbun.kemono.cards import NUMBERS, Blue, Card, Coin, Red, Value, parse_value
from hanbun.text import fold, is_plain, read_text, tidy
from hanbun.wording import Phrase

MAX_NAME = 40
MAX_LOT = 20
TITLE_ROWS = 50

COLUMNS = {
    "kind": ("種類", "種別", "区分"),
    "name": ("名前", "名称", "カード名"),
    "cost": ("コスト", "要求", "費用"),
    "gives": ("所持", "効果", "獲得", "値"),
    "count": ("枚数", "数", "数量"),
}
KINDS = {
    "coin": ("coins", "コイン", "ジャパリコイン"),
    "red": ("reds", "赤", "赤色", "赤色フレンズ"),
    "blue": ("blues", "青", "青色", "青色フレンズ"),
}
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
# What a spreadsheet would run as a formula; an apostrophe in front keeps it text.
_FORMULA = re.compile(r"'*[=+\-@＝＋－＠]")


def _meaning(text: str, spellings: Mapping[str, tuple[str, ...]]) -> str | None:
    word = fold(text)
    bare = word.removesuffix("カード").removesuffix(" card")
    for meaning, others in spellings.items():
        if {word, bare} & {meaning, *others}:
            return meaning
    return None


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
        match _meaning(self.cells["kind"], KINDS):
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
        return self.whole("count", range(1, 1_000_000)) if self.cells["count"] else 1


def read_rows(source: bytes | str, encoding: str | None = None) -> list[Card]:
    """Every physical card in a file's bytes or a paste."""
    if isinstance(source, bytes) and source.startswith(_WORKBOOKS):
        raise CardFileError("workbook")
    return cards_in(_rows(read_text(source, CardFileError, encoding)))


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
    return "".join(f"{join_cells(row)}\n" for row in [tuple(COLUMNS), *rows_of(cards)])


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
        if (first := first_rows.setdefault(fold(card.name), row.number)) != row.number:
            raise row.refusal("name", "repeated", first=first)
        if len(cards) + row.count() > checks.MAX_CARDS:
            raise row.refusal("count", "too-many", limit=checks.MAX_CARDS)
        cards += [card] * row.count()
    return cards


def _rows(text: str) -> Iterator[Row]:
    # The separator is whichever one reveals the most of a header.
    heads = [_find_header(text, separator) for separator in ",;\t，"]
    header, number, records = max(heads, key=lambda head: len(set(head[0]) - {None}))
    if len(set(header) - {None}) < 2:
        raise CardFileError("no-header", columns=", ".join(COLUMNS))
    for column in COLUMNS:
        if header.count(column) > 1:
            raise CardFileError("column-twice", row=number, column=column)
        if column not in header and column != "count":
            raise CardFileError("column-missing", row=number, column=column)
    for number, record in records:
        if any(map(tidy, record[len(header) :])):
            raise CardFileError("row-too-long", row=number)
        cells = {c: tidy(cell) for c, cell in zip(header, record, strict=False) if c}
        repeats_header = _meaning(cells.get("kind", ""), COLUMNS) == "kind"
        if any(cells.values()) and not repeats_header:
            yield Row(number, dict.fromkeys(COLUMNS, "") | cells)


def _find_header(
    text: str, separator: str
) -> tuple[list[str | None], int, Iterator[tuple[int, list[str]]]]:
    """The likeliest header's columns, its row number, and the records below it."""
    records = _records(text, separator)
    best: tuple[list[str | None], int] = ([], 0)
    try:
        for _, (number, record) in zip(range(TITLE_ROWS), records, strict=False):
            header = [_meaning(cell, COLUMNS) for cell in record[: checks.MAX_CARDS]]
            found = set(header) - {None}
            if len(found) > len(set(best[0]) - {None}):
                best = header, number
            if found >= COLUMNS.keys() - {"count"}:
                break
    except CardFileError:
        pass  # the wrong separator can make any text unreadable
    return *best, records


def _records(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    """The records that aren't blank, with their row numbers."""
    number = 0
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    try:
        for number, record in enumerate(reader, 1):
            if any(cell.strip() for cell in record):
                yield number, record
    except csv.Error as error:
        raise CardFileError("broken-row", row=number + 1) from error
