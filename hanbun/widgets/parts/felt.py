"""Pieces of a drawn table: cards, the places where they lie, and seats."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from hanbun.core.position import AnyView
from hanbun.widgets.parts import faces, moments
from hanbun.widgets.runtime.html import Child, Html, button, join, tag
from hanbun.wording import Seat, Words

Tap = tuple[str, Callable[[], object]]


@dataclass(frozen=True)
class Play:
    """How a table's cards answer taps: `pick` chooses cards by index, and `move` plays."""

    picked: tuple[int, ...]
    pick: Callable[[tuple[int, ...]], object]
    move: Callable[[str], object]

    def button(self, move: str, label: str, style: str = "button") -> Html:
        return button(move, partial(self.move, move), label, style=style)


def rivals(view: AnyView) -> list[int]:
    return [(view.seat + step) % view.players for step in range(1, view.players)]


def tabletop(view: AnyView, words: Words, *rows: Child, style: str = "") -> Html:
    """The cloth and all that lies on it, which grows to fill whatever holds it."""
    cloth = tag(f"div.felt.{style}", moments.win(view, words), *rows)
    return tag("div.tabletop", cloth, data_key="felt")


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
    won = seat in view.winners
    badge = tag("span.role" + ".crowned" * won, role) if role else None
    return tag(
        "div.seat" + (".to-move" if view.to_move == seat else ""),
        faces.face(words, seat, crowned=won),
        tag("span.who", tag("b", words.say(Seat(seat))), badge),
        *details,
        data_key=f"seat-{seat}",
    )
