"""Choosing who plays, and dealing to them."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from random import Random
from typing import Any

from hanbun import records
from hanbun.core.counting import replaced
from hanbun.core.position import BaseGame
from hanbun.core.spec import Course
from hanbun.errors import RecordError, SetupError
from hanbun.widgets.panels.play import dealt_games
from hanbun.widgets.panels.play.dealt_games import PERSON, Dealt
from hanbun.widgets.parts.controls import choice, fold_out, menu, numbers
from hanbun.widgets.parts.names import check_names, name_input
from hanbun.widgets.parts.switches import Settings, rules_of, settings_of, switch_rows
from hanbun.widgets.runtime.html import Child, tag
from hanbun.wording import Phrase, Words


@dataclass(frozen=True)
class Seating:
    """`seats` and `names` cover the largest table, so a change of size forgets nothing."""

    players: int
    seats: tuple[str, ...]
    names: tuple[str, ...]
    settings: Settings

    def as_in(self, course: Course, dealt: Dealt) -> "Seating":
        players = len(dealt.seats)
        return Seating(
            players,
            dealt.seats + self.seats[players:],
            dealt.given_names + self.names[players:],
            settings_of(course, dealt.game.table.rules),
        )

    def dealt(self, course: Course, cards: str) -> Dealt:
        seats, seed = self.seats[: self.players], secrets.randbits(32)
        if PERSON not in seats:
            raise SetupError("no-person")
        setup = {"players": self.players, "seed": seed, "cards": cards}
        game = course.deal({**setup, "rules": rules_of(course, self.settings)})
        names = [self.names[seat] if style == PERSON else "" for seat, style in enumerate(seats)]
        ordinals = [Phrase(f"table.ordinal.{seat}") for seat in range(self.players)]
        check_names(names, ordinals, dealt_games.names(seats, tuple(names)))
        return Dealt(records.dumps(game, names), seats, seed)


def from_record(course: Course, text: str) -> Dealt:
    """The seat that is to move, against experts. Cards that a record lacks are dealt afresh."""
    record, seed = records.read(text), secrets.randbits(32)
    position = record.positions[-1]
    if records.game_name(position) != course.name:
        raise RecordError("other-game")
    whole = isinstance(position, BaseGame)
    game = position if whole else course.hindsight.imagine(position, Random(seed))
    if game is None:
        raise RecordError("set-by-hand")
    own = (position.to_move or 0) if whole else position.seat
    seats = tuple(PERSON if seat == own else "expert" for seat in range(game.players))
    start = records.read(records.dumps(game)).positions[0]
    return Dealt(records.dumps(start, record.names), seats, seed, tuple(map(str, game.moves)))


def style_names(course: Course, words: Words) -> dict[str, str]:
    return {style: words(f"style.{style}") for style in course.styles}


def styles_explained(course: Course, words: Words) -> Child:
    lines = (
        tag("li", tag("b", name), " ", words(f"{course.name}.style.{style}"))
        for style, name in style_names(course, words).items()
    )
    return fold_out("styles", words("play.styles"), tag("ul.story", lines))


def fields(
    course: Course, words: Words, seating: Seating, change: Callable[[Seating], Any], fixed: bool
) -> Child:
    """With `fixed` opponents, only their number can be chosen."""

    def set_seat(field: str, seat: int, value: str) -> Any:
        changed: dict[str, Any] = {field: replaced(getattr(seating, field), seat, value)}
        return change(replace(seating, **changed))

    def seat_line(seat: int) -> Child:
        options = {PERSON: words("play.person"), **style_names(course, words)}
        label, style = words(f"table.ordinal.{seat}"), seating.seats[seat]
        name = name_input(
            f"name:{seat}",
            seating.names[seat],
            partial(set_seat, "names", seat),
            placeholder=words("play.name"),
            aria_label=f"{label}: {words('play.name')}",
        )
        who = menu(f"seat:{seat}", label, options, style, partial(set_seat, "seats", seat))
        return tag("div.seating", who, name if style == PERSON else None, data_key=f"line-{seat}")

    def seat_players(players: int) -> Any:
        return change(replace(seating, players=players))

    switches = switch_rows(
        course, words, seating.settings, lambda s: change(replace(seating, settings=s))
    )
    sizes = numbers(course.players)
    return (
        choice("players", words("ui.players"), sizes, seating.players, seat_players),
        None
        if fixed
        else (map(seat_line, range(seating.players)), styles_explained(course, words)),
        fold_out("switches", words("ui.switches"), switches),
    )
