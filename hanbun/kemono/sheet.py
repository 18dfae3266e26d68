"""Finds the table of cards in a spreadsheet's text, and says what it had to leave out."""

import csv
import io
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import islice, zip_longest

from hanbun.core import checks
from hanbun.core.text import SIGNATURE, fold, tidy, without_fences
from hanbun.errors import CardFileError
from hanbun.wording import Phrase

TITLE_ROWS = 50
MAX_ROWS = 3000
# A spreadsheet may pad its rows far wider than this, but no header is looked for there.
MAX_COLUMNS = 100

Spellings = Mapping[str, tuple[str, ...]]
COLUMNS: Spellings = {
    "kind": ("種類", "種別", "区分"),
    "name": ("名前", "名称", "カード名"),
    "cost": ("コスト", "要求", "費用"),
    "gives": ("所持", "効果", "獲得", "値"),
    "count": ("枚数", "数", "数量"),
}
# These could head some other column, so they count only where the header has nothing better.
_LOOSE_COLUMNS: Spellings = {
    "kind": ("type", "category", "color", "colour", "タイプ", "分類", "色"),
    "name": ("card", "title", "カード"),
    "cost": ("price", "値段", "価格"),
    "gives": ("value", "effect", "数値"),
    "count": ("qty", "quantity", "copies", "counts", "個数", "カード枚数"),
}
_REMARKS: Spellings = {"note": ("notes", "comment", "comments", "memo", "備考", "メモ")}
KINDS: Spellings = {
    "coin": ("coins", "コイン", "ジャパリコイン"),
    "red": ("reds", "赤", "赤色", "赤色フレンズ"),
    "blue": ("blues", "青", "青色", "青色フレンズ"),
}
_TOTAL = re.compile("((grand |sub ?)?totals?|sum|[合総小]?計):?")
# A unit in brackets, or the rule under a Markdown table's header.
_UNIT = re.compile(r"\(.*\)|\[.*\]|:?-+:?")
# Marks the end of the text, which can't hold it, to show whether a quote is still open there.
_END = "\0"

# A row's number as a spreadsheet shows it, and its cells.
Record = tuple[int, list[str]]
Header = list[str | None]


def meaning(text: str, spellings: Spellings) -> str | None:
    word = fold(text)
    bare = word.removesuffix("カード").removesuffix("card").strip(" _-")
    for meant, others in spellings.items():
        if {word, bare} & {meant, *others}:
            return meant
    return None


class Sheet:
    """`rows` are the cards' cells by column, and `notices` name whatever else held something."""

    def __init__(self, text: str) -> None:
        text = without_fences(text)
        # The separator is whichever one reveals the most of a header.
        heads = {separator: _find_header(text, separator) for separator in ",;\t，|"}
        separator = max(heads, key=lambda separator: _found(heads[separator][1]))
        at, self._header = heads[separator]
        _check_header(at, self._header)

        self.rows: list[tuple[int, dict[str, str]]] = []
        self.notices: list[Phrase] = []
        titles: list[str] = []
        cards: list[list[str]] = []
        records = list(islice(_records(text, separator), MAX_ROWS + 1))
        if len(records) > MAX_ROWS:
            raise CardFileError("too-many-lines", limit=MAX_ROWS)
        for number, record in _before_a_signature(records, at):
            if number == at:
                titles = record
            elif number < at:
                if any(meaning(cell, KINDS) for cell in record):
                    self.notices.append(Phrase("error.left-out.above", row=number))
            elif self._take(number, record):
                cards.append(record)
        for index, column in enumerate(zip_longest(*cards, fillvalue="")):
            cells = list(filter(None, column))
            if cells and not self._header[index] and not meaning(titles[index], _REMARKS):
                self._leave_column(index + 1, titles[index], cells)

    def _take(self, number: int, record: list[str]) -> bool:
        """Whether the row is meant as a card."""
        named = {column: cell for column, cell in zip(self._header, record, strict=False) if column}
        cells = dict.fromkeys(COLUMNS, "") | named
        if not meaning(cells["kind"], KINDS):
            filled = [fold(cell) for cell in record if cell]
            if _header(record) == self._header or self._is_units(cells, filled):
                return False
            if _TOTAL.fullmatch(filled[0]) and not (cells["kind"] and cells["name"]):
                return False
            if filled[0].startswith("#") or not any(cells.values()):
                self.notices.append(Phrase("error.left-out.row", row=number))
                return False
        if any(record[len(self._header) :]):
            raise CardFileError("row-too-long", row=number)
        self.rows.append((number, cells))
        return True

    def _is_units(self, cells: Mapping[str, str], filled: Sequence[str]) -> bool:
        if self.rows or re.search("[0-9]", "".join(filled)):
            return False
        return all(map(_UNIT.fullmatch, filled)) or not (cells["kind"] or cells["name"])

    def _leave_column(self, number: int, title: str, cells: Sequence[str]) -> None:
        facts = {"column": number, "title": checks.quoted(title)}
        if "count" not in self._header and _could_be_counts(cells):
            raise CardFileError("column-unknown", **facts)
        self.notices.append(Phrase("error.left-out.column", **facts))


def _before_a_signature(records: list[Record], header_row: int) -> list[Record]:
    """A mail's signature starts at `--`. With a card below it, that is only a dividing line."""
    kept = len(records)
    for index, (number, record) in reversed(list(enumerate(records))):
        if number <= header_row or any(meaning(cell, KINDS) for cell in record if cell):
            break
        kept = index if record == [SIGNATURE] else kept
    return records[:kept]


def _could_be_counts(cells: Sequence[str]) -> bool:
    """Whether they are small whole numbers, and more than a numbering of the rows."""
    matches = [re.fullmatch("([0-9]{1,3})([.,]0+)?", fold(cell)) for cell in cells]
    numbers = sorted(int(match[1]) for match in matches if match)
    numbering = len(numbers) > 2 and numbers == list(range(numbers[0], numbers[-1] + 1))
    return all(matches) and not numbering


def _header(record: Sequence[str]) -> Header:
    """Each cell's column, if it names one."""
    titles = record[:MAX_COLUMNS]
    header = [meaning(title, COLUMNS) for title in titles]
    lacking = COLUMNS.keys() - header
    loose = (_loose_meaning(title) for title in titles)
    named = [
        sure or (guess if guess in lacking else None)
        for sure, guess in zip(header, loose, strict=True)
    ]
    return named + [None] * len(record[MAX_COLUMNS:])


def _loose_meaning(title: str) -> str | None:
    """Also reads `Cost (coins)`, `Points (gives)`, `card_name`, `CardType` and `Qty.`"""
    words = re.sub(r"^card[ _-]?(?=[a-z]{3})", "", fold(title))
    parts = [part.strip(" .:*_") for part in re.split(r"[()\[\]]", words)]
    tries = [(parts[0], COLUMNS), *((part, COLUMNS) for part in parts[1:2])]
    meanings = (meaning(*attempt) for attempt in [*tries, (parts[0], _LOOSE_COLUMNS)])
    return next(filter(None, meanings), None)


def _found(header: Header) -> int:
    return len(set(header) - {None})


def _find_header(text: str, separator: str) -> tuple[int, Header]:
    """The likeliest header's row number and columns."""
    best: tuple[int, Header] = (0, [])
    with suppress(CardFileError):  # the wrong separator can make any text unreadable
        for number, record in islice(_records(text, separator), TITLE_ROWS):
            header = _header(record)
            if _found(header) > _found(best[1]):
                best = number, header
            if set(header) >= COLUMNS.keys() - {"count"}:
                break
    return best


def _check_header(number: int, header: Header) -> None:
    if _found(header) < 2:
        raise CardFileError("no-header", columns=", ".join(COLUMNS))
    for column in COLUMNS:
        if header.count(column) > 1:
            raise CardFileError("column-twice", row=number, column=column)
        if column not in header and column != "count":
            raise CardFileError("column-missing", row=number, column=column)


def _records(text: str, separator: str) -> Iterator[Record]:
    """The records that aren't blank."""
    number = 0
    reader = csv.reader(io.StringIO(f"{text}\n{_END}"), delimiter=separator, skipinitialspace=True)
    try:
        for number, record in enumerate(reader, 1):
            if not record or record == [_END]:
                continue
            if any(_swallows_rows(cell, separator) for cell in record if cell):
                raise CardFileError("broken-row", row=number)
            if any(cells := [cell and tidy(cell) for cell in record]):
                yield number, cells
    except csv.Error as error:
        raise CardFileError("broken-row", row=number + 1) from error


def _swallows_rows(cell: str, separator: str) -> bool:
    """Whether a cell's quote is never closed, or only by a quote in some later card's row."""
    later = (line.split(separator) for line in cell.split("\n")[1:])
    return cell.endswith(_END) or any(
        len(parts) > 1 and any(meaning(part, KINDS) for part in parts) for parts in later
    )
