"""Kemono Kanjo's lines in a record."""

import csv
from collections.abc import Iterable
from typing import Any

from hanbun.core import checks
from hanbun.core.notation import Fields, Header, Line, number_in, read_fields, write_fields
from hanbun.core.spec import Notation
from hanbun.core.text import fold, tidy
from hanbun.errors import ImpossibleCardsError, RecordError, UnreadableMoveError
from hanbun.kemono import card_file, events
from hanbun.kemono.card_set import UNENTERED, CardSet, stand_in
from hanbun.kemono.cards import Blue, Card, Coin, Red, Value, read_value
from hanbun.kemono.faces import KINDS, PILES, face_of, read_face, with_face
from hanbun.kemono.game import Game, ordered_pile
from hanbun.kemono.pasted import NAMING, mend
from hanbun.kemono.rules import Rules
from hanbun.kemono.table import Phase, Table
from hanbun.kemono.view import View

KEYS = ("card", "cards", *PILES, "position")

_CALLS: dict[str, events.Event] = {"pass": events.Passed(), "done": events.DoneBuying()}


def _cells(line: Line) -> list[str]:
    try:
        splits = [
            next(csv.reader([line.text], delimiter=d, skipinitialspace=True)) for d in ",，、"
        ]
    except csv.Error as error:
        raise RecordError("broken-row", row=line.number) from error
    return [tidy(cell) for cell in next((cells for cells in splits if len(cells) > 1), splits[0])]


def _row(line: Line) -> card_file.Row:
    cells = _cells(line)
    if any(cells[len(card_file.COLUMNS) :]):
        raise RecordError("row-too-long", row=line.number)
    blank = dict.fromkeys(card_file.COLUMNS, "")
    return card_file.Row(line.number, blank | dict(zip(blank, cells, strict=False)))


def _card_set(header: Header, seat: int | None) -> CardSet:
    rows = header.lines.get("card")
    if line := header.optional("cards"):
        with line.blamed():
            if fold(line.text) != "unknown" or rows or seat is None:
                raise RecordError("cards-unknown")
        return UNENTERED
    return CardSet.of(card_file.cards_in(map(_row, rows))) if rows else stand_in()


def read_start(header: Header, players: int, seat: int | None, rules: Rules) -> Game | View:
    cards = _card_set(header, seat)
    with (header.optional("rounds") or header.one("players")).blamed():
        Table.new(players, cards, rules)
    piles = {}
    for pile in PILES:
        if seat is None:
            line = header.one(pile)
            with line.blamed():
                piles[pile] = _cells(line)
                ordered_pile(getattr(cards, pile), piles[pile], pile)
        elif stray := header.optional(pile) or header.optional("position"):
            with stray.blamed():
                raise RecordError("seat-and-piles")
    view = View.new(players, seat or 0, cards, rules)
    if seat is not None:
        return view
    game = Game.new(players, 0, cards=cards, rules=rules, **piles)
    if start := header.optional("position"):
        with start.blamed():
            return game.begun_from(_read_position(view, start.text))
    return game


def write_start(position: Game | View) -> list[tuple[str, str]]:
    if not position.cards.entered:
        return [("cards", "unknown")]
    lines = [("card", card_file.join_cells(row)) for row in card_file.rows_of(position.cards.every)]
    if isinstance(position, Game):
        lines += [
            (p, card_file.join_cells(card.name for card in getattr(position, p))) for p in PILES
        ]
        if position.start:
            lines.append(("position", write_fields(position_fields(position.start))))
    return lines


def _named(view: View, kind: type[Card], name: str) -> Card:
    if not view.cards.entered:
        return read_face(kind, name)
    wanted = fold(name)
    for card in dict.fromkeys(view.cards.pile(kind)):
        if fold(card.name) == wanted:
            return card
    raise ImpossibleCardsError("none-left", "K1", name=checks.quoted(name))


def read_event(view: View, text: str) -> events.Event:
    first, _, rest = tidy(text).partition(" ")
    word = fold(first)
    if word in _CALLS and not rest:
        return _CALLS[word]
    if word in KINDS:
        return events.Turned(_named(view, KINDS[word], rest))
    match word:
        case "bid":
            return events.BidPlaced(view.table.actor, read_value(rest) if rest else None)
        case "buy":
            view.table.expect(Phase.ACT, Phase.BUY)
            return events.Bought(view.table.for_sale(rest).name)
        case "bids":
            bids = checks.items_of(fold(rest).replace(",", " ").split(), "bids")
            return events.BidsShown(tuple(None if bid == "-" else read_value(bid) for bid in bids))
        case "position":
            return _read_position(view, rest)
    examples = "red NAME, coin NAME, blue NAME, bid, bid 4, pass, buy NAME, done, bids 4 - 3+"
    raise UnreadableMoveError("unreadable-move", given=checks.quoted(text), examples=examples)


def write_event(event: events.Event) -> str:
    match event:
        case events.Turned(card):
            return f"{type(card).__name__.lower()} {card.name}"
        case events.BidPlaced(_, value):
            return f"bid {value}" if value else "bid"
        case events.Bought(name):
            return f"buy {name}"
        case events.BidsShown(bids):
            return "bids " + " ".join(str(bid or "-") for bid in bids)
        case events.PositionSet():
            return f"position {write_fields(position_fields(event))}"
    return next(text for text, call in _CALLS.items() if call == event)


def position_fields(found: events.PositionSet) -> Fields:
    def faces(cards: Iterable[Card]) -> tuple[str, ...]:
        return tuple(map(face_of, cards))

    return {
        "round": (str(found.round + 1),),
        **{f"hand{seat}": tuple(map(str, hand)) for seat, hand in enumerate(found.hands)},
        **{f"purse{seat}": faces(purse) for seat, purse in enumerate(found.purses)},
        "market": faces(found.market),
        "coin-pile": (str(found.coins_left),),
        "blue-pile": (str(found.blues_left),),
        **{
            f"gone-{name}": faces(card for card in found.gone if isinstance(card, kind))
            for name, kind in KINDS.items()
        },
    }


def _read_position(view: View, text: str) -> events.PositionSet:
    seats, box = range(view.players), view.cards
    blank = events.PositionSet(0, ((),) * view.players, ((),) * view.players, (), 0, 0, ())
    fields = read_fields(text, position_fields(blank))
    left = {kind: list(box.pile(kind)) for kind in (Coin, Red, Blue)}

    def take(kind: type[Card], field: str) -> tuple[Any, ...]:
        cards = []
        for face in fields[field]:
            card = read_face(kind, face)
            if box.entered:
                card = with_face(left[kind], card)
                left[kind].remove(card)
            elif not left[kind]:
                raise ImpossibleCardsError("none-left", "K1", name=card.name)
            else:
                left[kind].pop()
            cards.append(card)
        return tuple(cards)

    def count(field: str, allowed: range, what: str) -> int:
        return number_in(" ".join(fields[field]), allowed, what)

    hands: list[tuple[Value, ...]] = [
        tuple(sorted(map(read_value, fields[f"hand{s}"]))) for s in seats
    ]
    box.check_hands(hands)
    purses = tuple(tuple(sorted(take(Coin, f"purse{seat}"))) for seat in seats)
    market = take(Blue, "market")
    round_ = count("round", range(1, view.table.rounds + 1), "round") - 1
    gone = {kind: take(kind, f"gone-{name}") for name, kind in KINDS.items() if box.entered}
    if len(gone.get(Red, ())) > round_:
        raise ImpossibleCardsError("too-many-reds", "K3", rounds=round_)
    coins = count("coin-pile", range(len(left[Coin]) + 1), "coin-pile")
    blues = count("blue-pile", range(len(left[Blue]) + 1), "blue-pile")
    if not box.entered:
        # These are only a sample of the box's faces, so they give way to what was counted.
        room = {Coin: len(left[Coin]) - coins, Red: round_, Blue: len(left[Blue]) - blues}
        for name, kind in KINDS.items():
            gone[kind] = tuple(read_face(kind, f) for f in fields[f"gone-{name}"][: room[kind]])
    every_gone = tuple(card for cards in gone.values() for card in cards)
    return events.PositionSet(round_, tuple(hands), purses, market, coins, blues, every_gone)


NOTATION = Notation[Game, View, events.Event](
    KEYS, read_start, write_start, read_event, write_event, mend, NAMING
)
