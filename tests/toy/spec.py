from pathlib import Path

from hanbun.core.counting import without
from hanbun.core.notation import spelled, words_of
from hanbun.core.spec import GameSpec, Notation, Question, Teaching
from hanbun.wording import Phrase, Seat
from tests.toy.game import DECK, PLAYERS, SWITCHES, Drew, Game, Rules, Shown, Table, View, read_move


def read_start(header, players, seat, rules):
    if seat is not None:
        return View(seat, Table.new(players, rules))
    return Game.new(players, rules=rules, deck=[*map(int, words_of(header.one("deck").text))])


def write_start(position):
    return [("deck", spelled(position.deck))] if isinstance(position, Game) else []


def read_event(view, text):
    match words_of(text):
        case ["draw", card]:
            return Drew(int(card))
        case ["show", *cards]:
            return Shown(tuple(map(int, cards)))
    return read_move(text)


def write_event(event):
    if isinstance(event, Drew):
        return f"draw {event.card}"
    return f"show {spelled(event.cards)}" if isinstance(event, Shown) else event


def stack(top):
    cards = [*map(int, top["deck"].split())]
    return {"deck": [*cards, *without(DECK, cards)]}


def tell(before, event, after):
    if isinstance(event, str):
        return [Phrase(f"toy.tell.{event}", "T1", who=Seat(before.to_move))]
    return [Phrase("toy.tell.shown", "T2", cards=event.cards)] if isinstance(event, Shown) else []


SPEC = GameSpec(
    name="toy",
    players=PLAYERS,
    switches=SWITCHES,
    rules=Rules,
    new_game=Game.new,
    styles={
        "random": lambda view, chance: chance.choice(view.legal_moves()),
        "honest": lambda view, chance: "stay" if view.hand[0] > 6 else "fold",
    },
    notation=Notation(("deck",), read_start, write_start, read_event, write_event),
    teaching=Teaching(
        rule_file=Path(__file__).with_name("rules.toml"),
        lesson_file=Path(__file__).with_name("lessons.toml"),
        stack=stack,
        tell=tell,
        tip=lambda view: Phrase("toy.tip"),
        facts=lambda start, end: {"points": end.scores[end.seat] - start.scores[end.seat]},
        opener=Drew,
        questions={"gain": Question("points", lambda facts: facts["points"] > 0)},
    ),
    ui="tests.toy.ui:UI",
)
