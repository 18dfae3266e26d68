"""The advice on a whole family of positions, a cell each. It fills in while taps are answered."""

from abc import abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache, partial
from itertools import product
from typing import Generic

from hanbun.core.advice import AnyAdvice, Loss
from hanbun.core.counting import replaced
from hanbun.core.position import ViewT
from hanbun.core.spec import AnyAdviser, AnySpec
from hanbun.core.work import Work
from hanbun.errors import HanbunError
from hanbun.widgets.parts import own_cards, switches
from hanbun.widgets.parts.controls import choice, live
from hanbun.widgets.parts.seating import players_choice
from hanbun.widgets.parts.thumb import thumb_note
from hanbun.widgets.runtime.html import Child, Html, button, join, tag
from hanbun.widgets.runtime.panel import Panel
from hanbun.widgets.runtime.slices import SlicedWork
from hanbun.wording import Phrase

# As many full-sized targets as fit across a phone. More columns make another table.
ACROSS = 5

# A row and a column.
Place = tuple[int, int]


@dataclass(frozen=True)
class Exploring:
    # For each of the grid's options, the index of its setting.
    settings: tuple[int, ...]
    players: int = 3
    row: int | None = None
    column: int = 0


@dataclass(frozen=True)
class Mark:
    """What a cell shows. `style` only colours what `sign` says."""

    sign: str
    note: str
    style: str
    meaning: Phrase
    # What the rules of thumb give away. The panel adds it to the cells that it works out itself.
    thumb_loss: Loss | None = None


@dataclass(frozen=True)
class Layout(Generic[ViewT]):
    rows: Sequence[Child]
    columns: Sequence[Child]
    # Raises a `HanbunError` for a position that can't come about.
    view: Callable[[int, int], ViewT]
    # A cell's position in words.
    describe: Callable[[int, int], str]
    # Cells that are known beforehand, whose advice is worked out only when they are tapped.
    marks: Mapping[Place, Mark] = field(default_factory=dict)


class _Cells(Generic[ViewT]):
    """One layout's advice so far. A position that can't come about has the reason instead."""

    def __init__(self, adviser: AnyAdviser, layout: Layout[ViewT]) -> None:
        self.layout, self._adviser = layout, adviser
        self.places = list(product(range(len(layout.rows)), range(len(layout.columns))))
        self.found: dict[Place, tuple[ViewT, AnyAdvice] | Phrase] = {}
        self._wanted: Place | None = None
        self._work = SlicedWork(self._advising)

    def next_place(self, wanted: Place | None) -> Place | None:
        """The `wanted` cell goes first."""
        blank = (place for place in self.places if place not in self.layout.marks)
        return next((p for p in (wanted, *blank) if p and p not in self.found), None)

    def advance(self, wanted: Place | None) -> None:
        self._wanted = wanted
        self._work.advance()

    def _advising(self) -> Work[None]:
        while place := self.next_place(self._wanted):
            try:
                view = self.layout.view(*place)
                self.found[place] = view, (yield from self._adviser.advising(view))
            except HanbunError as error:
                self.found[place] = error.phrase
            yield


class GridPanel(Panel[Exploring], Generic[ViewT]):
    def __init__(self, spec: AnySpec, language: str) -> None:
        super().__init__(f"{spec.name}-grid", language, own_cards.watched(spec))
        assert spec.adviser
        self.spec, self.adviser = spec, spec.adviser
        self.rules = switches.site_rules(spec)
        self._cells_for = lru_cache(maxsize=8)(self._new_cells)

    @abstractmethod
    def options(self) -> Mapping[str, Sequence[str]]:
        """What can be set besides the players: a name, and the label of each setting."""

    @abstractmethod
    def layout(self, players: int, settings: tuple[int, ...], cards: object) -> Layout[ViewT]: ...

    @abstractmethod
    def mark(self, view: ViewT, advice: AnyAdvice) -> Mark: ...

    def say(self, key: str, **facts: object) -> str:
        return self.words(f"{self.spec.name}.grid.{key}", **facts)

    def start(self) -> Exploring:
        return Exploring((0,) * len(self.options()))

    def _new_cells(self, players: int, settings: tuple[int, ...], cards: str) -> _Cells[ViewT]:
        layout = self.layout(players, settings, own_cards.parsed(self.spec, cards))
        return _Cells(self.adviser, layout)

    def _cells(self, state: Exploring) -> _Cells[ViewT]:
        return self._cells_for(state.players, state.settings, self._cards())

    def _cards(self) -> str:
        return own_cards.text(self.spec, self.stored)

    def _chosen(self, state: Exploring) -> Place | None:
        place = None if state.row is None else (state.row, state.column)
        return place if place in self._cells(state).places else None

    def pending(self, state: Exploring) -> int | None:
        return 0 if self._cells(state).next_place(self._chosen(state)) else None

    def advance(self, state: Exploring) -> Exploring:
        self._cells(state).advance(self._chosen(state))
        return state

    def draw(self, state: Exploring) -> Html:
        words, options = self.words, self.options()
        chosen = zip(state.settings, options.values(), strict=True)
        if state.players not in self.spec.players or any(n not in range(len(o)) for n, o in chosen):
            raise LookupError("no taps lead here")

        def setting(number: int, name: str) -> Html:
            def change(index: int) -> Exploring:
                return replace(state, settings=replaced(state.settings, number, index))

            labels = dict(enumerate(options[name]))
            return choice(name, self.say(name), labels, state.settings[number], change)

        cells = self._cells(state)
        keys = self.say("key"), words("grid.wrong-key"), words("grid.tap")
        columns = range(len(cells.layout.columns))
        tables = (self._table(state, columns[n : n + ACROSS]) for n in columns[::ACROSS])
        return join(
            tag(
                "div.grid-options",
                (setting(*numbered) for numbered in enumerate(options)),
                players_choice(
                    self.spec, words, state.players, lambda n: replace(state, players=n)
                ),
            ),
            tag("p.small", words("sentence-gap").join(keys)),
            tag(
                "div.grid",
                tag("div.grid-tables", tables),
                tag("div.grid-reason", live(self._reason(state))),
                data_key="grid",
            ),
            tag("p.small", self.say("assumes")),
            own_cards.stand_in_notice(self.spec, words, own_cards.parsed(self.spec, self._cards())),
        )

    def _table(self, state: Exploring, columns: range) -> Html:
        cells = self._cells(state)
        heads = (tag("th", cells.layout.columns[column], scope="col") for column in columns)
        rows = (
            tag(
                "tr",
                tag("th", head, scope="row"),
                (tag("td", self._cell(state, cells, (row, column))) for column in columns),
            )
            for row, head in enumerate(cells.layout.rows)
        )
        return tag(
            "table.cells",
            tag("caption", self.say("columns")),
            tag("thead", tag("tr", tag("th", self.say("rows"), scope="col"), heads)),
            tag("tbody", rows),
        )

    def _cell(self, state: Exploring, cells: _Cells[ViewT], place: Place) -> Html:
        """A screen reader gets the headers from the table, and the move from the label."""
        found, (row, column) = cells.found.get(place), place
        if isinstance(found, tuple):
            mark = replace(self.mark(*found), thumb_loss=self._thumb_loss(*found))
        elif found:
            mark = Mark("×", "", "blank", Phrase("grid.impossible"))
        else:
            mark = cells.layout.marks.get(place, Mark("…", "", "blank", Phrase("advice.coming")))
        meaning, cost = self.words.say(mark.meaning), ""
        if (loss := mark.thumb_loss) and loss.is_mistake:
            meaning += f". {self.words('grid.wrong', loss=loss.phrase)}"
            cost = f"!{self._figure(loss)}"
        # Voice control finds a button by the words on it, so the label starts with them.
        label = f"{mark.sign} {mark.note} {cost}".rstrip() + f": {meaning}"
        return button(
            f"cell:{row}:{column}",
            partial(replace, state, row=row, column=column),
            tag("b", mark.sign),
            (" ", tag("span", mark.note)) if mark.note else None,
            (" ", tag("span.cost", cost)) if cost else None,
            style=f"key.square.{mark.style}",  # as a key, it keeps a tap made before it filled in
            aria_label=label,
            aria_pressed=place == (state.row, state.column),
        )

    def _thumb_loss(self, view: ViewT, advice: AnyAdvice) -> Loss:
        assert self.spec.training
        return advice.loss(self.spec.training.follow_thumb(view)[1])

    def _figure(self, loss: Loss) -> str:
        if loss.chance is None:
            return self.words.format_field(-loss.points, "")
        return "\N{MINUS SIGN}" + self.words.format_field(loss.chance, "%")

    def _reason(self, state: Exploring) -> Child:
        words, cells, place = self.words, self._cells(state), self._chosen(state)
        if not place:
            return None
        heading, found = tag("p", tag("b", cells.layout.describe(*place))), cells.found.get(place)
        if not isinstance(found, tuple):
            return heading, tag("p", words.say(found or Phrase("advice.coming")))
        view, advice = found
        note = thumb_note(words, view, advice, quoted=False)
        return heading, tag("p", words.say(advice.sentences)), note
