"""Choosing the players, the seat and the switches."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from hanbun import records
from hanbun.core.counting import replaced
from hanbun.core.spec import AnySpec
from hanbun.widgets.panels.companion.saved_game import read_seat
from hanbun.widgets.parts import files
from hanbun.widgets.parts.controls import choice, fold_out
from hanbun.widgets.parts.names import by_place, check_names, name_input, named, places
from hanbun.widgets.parts.seating import players_choice, switches_fold
from hanbun.widgets.parts.switches import Settings, rules_of, settings_of
from hanbun.widgets.runtime.html import Child, tag
from hanbun.wording import Phrase, Words


@dataclass(frozen=True)
class Setup:
    players: int
    seat: int
    # Clockwise from the reader, so that they stay with their people when the seat changes.
    names: tuple[str, ...]
    settings: Settings

    @classmethod
    def of(cls, spec: AnySpec, header: str) -> "Setup":
        view, names = read_seat(header)
        around = names[view.seat :] + names[: view.seat]
        return cls(view.players, view.seat, around, settings_of(spec, view.table.rules))

    def checked(self) -> "Setup":
        around = places(self.players)
        check_names(self.names, around, named(Words(), ("", *self.names[1:]), around).names)
        return self

    def header(self, spec: AnySpec, cards: object) -> str:
        view = spec.first_view(self.players, self.seat, rules_of(spec, self.settings), cards)
        names = [self.names[(seat - self.seat) % self.players] for seat in range(self.players)]
        return records.dumps(view, names)


def header_words(words: Words, header: str) -> Words:
    """Whatever the reader's name, they are "you"."""
    view, names = read_seat(header)
    return by_place(words, view, replaced(names, view.seat, ""))


def setup_fields(
    spec: AnySpec, words: Words, setup: Setup, change: Callable[[Setup], object]
) -> Child:
    def seat_players(players: int) -> object:
        names = (*setup.names, *[""] * players)[:players]
        return change(Setup(players, min(setup.seat, players - 1), names, setup.settings))

    def name_field(step: int, place: Phrase) -> Child:
        def rename(text: str) -> object:
            return change(replace(setup, names=replaced(setup.names, step, text)))

        return files.labelled(
            words.say(place), name_input(f"name:{step}", setup.names[step], rename)
        )

    seats = {seat: words(f"companion.ordinal.{seat}") for seat in range(setup.players)}
    names = (name_field(step, place) for step, place in enumerate(places(setup.players)) if step)
    return (
        players_choice(spec, words, setup.players, seat_players),
        choice(
            "seat",
            words(f"{spec.name}.companion.your-seat"),
            seats,
            setup.seat,
            lambda seat: change(replace(setup, seat=seat)),
        ),
        fold_out("names", words("companion.names"), tag("div.pairs", names)),
        switches_fold(spec, words, setup.settings, lambda s: change(replace(setup, settings=s))),
    )
