"""Hanbunko's lines in a record."""

import re
from collections.abc import Sequence

from hanbun.core import checks
from hanbun.core.notation import (
    Fields,
    Header,
    Line,
    number_in,
    read_fields,
    spelled,
    words_of,
    write_fields,
)
from hanbun.core.spec import Notation
from hanbun.core.text import fold
from hanbun.errors import RecordError, SetupError, UnreadableMoveError
from hanbun.hanbunko import events
from hanbun.hanbunko.cards import Cards, ascending
from hanbun.hanbunko.game import Game
from hanbun.hanbunko.rules import Rules
from hanbun.hanbunko.view import View
from hanbun.records import pasted

KEYS = ("deck", "position")
_EVENTS = ("show", "draw", "one", "offer", "accept", "doubt", "crosswise", "piles", "scores")
_MOVES = ("keep",)

_CALLS: dict[str, events.Event] = {
    "one more": events.CalledOneMore(),
    "accept": events.Accepted(),
    "crosswise": events.CrosswiseUp(),
}


def cards_in(text: str, rules: Rules) -> Cards:
    words = words_of(text)
    return rules.copies.read(
        (int(w) if re.fullmatch("[0-9]{1,3}", w) else w for w in words), "cards"
    )


def points_in(text: str, rules: Rules) -> int:
    return number_in(text, range(rules.copies.worth + 1), "points")


def read_start(header: Header, players: int, seat: int | None, rules: Rules) -> Game | View:
    if seat is not None:
        if line := header.optional("deck") or header.optional("position"):
            with line.blamed():
                raise RecordError("seat-and-piles")
        return View.new(players, seat, rules)
    deck = header.one("deck")
    with deck.blamed():
        cards = cards_in(deck.text, rules)
        if len(cards) != len(rules.deck):
            raise SetupError("deck-size", "H1", size=len(rules.deck), given=len(cards))
        game = Game.new(players, deck=cards, rules=rules)
    if line := header.optional("position"):
        with line.blamed():
            return game.begun_from(_read_position(players, line.text, rules))
    return game


def write_start(position: Game | View) -> list[tuple[str, str]]:
    if not isinstance(position, Game):
        return []
    start = [("position", write_fields(position_fields(position.start)))] if position.start else []
    return [("deck", spelled(position.deck)), *start]


def read_event(view: View, text: str) -> events.Event:
    text, rules = fold(text).rstrip("! "), view.rules
    if text in _CALLS:
        return _CALLS[text]
    word, _, rest = text.partition(" ")
    match word:
        case "show" if len(cards := cards_in(rest, rules)) == 1:
            return events.Shown(cards[0])
        case "draw":
            return events.Drew(view.seat, view.table.turn.number, ascending(cards_in(rest, rules)))
        case "offer":
            return events.Offered(ascending(cards_in(rest, rules)))
        case "doubt":
            return events.Doubted(ascending(cards_in(rest, rules)))
        case "piles":
            return events.PilesTurned(tuple(ascending(cards_in(p, rules)) for p in rest.split("/")))
        case "scores":
            return events.ScoresCounted(tuple(points_in(n, rules) for n in words_of(rest)))
        case "position":
            return _read_position(view.players, rest, rules)
    examples = "show 5, draw 2 3, one more, offer 3 4, accept, doubt 2 5"
    raise UnreadableMoveError("unreadable-move", given=checks.quoted(text), examples=examples)


def write_event(event: events.Event) -> str:
    match event:
        case events.Shown(card):
            return f"show {card}"
        case events.Drew(cards=cards):
            return f"draw {spelled(cards)}"
        case events.Offered(cards):
            return f"offer {spelled(cards)}"
        case events.Doubted(kept):
            return f"doubt {spelled(kept)}"
        case events.PilesTurned(unshown):
            return f"piles {' / '.join(map(spelled, unshown))}"
        case events.ScoresCounted(scores):
            return f"scores {spelled(scores)}"
        case events.PositionSet():
            return f"position {write_fields(position_fields(event))}"
    return next(text for text, call in _CALLS.items() if call == event)


def position_fields(found: events.PositionSet) -> Fields:
    fields = {
        "elder": (found.elder,),
        "younger": (found.younger,),
        "deck": (found.deck,),
        "carried": found.carried,
        **{f"points{seat}": (points,) for seat, points in enumerate(found.points)},
        **{f"unseen{seat}": (cards,) for seat, cards in enumerate(found.unseen)},
        "gone": found.gone,
        "missed": ("yes",) * found.missed,
    }
    return {name: tuple(map(str, values)) for name, values in fields.items()}


def _read_position(players: int, text: str, rules: Rules) -> events.PositionSet:
    seats, size = range(players), len(rules.deck)
    blank = events.PositionSet(0, 0, 0, (), (0,) * players, (0,) * players, ())
    fields = {
        name: " ".join(words) for name, words in read_fields(text, position_fields(blank)).items()
    }
    return events.PositionSet(
        number_in(fields["elder"], seats, "seat"),
        number_in(fields["younger"], seats, "seat"),
        number_in(fields["deck"], range(1, size + 1), "deck"),
        ascending(cards_in(fields["carried"], rules)),
        tuple(points_in(fields[f"points{s}"] or "0", rules) for s in seats),
        tuple(number_in(fields[f"unseen{s}"] or "0", range(size), "cards") for s in seats),
        ascending(cards_in(fields["gone"], rules)),
        checks.one_of(fields["missed"] or "no", ("yes", "no"), "missed") == "yes",
    )


def _continues(opening: str, before: str, line: str) -> bool:
    if pasted.HASH.search(before):
        return False
    if pasted.key_of(opening) in ("deck", "copies"):
        return fold(line)[:1].isdecimal()
    if fold(opening).startswith("piles"):
        return bool(re.match("[0-9/-]", fold(line)))
    return pasted.continues_position(opening, before, line, _EVENTS + _MOVES)


def mend(lines: Sequence[Line]) -> list[Line]:
    return list(map(pasted.uncommented, pasted.unwrapped(lines, _continues)))


NOTATION = Notation[Game, View, events.Event](
    KEYS, read_start, write_start, read_event, write_event, mend
)
