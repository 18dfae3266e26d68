"""Choosing the players, the seat and the switches."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from hanbun import hanbunko, kemono, records
from hanbun.core.counting import replaced
from hanbun.core.spec import Course
from hanbun.kemono.card_set import UNENTERED, CardSet
from hanbun.widgets.panels.companion.followed_games import read_header
from hanbun.widgets.parts import files
from hanbun.widgets.parts.controls import choice, fold_out, numbers
from hanbun.widgets.parts.names import check_names, name_input
from hanbun.widgets.parts.switches import Settings, rules_of, settings_of, switch_rows
from hanbun.widgets.runtime.html import Child, tag
from hanbun.wording import Phrase, Words

# What an unnamed player is called, clockwise from the reader, by the number of players.
PLACES = {
    2: ("rival",),
    3: ("left", "right"),
    4: ("left", "across", "right"),
    5: ("left", "far-left", "far-right", "right"),
}


@dataclass(frozen=True)
class Setup:
    players: int
    seat: int
    # Clockwise from the reader, so that they stay with their people when the seat changes.
    names: tuple[str, ...]
    settings: Settings

    @classmethod
    def of(cls, course: Course, header: str) -> "Setup":
        record = read_header(header)
        view, names = record.positions[0], record.names
        around = names[view.seat :] + names[: view.seat]
        return cls(view.players, view.seat, around, settings_of(course, view.table.rules))

    def checked(self) -> "Setup":
        places = [Phrase("name.you"), *(Phrase(f"place.{place}") for place in PLACES[self.players])]
        called = [name.strip() or place for name, place in zip(self.names, places, strict=True)]
        check_names(self.names, places, [places[0], *called[1:]])
        return self

    def header(self, course: Course, cards: CardSet = UNENTERED) -> str:
        rules: dict[str, Any] = rules_of(course, self.settings)
        view: hanbunko.View | kemono.View
        if course.name == "kemono":
            view = kemono.View.new(self.players, self.seat, cards, kemono.Rules(**rules))
        else:
            view = hanbunko.View.new(self.players, self.seat, hanbunko.Rules(**rules))
        names = [self.names[(seat - self.seat) % self.players] for seat in range(self.players)]
        return records.dumps(view, names)


def table_words(words: Words, header: str) -> Words:
    record = read_header(header)
    view = record.positions[0]

    def name(seat: int) -> str | Phrase:
        step = (seat - view.seat) % view.players
        if not step:
            return Phrase("name.you")
        return record.names[seat] or Phrase(f"place.{PLACES[view.players][step - 1]}")

    return Words(words.language, tuple(map(name, range(view.players))))


def setup_fields(
    course: Course, words: Words, setup: Setup, change: Callable[[Setup], Any]
) -> Child:
    def seat_players(players: int) -> Any:
        names = (*setup.names, *[""] * players)[:players]
        return change(Setup(players, min(setup.seat, players - 1), names, setup.settings))

    def name_field(step: int, place: str) -> Child:
        def rename(text: str) -> Any:
            return change(replace(setup, names=replaced(setup.names, step, text)))

        return files.labelled(
            words(f"place.{place}"), name_input(f"name:{step}", setup.names[step], rename)
        )

    seats = {seat: words(f"table.ordinal.{seat}") for seat in range(setup.players)}
    names = (name_field(step, place) for step, place in enumerate(PLACES[setup.players], 1))
    switches = switch_rows(
        course, words, setup.settings, lambda s: change(replace(setup, settings=s))
    )
    return (
        choice(
            "players", words("ui.players"), numbers(course.players), setup.players, seat_players
        ),
        choice(
            "seat",
            words(f"{course.name}.table.your-seat"),
            seats,
            setup.seat,
            lambda seat: change(replace(setup, seat=seat)),
        ),
        fold_out("names", words("table.names"), tag("div.pairs", names)),
        fold_out("switches", words("ui.switches"), switches),
    )
