"""Rows, choices, sliders and the other plain pieces of a panel."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from typing import TypeVar

from hanbun.core import checks
from hanbun.errors import SetupError
from hanbun.widgets.runtime.html import Child, Html, button, control, tag
from hanbun.wording import Words

T = TypeVar("T")


def live(*children: Child) -> Html:
    """The part of a panel that a screen reader reads out when it changes."""
    return tag("div.live", *children, aria_live="polite", data_key="live", tabindex=-1)


def row(*children: Child, key: str | None = None) -> Html:
    return tag("div.row", *children, data_key=key)


def choice(
    name: str, label: str, options: Mapping[T, str], chosen: object, choose: Callable[[T], object]
) -> Html:
    """A row of buttons, of which one is pressed."""
    buttons = (
        button(f"{name}:{value}", partial(choose, value), text, style="option", aria_pressed=on)
        for value, text in options.items()
        for on in [value == chosen]
    )
    return tag(
        "div.field",
        tag("div.label", label, aria_hidden=True),
        tag("div.options", buttons, role="group", aria_label=label),
        data_key=name,
    )


def menu(
    name: str, label: str, options: Mapping[str, str], chosen: str, choose: Callable[[str], object]
) -> Html:
    """For more options than fit a row."""
    items = (
        tag("option", text, value=value, selected=value == chosen)
        for value, text in options.items()
    )
    select = control("select.text", name, lambda v: choose(checks.one_of(v, options, name)), items)
    return tag("label.menu", tag("span.label", label), select, data_key=name)


def numbers(values: Iterable[int]) -> dict[int, str]:
    return {value: str(value) for value in values}


def yes_no(words: Words) -> dict[bool, str]:
    return {False: words("no"), True: words("yes")}


def slider(name: str, label: str, span: range, value: int, slide: Callable[[int], object]) -> Html:
    def read(text: str) -> object:
        if text not in map(str, span):
            raise SetupError("slider", low=span[0], high=span[-1])
        return slide(int(text))

    limits = {"min": span[0], "max": span[-1], "step": span.step}
    return tag(
        "label.field",
        tag("span.label", label),
        control("input.slider", name, read, type="range", value=value, **limits),
        data_key=name,
    )


def stepper(
    name: str,
    words: Words,
    label: str,
    span: range,
    value: int,
    change: Callable[[int], object],
    text: str = "",
) -> Html:
    """A number between a minus and a plus. `text` is how it reads, if not as itself."""

    def step(key: str, sign: str, to: int) -> Html:
        action = partial(change, to) if to in span else None
        return button(f"{name}:{key}", action, sign, aria_label=words(f"ui.{key}", what=label))

    less, more = step("less", "\N{MINUS SIGN}", value - 1), step("more", "+", value + 1)
    shown = tag("span", text or value)
    return tag("div.stepper", less, shown, more, role="group", aria_label=label, data_key=name)


def progress(label: str, done: int, total: int) -> Html:
    bar = tag("progress.progress", value=done, max=total, aria_label=label)
    return tag("div", tag("p.kicker", label), bar, data_key="progress")


def fold_out(name: str, summary: str, *children: Child) -> Html:
    return tag("details.more", tag("summary", summary), *children, data_key=name)


def data_table(head: Sequence[Child], rows: Iterable[Sequence[Child]], style: str = "") -> Html:
    """A table whose first column names its rows."""
    body = (
        tag("tr", tag("th", first, scope="row"), (tag("td", cell) for cell in rest))
        for first, *rest in rows
    )
    heading = tag("tr", (tag("th", cell, scope="col") for cell in head))
    return tag(f"table.table.{style}", tag("thead", heading), tag("tbody", body))
