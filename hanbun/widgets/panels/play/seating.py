"""Choosing who plays, and dealing to them."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from itertools import starmap
from random import Random

from hanbun import records
from hanbun.core.counting import replaced
from hanbun.core.position import BaseGame
from hanbun.core.spec import AnySpec
from hanbun.errors import RecordError, SetupError
from hanbun.widgets.panels.play import dealt_games
from hanbun.widgets.panels.play.dealt_games import PERSON, Dealt
from hanbun.widgets.parts.controls import choice, fold_out, menu
from hanbun.widgets.parts.faces import face
from hanbun.widgets.parts.names import check_names, name_input
from hanbun.widgets.parts.seating import (
    able,
    level_names,
    players_choice,
    style_names,
    styles_described,
    styles_like,
    switches_fold,
    unsolved_bots,
)
from hanbun.widgets.parts.switches import Settings, defaults, rules_of, settings_of
from hanbun.widgets.runtime.html import Child, Html, tag
from hanbun.wording import Phrase, Seat, Words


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

    @property
    def given_names(self) -> list[str]:
        """For each seat at the table. A bot doesn't take the name of whoever sat there before."""
        seats = self.seats[: self.players]
        return [self.names[seat] if style == PERSON else "" for seat, style in enumerate(seats)]

    def as_in(self, spec: AnySpec, dealt: Dealt) -> "Seating":
        players = len(dealt.seats)
        return Seating(
            players,
            dealt.seats + self.seats[players:],
            dealt.given_names + self.names[players:],
            settings_of(spec, dealt.game.table.rules),
        )

    def seated(self, spec: AnySpec) -> tuple[str, ...]:
        """Who sits at the table, given the bots that can play by its rules."""
        rules = rules_of(spec, self.settings)
        return tuple(able(spec, self.players, rules, s) for s in self.seats[: self.players])

    def dealt(self, spec: AnySpec, cards: object) -> Dealt:
        seats, seed = self.seated(spec), secrets.randbits(32)
        if PERSON not in seats:
            raise SetupError("no-person")
        game = spec.deal(self.players, seed, rules_of(spec, self.settings), cards)
        names = self.given_names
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
    rival = able(spec, game.players, game.table.rules, *styles_like(spec, ["expert"]))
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

    seats, rules = seating.seated(spec), rules_of(spec, seating.settings)
    offered = spec.styles_for(seating.players, rules)
    called = dealt_games.player_words(words, seats, seating.given_names)
    person = {PERSON: words("play.person")}
    levels = {style: name for style, name in level_names(spec, words).items() if style in offered}
    ordinals = [words(f"companion.ordinal.{seat}") for seat in range(seating.players)]

    def chair(seat: int, style: str) -> Html:
        name: Child = tag("b", called.say(Seat(seat)))
        if style == PERSON and not fixed:
            name = name_input(
                f"name:{seat}",
                seating.names[seat],
                partial(set_name, seat),
                placeholder=words("play.name"),
                aria_label=f"{ordinals[seat]}: {words('play.name')}",
            )
        sitter = face(called, seat), name
        if fixed:
            return tag("div.chair", sitter)
        unlevelled = None if style in person | levels else tag("small", words(f"style.{style}"))
        who = choice(
            f"level:{seat}", ordinals[seat], person | levels, style, partial(set_style, seat)
        )
        return tag("div.chair", sitter, unlevelled, who, data_key=f"line-{seat}")

    def style_menu(seat: int, style: str) -> Html:
        options = person | {
            option: words("play.bot", who=name, style=levels[option])
            if option in spec.levels.values()
            else name
            for option, name in style_names(spec, words).items()
            if option in offered
        }
        return menu(f"seat:{seat}", ordinals[seat], options, style, partial(set_style, seat))

    styles = starmap(style_menu, enumerate(seats)), styles_described(spec, words)
    return (
        players_choice(spec, words, seating.players, lambda n: change(replace(seating, players=n))),
        tag("div.chairs" + ".fixed" * fixed, starmap(chair, enumerate(seats)), data_key="chairs"),
        unsolved_bots(spec, words, seating.players, rules),
        None if fixed else fold_out("styles", words("play.more"), styles),
        switches_fold(
            spec, words, seating.settings, lambda s: change(replace(seating, settings=s))
        ),
    )
