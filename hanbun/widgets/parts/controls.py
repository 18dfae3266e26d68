"""Small pieces that many panels draw."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import groupby, zip_longest
from typing import Any, TypeVar

from hanbun.core import checks
from hanbun.core.spec import AnyView
from hanbun.errors import SetupError
from hanbun.widgets.runtime.assets import page_link
from hanbun.widgets.runtime.html import Child, Html, button, control, join, tag
from hanbun.wording import Phrase, Words

T = TypeVar("T")
Tap = tuple[str, Callable[[], Any]]

# Clockwise from the reader.
ANIMALS = ("you", "fox", "owl", "bear", "hare")
_RULEBOOKS = {"H": "hanbunko", "K": "kemono"}


@dataclass(frozen=True)
class Play:
    """How a table's cards answer taps: `pick` chooses cards by index, and `move` plays."""

    picked: tuple[int, ...]
    pick: Callable[[tuple[int, ...]], Any]
    move: Callable[[str], Any]

    def button(self, move: str, label: str, style: str = "button") -> Html:
        return button(move, partial(self.move, move), label, style=style)


def seated(words: Words, view: AnyView, given: Sequence[str] = ()) -> Words:
    """Wording that calls an unnamed seat "you" if it is the view's, and otherwise by its animal."""
    animals = (ANIMALS[(seat - view.seat) % view.players] for seat in range(view.players))
    names = zip_longest(given, (Phrase(f"name.{animal}") for animal in animals))
    return Words(words.language, tuple(name or default for name, default in names))


def rivals(view: AnyView) -> list[int]:
    return [(view.seat + step) % view.players for step in range(1, view.players)]


def card(
    style: str, face: object, *details: Child, label: str = "", tap: Tap | None = None
) -> Html:
    """A card, or a button that looks like one. Its face identifies it as it moves."""
    content = (tag("b", str(face)) if face != "" else None, *((" ", part) for part in details))
    attributes = {"data_face": str(face), "aria_label": label or str(face)}
    if tap and details:  # voice control goes by what a button shows
        attributes["aria_label"] = f"{join(content).plain}: {label}"
    if tap:
        return button(*tap, *content, style=f"card.{style}", **attributes)
    return tag(f"span.card.{style}", *content, role="img", **attributes)


def zone(name: str, label: Child, *cards: Child, style: str = "") -> Html:
    """A labelled place where cards lie."""
    return tag(
        f"div.zone.{style}",
        tag("div.label", label),
        tag("div.cards", *cards, data_zone=name),
        data_key=name,
    )


def seat_chip(view: AnyView, seat: int, words: Words, role: str, *details: Child) -> Html:
    name = words.name(seat)
    animal = next((animal for animal in ANIMALS if name == Phrase(f"name.{animal}")), "you")
    crown = "crowned" if seat in view.winners else ""
    return tag(
        "div.seat" + (".to-move" if view.to_move == seat else ""),
        tag(f"span.avatar.{animal}"),
        tag(
            "span.who", tag("b", words.say(name)), tag(f"span.role.{crown}", role) if role else None
        ),
        *details,
        data_key=f"seat-{seat}",
    )


def rule_link(rule: str | None) -> Html | None:
    if rule is None:
        return None
    return tag("a.rule", rule, href=page_link(_RULEBOOKS[rule[0]], rule))


def story(words: Words, phrases: Iterable[Phrase]) -> Html:
    """One line for each run of sentences under the same rule."""
    lines = (
        tag("li", words("sentence-gap").join(map(words.say, run)), " ", rule_link(rule))
        for rule, run in groupby(phrases, key=lambda phrase: phrase.rule)
    )
    return tag("ul.story", lines)


def live(*children: Child) -> Html:
    """The part of a panel that a screen reader reads out when it changes."""
    return tag("div.live", *children, aria_live="polite", data_key="live", tabindex=-1)


def row(*children: Child, key: str | None = None) -> Html:
    return tag("div.row", *children, data_key=key)


def choice(
    name: str, label: str, options: Mapping[T, str], chosen: object, choose: Callable[[T], Any]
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
    name: str, label: str, options: Mapping[str, str], chosen: str, choose: Callable[[str], Any]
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


def slider(name: str, label: str, span: range, value: int, slide: Callable[[int], Any]) -> Html:
    def read(text: str) -> Any:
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


def progress(label: str, done: int, total: int) -> Html:
    bar = tag("progress.progress", value=done, max=total, aria_label=label)
    return tag("div", tag("p.kicker", label), bar, data_key="progress")


def fold_out(name: str, summary: str, *children: Child) -> Html:
    return tag("details.more", tag("summary", summary), *children, data_key=name)


def table(head: Sequence[Child], rows: Iterable[Sequence[Child]], style: str = "") -> Html:
    """A table whose first column names its rows."""
    body = (
        tag("tr", tag("th", first, scope="row"), (tag("td", cell) for cell in rest))
        for first, *rest in rows
    )
    heading = tag("tr", (tag("th", cell, scope="col") for cell in head))
    return tag(f"table.table.{style}", tag("thead", heading), tag("tbody", body))
