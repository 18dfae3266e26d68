"""Entering cards: the keypad adds to the open tray, and a tap on a card takes it back."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, Generic, TypeVar

from hanbun.widgets.parts.keypad import keypad
from hanbun.widgets.runtime.html import Child, Html, button, tag
from hanbun.wording import Words

T = TypeVar("T")
# Draws a card, from what its key says.
Face = Callable[[Any], Html]


@dataclass(frozen=True)
class Tray(Generic[T]):
    name: str
    label: str
    cards: Sequence[T]
    change: Callable[[tuple[T, ...]], object]
    extra: Child = None

    def add(self, card: T) -> object:
        return self.change((*self.cards, card))


def trays(
    words: Words,
    every: Sequence[Tray[T]],
    opened: str,
    open_: Callable[[str], object],
    keys: Iterable[T],
    face: Face,
) -> Html:
    """Trays that share a keypad, which is on show while one of them is open."""
    return tag(
        "div.trays",
        (tray_row(words, tray, opened, open_, face) for tray in every),
        (keypad(keys, tray.add) for tray in every if tray.name == opened),
        data_key=f"trays-{every[0].name}",
    )


def tray_row(
    words: Words, tray: Tray[T], opened: str, open_: Callable[[str], object], face: Face
) -> Html:
    held, is_open = tuple(tray.cards), tray.name == opened
    cards = (
        button(
            f"{tray.name}:remove:{index}",
            partial(tray.change, held[:index] + held[index + 1 :]),
            tag("span.cross", "\N{MULTIPLICATION SIGN}"),
            face(card),
            style="entered",
            aria_label=words("ui.remove", card=card),
        )
        for index, card in enumerate(held)
    )
    label = button(
        f"{tray.name}:open",
        partial(open_, tray.name),
        tray.label,
        style="tray-label",
        aria_pressed=is_open,
    )
    return tag(
        "div.tray" + ".open" * is_open,
        label,
        tag("div.cards", cards),
        tray.extra,
        role="group",
        aria_label=tray.label,
        data_key=tray.name,
    )
