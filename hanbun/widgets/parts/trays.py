"""Entering cards: a keypad adds to the open tray, and a tap on a card takes it back."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Generic, TypeVar

from hanbun.widgets.runtime.html import Child, Html, button, tag
from hanbun.wording import Words

T = TypeVar("T")
Face = Callable[..., Html]


@dataclass(frozen=True)
class Tray(Generic[T]):
    name: str
    label: str
    cards: Sequence[T]
    change: Callable[[tuple[T, ...]], object]
    extra: Child = None


def trays(
    words: Words,
    every: Sequence[Tray[T]],
    opened: str,
    open_: Callable[[str], object],
    keys: Iterable[T],
    face: Face,
    hint: bool = True,
) -> Html:
    return tag(
        "div.trays",
        (_tray(words, tray, keys if tray.name == opened else None, open_, face) for tray in every),
        tag("p.small", words("ui.remove-hint")) if hint else None,
        data_key=f"trays-{every[0].name}",
    )


def _tray(
    words: Words,
    tray: Tray[T],
    keys: Iterable[T] | None,
    open_: Callable[[str], object],
    face: Face,
) -> Html:
    held = tuple(tray.cards)
    cards = (
        face(
            card,
            label=words("ui.remove", card=card),
            tap=(f"{tray.name}:remove:{i}", partial(tray.change, held[:i] + held[i + 1 :])),
        )
        for i, card in enumerate(held)
    )
    toggle = button(
        f"{tray.name}:open",
        partial(open_, "" if keys else tray.name),
        "−" if keys else "+",
        style="card.slot",
        aria_label=words("ui.add-to", tray=tray.label),
        aria_expanded=bool(keys),
    )
    pad = (
        button(f"{tray.name}:add:{key}", partial(tray.change, (*held, key)), str(key), style="key")
        for key in keys or ()
    )
    return tag(
        "div.tray",
        tag("div.label", tray.label, aria_hidden=True),
        tag("div.cards", cards, toggle, data_zone=tray.name),
        tag("div.keypad", pad, data_key="keypad") if keys else None,
        tray.extra,
        role="group",
        aria_label=tray.label,
        data_key=tray.name,
    )
