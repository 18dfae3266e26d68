"""Builds HTML in which all text is escaped, and remembers what each control does."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from html import escape, unescape

# Takes the value that a control reported, and returns the panel's next state.
Action = Callable[[str], object]

_VOID = {"input", "meta", "link", "base", "img"}


@dataclass(frozen=True)
class Html:
    text: str = ""
    taps: Mapping[str, Action] = field(default_factory=dict)
    figures: tuple[Mapping[str, object], ...] = ()

    @property
    def plain(self) -> str:
        """The text without its tags."""
        return " ".join(unescape(re.sub("<[^>]*>", " ", self.text)).split())


Child = Html | str | int | None | Iterable["Child"]


def _flatten(children: Iterable[Child]) -> Iterator[Html]:
    for child in children:
        if isinstance(child, Html):
            yield child
        elif isinstance(child, str | int):
            yield Html(escape(str(child)))
        elif child is not None:
            yield from _flatten(child)


def join(*children: Child) -> Html:
    parts = list(_flatten(children))
    return Html(
        "".join(part.text for part in parts),
        {name: action for part in parts for name, action in part.taps.items()},
        tuple(figure for part in parts for figure in part.figures),
    )


def tag(selector: str, /, *children: Child, **attributes: object) -> Html:
    """`tag("p.note.quiet", "text", aria_label="…")`. Classes get the prefix `hb-`."""
    name, *classes = selector.split(".")
    if classes:
        attributes["class"] = " ".join(f"hb-{name}" for name in classes if name)
    opening = name
    for key, value in attributes.items():
        if key.startswith("aria_") and isinstance(value, bool):
            value = str(value).lower()
        if value is not None and value is not False:
            text = "" if value is True else f'="{escape(str(value))}"'
            opening += f" {key.rstrip('_').replace('_', '-')}{text}"
    inner = join(*children)
    closing = "" if name in _VOID else f"</{name}>"
    return Html(f"<{opening}>{inner.text}{closing}", inner.taps, inner.figures)


def control(selector: str, name: str, action: Action, /, *children: Child, **attrs: object) -> Html:
    """An element that reports its value under `name`, which is the same in every language."""
    element = tag(selector, *children, data_tap=name, **attrs)
    return Html(element.text, {**element.taps, name: action}, element.figures)


def button(
    name: str,
    action: Callable[[], object] | None,
    /,
    *children: Child,
    style: str = "button",
    **attributes: object,
) -> Html:
    """A button, greyed out when it has no action."""
    selector = f"button.{style}"
    if action is None:
        return tag(selector, *children, type="button", data_tap=name, disabled=True, **attributes)
    return control(selector, name, lambda _: action(), *children, type="button", **attributes)
