"""How a result reads as text and shows itself in a notebook: both from the same few tables."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from html import escape
from typing import Protocol
from unicodedata import combining, east_asian_width

from hanbun.core import checks
from hanbun.wording import LANGUAGES, Words

TEXT_BAR = 20
# Mid tones, and text in the page's own colour, hold on light and dark paper.
ACCENT, RULE = "#d1603d", "#8885"
_CELL = f"padding:2px 6px;border:0;border-bottom:1px solid {RULE};background:none"


def columns_of(text: str) -> int:
    """The width of text in a terminal."""
    return sum(0 if combining(char) else 1 + (east_asian_width(char) in "WF") for char in text)


@dataclass(frozen=True)
class Grid:
    """Rows under their headings. `bars`, if given, are drawn beside them, in proportion."""

    head: Sequence[str]
    rows: Sequence[Sequence[str]]
    bars: Sequence[float] = ()

    def _lengths(self, longest: int) -> list[int]:
        most = max(self.bars, default=0) or 1
        return [round(longest * bar / most) for bar in self.bars] or [0] * len(self.rows)

    def text(self) -> str:
        widths = [max(map(columns_of, cells)) for cells in zip(self.head, *self.rows, strict=True)]

        def line(cells: Sequence[str], bar: int) -> str:
            gaps = [" " * (w - columns_of(cell)) for cell, w in zip(cells, widths, strict=True)]
            figures = map(str.__add__, gaps[1:], cells[1:])
            return "  ".join([cells[0] + gaps[0], *figures, "█" * bar]).rstrip()

        return "\n".join([line(self.head, 0), *map(line, self.rows, self._lengths(TEXT_BAR))])

    def html(self) -> str:
        def cell(name: str, column: int, content: str) -> str:
            # A heading may wrap, but only between words.
            wrap = "word-break:keep-all" if name == "th" else "white-space:nowrap"
            style = f"{_CELL};text-align:{f'right;{wrap}' if column else 'left'}"
            return f'<{name} style="{style}">{content}</{name}>'

        def line(name: str, cells: Sequence[str], length: int) -> str:
            drawn = [cell(name, column, escape(text)) for column, text in enumerate(cells)]
            if self.bars:
                bar = f'<div style="width:{length}%;height:.7em;background:{ACCENT}"></div>'
                drawn.append(f'<td style="{_CELL};width:9em;vertical-align:middle">{bar}</td>')
            return f'<tr style="background:none">{"".join(drawn)}</tr>'

        body = (line("td", *row) for row in zip(self.rows, self._lengths(100), strict=True))
        style = "width:auto;margin:4px 0;border-collapse:collapse;table-layout:auto;color:inherit"
        return (
            f'<div style="overflow-x:auto" tabindex="0"><table style="{style};font-size:13px">'
            f"<thead>{line('th', self.head, 0)}</thead><tbody>{''.join(body)}</tbody></table></div>"
        )


# A sentence, or a table.
Part = str | Grid


class _Printer(Protocol):
    def text(self, text: str) -> None: ...


class Presentable:
    """A result that prints as tables, and shows itself in a notebook."""

    def _parts(self, words: Words) -> Sequence[Part]:
        raise NotImplementedError

    def in_language(self, language: str) -> Presentable:
        """The same result in another language.

        Args:
            language: `"en"` or `"ja"`.

        Returns:
            Something to print, or to show in a notebook.

        Raises:
            SetupError: If there is no such language.
        """
        return _Worded(self._parts(words_in(language)))

    def _text(self) -> str:
        parts = self._parts(Words())
        return "\n\n".join(part if isinstance(part, str) else part.text() for part in parts)

    def __str__(self) -> str:
        return self._text()

    def _repr_html_(self) -> str:
        parts = (
            f'<p style="margin:4px 0">{escape(part)}</p>' if isinstance(part, str) else part.html()
            for part in self._parts(Words())
        )
        # Without those classes, Jupyter would read a name between dollar signs as maths.
        return f'<div class="tex2jax_ignore mathjax_ignore">{"".join(parts)}</div>'

    # IPython needs both: it asks a dict or tuple only for the first, and prefers a dataclass's
    # own `__repr__` to that.
    def _repr_pretty_(self, printer: _Printer, cycle: bool) -> None:
        printer.text(self._text())

    def _repr_mimebundle_(self, **_: object) -> dict[str, str]:
        return {"text/plain": self._text(), "text/html": self._repr_html_()}


class _Worded(Presentable):
    def __init__(self, parts: Sequence[Part]) -> None:
        self._worded = parts

    def _parts(self, words: Words) -> Sequence[Part]:
        return self._worded

    __repr__ = Presentable.__str__


def words_in(language: str) -> Words:
    return Words(checks.one_of(language, LANGUAGES, "language"))
