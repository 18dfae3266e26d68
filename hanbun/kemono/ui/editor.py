"""Where owners enter the real card faces: by hand, from a file, or from a spreadsheet."""

from dataclasses import dataclass, replace
from functools import partial

from hanbun.core.counting import replaced
from hanbun.core.text import tidy
from hanbun.kemono import card_file
from hanbun.kemono.card_set import CardSet
from hanbun.kemono.spec import SPEC
from hanbun.kemono.ui.cards_in_use import cards_in_use
from hanbun.kemono.ui.felt import components
from hanbun.kemono.ui.imports import Import, preview
from hanbun.widgets.parts import files, own_cards
from hanbun.widgets.parts.controls import fold_out, live, row
from hanbun.widgets.runtime.html import Child, Html, button, join, tag
from hanbun.widgets.runtime.panel import Panel, Saving
from hanbun.widgets.runtime.site_settings import site_settings

Cells = tuple[str, ...]
_STORED = own_cards.stored_value(SPEC)
COLUMNS = tuple(card_file.COLUMNS)


@dataclass(frozen=True)
class Draft:
    # None while the rows are those of the set in use.
    rows: tuple[Cells, ...] | None = None
    paste: str = ""
    # The card file that the last save replaced: empty for the stand-in set.
    previous: str | None = None
    # A file or paste that is on show, and not yet kept.
    opened: Import | None = None
    # The stored card file that the edits began from, or that the last save wrote.
    base: str = ""


def _filled(cells: Cells) -> bool:
    return any(map(tidy, cells[1:]))


class EditorPanel(Panel[Draft]):
    opens_from_storage = True

    def __init__(self, language: str) -> None:
        super().__init__("kemono-cards", language, own_cards.watched(SPEC))

    def start(self) -> Draft:
        return Draft()

    @property
    def _own(self) -> str:
        return own_cards.readers_text(SPEC, self.stored)

    def _store(self, text: str) -> Saving[Draft]:
        saves = _STORED.replaced(self.stored, text or None)
        return Saving(Draft(previous=self._own, base=text), saves)

    def _edited(self, state: Draft, rows: tuple[Cells, ...]) -> Draft:
        if state.rows is None and state.base != self._own:
            state = replace(state, previous=None, base=self._own)
        return replace(state, rows=rows)

    def _keep(self, cards: CardSet) -> Saving[Draft]:
        return self._store(card_file.write(cards.every))

    def _save(self, rows: tuple[Cells, ...]) -> Saving[Draft]:
        numbered = (
            card_file.Row(number, dict(zip(COLUMNS, map(tidy, cells), strict=True)))
            for number, cells in enumerate(rows, 1)
            if _filled(cells)
        )
        return self._keep(CardSet.of(card_file.cards_in(numbered)))

    def draw(self, state: Draft) -> Html:
        def show(opened: Import | None) -> Draft:
            return replace(state, opened=opened)

        if state.opened:
            return preview(self.words, state.opened, show, self._keep)
        words, cards, own = self.words, cards_in_use(self.stored), self._own
        rows = tuple(card_file.rows_of(cards.every)) if state.rows is None else state.rows
        counts = {pile: len(getattr(cards, pile)) for pile in ("coins", "reds", "blues")}
        status = words(
            "editor.own" if own else "editor.house" if site_settings().cards else "editor.stand-in",
            **counts,
        )
        # A save is undone only while it stands, and not once another tab has saved over it.
        previous = state.previous if state.base == own else None
        # The mark lets Excel see that the file is UTF-8.
        exported = "\ufeff" + card_file.write_rows(map(tidy, row) for row in rows if _filled(row))
        return join(
            live(tag("p.answer", status)),
            (files.unreadable(words, text) for text in _STORED.unreadable(self.stored)),
            row(
                files.upload(words("editor.upload"), lambda data: show(Import.of_file(data))),
                files.download(words("editor.export"), "cards.csv", exported),
                button("revert", partial(self._store, previous), words("editor.revert"))
                if previous is not None
                else None,
                button("forget", partial(self._store, ""), words("editor.forget")) if own else None,
                key="files",
            ),
            fold_out(
                "paste",
                words("editor.paste"),
                files.paste_box(
                    words("editor.paste-hint"), state.paste, lambda t: replace(state, paste=t)
                ),
                row(
                    button(
                        "import", lambda: show(Import.of_paste(state.paste)), words("editor.import")
                    )
                ),
            ),
            fold_out("faces", words("editor.faces"), components(words, cards)) if own else None,
            (self._group(state, rows, kind) for kind in card_file.KINDS),
            files.unsaved_warning(words),
            tag("p.hint", words("editor.unsaved")) if state.rows is not None else None,
            tag("p.verdict.right.if-saved", words("editor.saved"))
            if own and previous is not None and state.rows is None
            else None,
            self._saving(state, rows),
        )

    def _saving(self, state: Draft, rows: tuple[Cells, ...]) -> Child:
        words, save = self.words, partial(self._save, rows)
        if state.rows is None or state.base == self._own:
            return row(
                button("save", save, words("editor.save"), style="button.primary"), key="save"
            )
        # These have names of their own, so that a tap on Save that is on its way can't count.
        return tag("p.verdict.wrong", words("editor.clash"), role="alert"), row(
            button("keep-mine", save, words("editor.keep-mine")),
            button("keep-theirs", Draft, words("editor.keep-theirs")),
            key="save",
        )

    def _group(self, state: Draft, rows: tuple[Cells, ...], kind: str) -> Html:
        words = self.words
        columns = card_file.columns_of(kind)
        titles = {name: words(f"editor.{kind}.{name}") for name in columns}

        def edit(index: int, column: int, text: str) -> Draft:
            return self._edited(state, replaced(rows, index, replaced(rows[index], column, text)))

        def line(index: int) -> Html:
            fields = (
                files.text_input(
                    f"{index}:{name}",
                    rows[index][COLUMNS.index(name)],
                    partial(edit, index, COLUMNS.index(name)),
                    aria_label=words("editor.cell", row=index + 1, column=title),
                    inputmode="text"
                    if name == "name" or (kind, name) == ("blue", "gives")
                    else "numeric",
                )
                for name, title in titles.items()
            )
            remove = button(
                f"{index}:remove",
                lambda: self._edited(state, rows[:index] + rows[index + 1 :]),
                "×",
                style="button.quiet",
                aria_label=words("editor.remove", row=index + 1),
                data_for=rows[index][1],
            )
            return tag("div.line", tag("small", index + 1), fields, remove, data_key=f"row-{index}")

        mine = [index for index, cells in enumerate(rows) if cells[0] == kind]
        at = mine[-1] + 1 if mine else len(rows)
        grown = (*rows[:at], (kind, "", "", "", ""), *rows[at:])
        head = tag(
            "div.line", tag("span"), (tag("small", t) for t in titles.values()), aria_hidden=True
        )
        add = button(
            f"add:{kind}",
            lambda: self._edited(state, grown),
            words("editor.add"),
            style="button.quiet",
        )
        title = tag("p.kicker", tag("b", words(f"editor.{kind}.title")))
        return tag(f"div.editor.{kind}-rows", title, head, map(line, mine), add, data_key=kind)
