"""Choosing who plays, and dealing to them."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from random import Random

from hanbun import records
from hanbun.core.counting import replaced
from hanbun.core.position import BaseGame
from hanbun.core.spec import AnySpec
from hanbun.errors import RecordError, SetupError
from hanbun.widgets.panels.play import dealt_games
from hanbun.widgets.panels.play.dealt_games import PERSON, Dealt
from hanbun.widgets.parts.controls import menu
from hanbun.widgets.parts.names import check_names, name_input
from hanbun.widgets.parts.seating import (
    players_choice,
    style_names,
    styles_explained,
    styles_like,
    switches_fold,
)
from hanbun.widgets.parts.switches import Settings, defaults, rules_of, settings_of
from hanbun.widgets.runtime.html import Child, tag
from hanbun.wording import Phrase, Words


@dataclass(frozen=True)
class Seating:
    """`seats` and `names` cover the largest table, so a change of size forgets nothing."""

    players: int
    seats: tuple[str, ...]
    names: tuple[str, ...]
    settings: Settings

    @classmethod
    def against(cls, spec: AnySpec, *bots: str) -> "Seating":
        seats = (PERSON, *styles_like(spec, bots))
        return cls(3, seats, ("",) * len(seats), defaults(spec))

    def as_in(self, spec: AnySpec, dealt: Dealt) -> "Seating":
        players = len(dealt.seats)
        return Seating(
            players,
            dealt.seats + self.seats[players:],
            dealt.given_names + self.names[players:],
            settings_of(spec, dealt.game.table.rules),
        )

    def dealt(self, spec: AnySpec, cards: object) -> Dealt:
        seats, seed = self.seats[: self.players], secrets.randbits(32)
        if PERSON not in seats:
            raise SetupError("no-person")
        game = spec.deal(self.players, seed, rules_of(spec, self.settings), cards)
        names = [self.names[seat] if style == PERSON else "" for seat, style in enumerate(seats)]
        ordinals = [Phrase(f"companion.ordinal.{seat}") for seat in range(self.players)]
        check_names(names, ordinals, dealt_games.player_words(Words(), seats, names).names)
        return Dealt(records.dumps(game, names), seats, seed)


def from_record(spec: AnySpec, text: str, seed: int | None = None) -> Dealt:
    """The seat that is to move, against experts. Cards that a record lacks are dealt afresh."""
    record, seed = records.read(text), secrets.randbits(32) if seed is None else seed
    position = record.positions[-1]
    if position.game_name != spec.name:
        raise RecordError("other-game")
    if isinstance(position, BaseGame):
        game, own = position, position.to_move or 0
    elif spec.adviser and (imagined := spec.adviser.imagine(position, Random(seed))):
        game, own = imagined, position.seat
    else:
        raise RecordError("set-by-hand")
    [rival] = styles_like(spec, ["expert"])
    seats = tuple(PERSON if seat == own else rival for seat in range(game.players))
    start = records.read(records.dumps(game)).positions[0]
    return Dealt(records.dumps(start, record.names), seats, seed, tuple(map(str, game.moves)))


def fields(
    spec: AnySpec, words: Words, seating: Seating, change: Callable[[Seating], object], fixed: bool
) -> Child:
    """With `fixed` opponents, only their number can be chosen."""

    def set_style(seat: int, style: str) -> object:
        return change(replace(seating, seats=replaced(seating.seats, seat, style)))

    def set_name(seat: int, name: str) -> object:
        return change(replace(seating, names=replaced(seating.names, seat, name)))

    def seat_line(seat: int) -> Child:
        options = {PERSON: words("play.person"), **style_names(spec, words)}
        label, style = words(f"companion.ordinal.{seat}"), seating.seats[seat]
        name = name_input(
            f"name:{seat}",
            seating.names[seat],
            partial(set_name, seat),
            placeholder=words("play.name"),
            aria_label=f"{label}: {words('play.name')}",
        )
        who = menu(f"seat:{seat}", label, options, style, partial(set_style, seat))
        return tag("div.seating", who, name if style == PERSON else None, data_key=f"line-{seat}")

    return (
        players_choice(spec, words, seating.players, lambda n: change(replace(seating, players=n))),
        None if fixed else (map(seat_line, range(seating.players)), styles_explained(spec, words)),
        switches_fold(
            spec, words, seating.settings, lambda s: change(replace(seating, settings=s))
        ),
    )
