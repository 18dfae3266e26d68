"""What a game's side of the companion is given, and what it gives back."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, Generic, Protocol, TypeVar

from hanbun.core.notation import Fields
from hanbun.core.position import AnyView, ViewT
from hanbun.core.spec import Companion
from hanbun.widgets.parts import faces, files
from hanbun.widgets.parts.controls import choice
from hanbun.widgets.parts.keypad import keypad
from hanbun.widgets.parts.story import story
from hanbun.widgets.parts.trays import Face, Tray, trays
from hanbun.widgets.runtime.html import Child, Html, button, tag
from hanbun.wording import Phrase, Seat, Words

T = TypeVar("T")
CompanionT = TypeVar("CompanionT", bound=Companion)


class Enter(Protocol):
    def __call__(self, entry: str, begun: int = 0) -> object:
        """`begun` counts the taps before this one that typed the same number."""


@dataclass(frozen=True)
class BoardContext:
    words: Words
    enter: Enter
    # The last turn that was settled, and what has happened since.
    story: Sequence[Phrase]
    hidden: bool
    counts_only: bool
    rematches: int = 0

    def key(
        self,
        entry: str,
        *label: Child,
        style: str = "key",
        on: bool = True,
        begun: int = 0,
        aria_label: str | None = None,
    ) -> Html:
        action = partial(self.enter, entry, begun) if on else None
        return button(entry, action, *label, style=style, aria_label=aria_label)

    def keypad(
        self,
        values: Iterable[T],
        prefix: str = "",
        on: bool = True,
        note: Callable[[T], tuple[Child, str]] | None = None,
    ) -> Html:
        """Each key enters its own name: the prefix, and then its value."""
        press = (lambda value: self.enter(f"{prefix}{value}", 0)) if on else None
        return keypad(values, press, prefix, note)

    def seat(self, view: AnyView, seat: int, role: str, *details: Child) -> Html:
        return tag(
            "div.place" + (".to-move" if view.to_move == seat else ""),
            faces.face(self.words, seat, seat in view.winners and not self.hidden, self.rematches),
            tag("b", self.words.say(Seat(seat))),
            tag("span.role", role) if role else None,
            *details,
            data_key=f"seat-{seat}",
        )

    def news(self, view: AnyView, told: Sequence[Phrase], lead: Sequence[Phrase] = ()) -> Child:
        """What happened. `lead` is the part of it that the table has to act on."""
        headline = tag("div.headline", story(view.game_name, self.words, lead)) if lead else None
        return headline, story(view.game_name, self.words, (p for p in told if p not in lead))

    def next_step(self, view: AnyView, step: Phrase, *notes: Phrase) -> Child:
        """For a phone in the middle: what someone is to do now."""
        lead = tag("div.next-step", story(view.game_name, self.words, [step]))
        return lead, story(view.game_name, self.words, notes)

    def result(self, view: AnyView) -> Html:
        winners, points = tuple(map(Seat, view.winners)), view.scores[view.winners[0]]
        key = "companion.winner" if len(winners) == 1 else "companion.tie"
        return tag("p.result", self.words(key, winners=winners, points=points), role="status")


@dataclass(frozen=True)
class Board:
    """From the top of the screen down. Only `advice` may scroll, so the keys never move."""

    table: Child
    advice: Child
    # A finished game asks for nothing.
    prompt: str = ""
    keys: Child = None
    # Whose turn the keys enter. A tap that was made for one turn never counts for another.
    keys_for: str = ""


@dataclass(frozen=True)
class Form:
    """The "set the position" form's inputs, over the fields of a record's position line."""

    words: Words
    fields: Fields
    change: Callable[[Fields], object]
    tray: str
    open_tray: Callable[[str], object]

    def set(self, name: str, words: Sequence[object]) -> object:
        return self.change({**self.fields, name: tuple(map(str, words))})

    def number(self, name: str, label: str) -> Html:
        value = " ".join(self.fields[name])
        field = files.text_input(
            name, value, lambda text: self.set(name, [text]), inputmode="numeric"
        )
        return files.labelled(label, field)

    def choice(self, name: str, label: str, options: dict[str, str]) -> Html:
        return choice(
            name, label, options, " ".join(self.fields[name]), lambda v: self.set(name, [v])
        )

    def cards(self, name: str, label: str, keys: Sequence[str], face: Face) -> Html:
        tray = Tray(name, label, self.fields[name], partial(self.set, name))
        return trays(self.words, [tray], self.tray, self.open_tray, keys, face)


@dataclass(frozen=True)
class CompanionUI(Generic[CompanionT, ViewT]):
    board: Callable[[CompanionT, BoardContext], Board]
    position_form: Callable[[ViewT, Form], Child]
    # A line for the log, on the turn that the view has just settled.
    logged: Callable[[ViewT], Phrase]
    # What "I missed some turns" does: a shorter form, or else the companion's entry `missed`.
    catch_up_form: Callable[[ViewT, Form], Child] | None = None


AnyCompanionUI = CompanionUI[Any, Any]
