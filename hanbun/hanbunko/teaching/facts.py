"""Hanbunko's course. The lessons themselves are in `lessons.toml`."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from hanbun.core.counting import without
from hanbun.core.spec import Course, Facts
from hanbun.hanbunko.ai.advice import advise
from hanbun.hanbunko.ai.bots import STYLES, bot
from hanbun.hanbunko.cards import DECK
from hanbun.hanbunko.events import Shown
from hanbun.hanbunko.game import Game
from hanbun.hanbunko.rules import PLAYERS, SWITCHES, Rules
from hanbun.hanbunko.teaching import hindsight, narration
from hanbun.hanbunko.view import View
from hanbun.wording import Phrase, Seat


def deal(setup: Mapping[str, Any]) -> Game:
    top = [int(card) for card in setup.get("deck", "").split()]
    deck = [*top, *without(DECK, top)] if top else None
    rules = Rules(**setup.get("rules", {}))
    return Game.new(setup["players"], setup.get("seed"), deck=deck, rules=rules)


def facts(start: View, end: View) -> Facts:
    table, seat = end.table, end.seat
    turn = table.past[-1] if table.settled > start.table.settled else table.turn
    kept, verdict = end.kept_on(turn), turn.verdict
    return {
        "elder": Seat(turn.elder),
        "younger": Seat(turn.younger),
        "next_elder": Seat(table.turn.elder),
        "next_younger": Seat(table.turn.younger),
        "last": Seat(table.last_seat),
        "known": turn.known,
        "kept": kept,
        "offer": turn.offer,
        "gap": abs(sum(kept) - sum(turn.offer)),
        "one_more": turn.one_more,
        "doubted": verdict is not None,
        "guilty": verdict is not None and verdict.guilty,
        "lost": verdict.discarded if verdict else (),
        "points": end.seen_score(seat)[0] - start.seen_score(seat)[0],
        "carried": table.turn.carried,
        "size": table.turn.size,
        "drawn": start.table.deck - table.deck,
        "deck_before": start.table.deck,
        "deck": table.deck,
        "signalled": table.signalled,
        "over": end.over,
        "winner": Seat(end.winners[0]) if end.winners else Phrase("choice.nobody"),
        "piles": tuple(
            Phrase("hanbunko.pile", who=Seat(number), size=pile.size, points=end.scores[number])
            for number, pile in enumerate(table.piles)
        ),
    }


COURSE = Course(
    name="hanbunko",
    rule_numbers=tuple(f"H{number}" for number in range(1, 15)),
    players=PLAYERS,
    switches=SWITCHES,
    lesson_file=Path(__file__).with_name("lessons.toml"),
    deal=deal,
    bot=bot,
    styles=tuple(STYLES),
    advise=advise,
    hindsight=hindsight,
    name_move=narration.name_move,
    tell=narration.tell,
    tip=narration.tip,
    facts=facts,
    opener=Shown,
    questions={
        "accepted": ("points", lambda turn: not turn["doubted"]),
        "guilty": ("guilty", lambda turn: turn["doubted"] and turn["gap"] < 3),
        "halved": ("points", lambda turn: turn["guilty"] and len(turn["kept"]) > 1),
        "next": ("next_younger", lambda turn: turn["doubted"]),
        "limit": (
            "guilty",
            lambda turn: (
                turn["doubted"] and turn["one_more"] and 7 < sum(turn["kept"]) <= sum(turn["offer"])
            ),
        ),
    },
)
