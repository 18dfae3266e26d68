"""The keypad on which every card is entered: in the companion, in Ask and in the odds tools."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import TypeVar

from hanbun.widgets.runtime.html import Child, Html, button, tag

T = TypeVar("T")


def keypad(
    values: Iterable[T],
    press: Callable[[T], object] | None,
    prefix: str = "key:",
    note: Callable[[T], tuple[Child, str]] | None = None,
) -> Html:
    """A key for each value, all greyed out if there is no `press`.

    A key's name doesn't say where its card goes, so that taps made ahead of the page still count.
    `note` gives what stands after a key's value, and the key's label for a screen reader.
    """

    def key(value: T) -> Html:
        after, label = note(value) if note else (None, None)
        action = partial(press, value) if press else None
        face = tag("span", str(value)), after
        return button(f"{prefix}{value}", action, face, style="key", aria_label=label)

    return tag("div.keypad", map(key, values), data_key="keypad")
