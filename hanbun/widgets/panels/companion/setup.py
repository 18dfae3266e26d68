"""Choosing the players, the seat and the switches."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from hanbun import records
from hanbun.core.counting import replaced
from hanbun.core.spec import AnySpec
from hanbun.widgets.panels.companion.saved_game import SavedGame, read_seat
from hanbun.widgets.parts import files
from hanbun.widgets.parts.controls import choice, fold_out
from hanbun.widgets.parts.names import by_place, check_names, name_input, named, numbered, places
from hanbun.widgets.parts.seating import players_choice, switches_fold
from hanbun.widgets.parts.switches import Settings, rules_of, settings_of
from hanbun.widgets.runtime.html import Child, tag
from hanbun.wording import Phrase, Seat, Words


@dataclass(frozen=True)
class Setup:
    players: int
    seat: int
    # Clockwise from the reader, so that they stay with their people when the seat changes.
    names: tuple[str, ...]
    settings: Settings
    seated: bool = True

    @classmethod
    def of(cls, spec: AnySpec, saved: SavedGame) -> "Setup":
        view, names = read_seat(saved.header)
        around = names[view.seat :] + names[: view.seat]
        settings = settings_of(spec, view.table.rules)
        return cls(view.players, view.seat, around, settings, saved.seated)

    @property
    def places(self) -> list[Phrase]:
        return places(self.players) if self.seated else numbered(self.players)

    def called(self, words: Words) -> Words:
        """By their order from the phone."""
        return named(words, replaced(self.names, 0, "") if self.seated else self.names, self.places)

    def checked(self) -> "Setup":
        check_names(self.names, self.places, self.called(Words()).names)
        return self

    def header(self, spec: AnySpec, cards: object) -> str:
        view = spec.first_view(self.players, self.seat, rules_of(spec, self.settings), cards)
        names = [self.names[(seat - self.seat) % self.players] for seat in range(self.players)]
        return records.dumps(view, names)


def game_words(words: Words, saved: SavedGame) -> Words:
    """Whatever a seated reader's name, they are "you"."""
    view, names = read_seat(saved.header)
    given = replaced(names, view.seat, "") if saved.seated else names
    return by_place(words, view, given, saved.seated)


def setup_fields(
    spec: AnySpec, words: Words, setup: Setup, change: Callable[[Setup], object]
) -> Child:
    def seat_players(players: int) -> object:
        names = (*setup.names, *[""] * players)[:players]
        seat = min(setup.seat, players - 1) if setup.seated else 0
        return change(replace(setup, players=players, seat=seat, names=names))

    def seat_phone(seated: bool) -> object:
        return change(setup if seated == setup.seated else replace(setup, seated=seated, seat=0))

    def name_field(step: int, place: Phrase) -> Child:
        def rename(text: str) -> object:
            return change(replace(setup, names=replaced(setup.names, step, text)))

        return files.labelled(
            words.say(place), name_input(f"name:{step}", setup.names[step], rename)
        )

    def seat_reader(seat: int) -> object:
        return change(replace(setup, seat=seat))

    whose = {True: words("companion.phone-mine"), False: words("companion.phone-middle")}
    steps = range(setup.players)
    if setup.seated:
        label = words(f"{spec.name}.companion.your-seat")
        seats = {seat: words(f"companion.ordinal.{seat}") for seat in steps}
    else:
        label = words(f"{spec.name}.companion.who-starts")
        seats = {-step % setup.players: setup.called(words).say(Seat(step)) for step in steps}
    names = (name_field(step, setup.places[step]) for step in steps[setup.seated :])
    return (
        choice("seated", words("companion.phone"), whose, setup.seated, seat_phone),
        None if setup.seated else tag("p.small", words("companion.middle-explained")),
        players_choice(spec, words, setup.players, seat_players),
        # Among players who have only numbers, the first is simply whoever starts.
        choice("seat", label, seats, setup.seat, seat_reader)
        if setup.seated or setup.seat or any(setup.names)
        else None,
        fold_out("names", words("companion.names"), tag("div.pairs", names)),
        switches_fold(spec, words, setup.settings, lambda s: change(replace(setup, settings=s))),
    )
