"""Footnotes, numbered through a page. Each is shown where its author wrote it."""

from collections.abc import Sequence

from bs4 import BeautifulSoup, Tag
from nbformat import NotebookNode

from hanbun.site.render import prose
from hanbun.wording import Words


class Footnotes:
    def __init__(self, cells: Sequence[NotebookNode], words: Words) -> None:
        self._words, self._cells = words, [cell.id for cell in cells]
        # Each is known by its cell and its label, since every cell may have its own `[^1]`.
        self._notes = [
            (cell.id, note["data-note"])
            for cell in cells
            if "[^" in cell.source
            for note in prose.of_cell(cell).select("[data-note]")
        ]
        self._numbers: dict[tuple[str, object], int] = {}
        self._marked: set[int] = set()

    def link(self, tree: BeautifulSoup, cell_id: str) -> None:
        """A mark with no note stays as it was written."""
        later = self._cells[self._cells.index(cell_id) :] if self._notes else []
        for mark in tree.select("[data-mark]"):
            notes = [note for note in self._notes if note[1] == mark["data-mark"]]
            if notes:
                nearest = next((note for note in notes if note[0] in later), notes[-1])
                mark.replace_with(self._mark(tree, self._number(nearest)))
        for note in tree.select("[data-note]"):
            number = self._number((cell_id, note.attrs.pop("data-note")))
            note["id"] = f"note-{number}"
            label = note.find("b")
            assert label
            label.string = str(number)
            if number in self._marked:
                label.name, label["href"] = "a", f"#note-{number}-mark"
                label["aria-label"] = self._words("site.back-from-note", number=number)

    def _number(self, note: tuple[str, object]) -> int:
        return self._numbers.setdefault(note, len(self._numbers) + 1)

    def _mark(self, tree: BeautifulSoup, number: int) -> Tag:
        link = tree.new_tag("a", href=f"#note-{number}", string=str(number))
        link["aria-label"] = self._words("site.note", number=number)
        if number not in self._marked:
            link["id"] = f"note-{number}-mark"
        self._marked.add(number)
        raised = tree.new_tag("sup", attrs={"class": "hb-note-mark"})
        raised.append(link)
        return raised
