"""What teaching needs of this game. The lessons themselves are in `lessons.toml`."""

from collections.abc import Mapping
from operator import itemgetter
from pathlib import Path

from hanbun.core.counting import without
from hanbun.core.spec import Facts, Question, Teaching
from hanbun.hanbunko.ai import thumb
from hanbun.hanbunko.cards import COPIES, DECK
from hanbun.hanbunko.events import Event, Shown
from hanbun.hanbunko.rules import CROSSWISE, PLAYERS, USUAL
from hanbun.hanbunko.teaching import narration
from hanbun.hanbunko.teaching.facts import facts
from hanbun.hanbunko.view import View
from hanbun.wording import Phrase


def _stack(top: Mapping[str, str]) -> dict[str, object]:
    cards = [int(card) for card in top.get("deck", "").split()]
    return {"deck": [*cards, *without(DECK, cards)]}


def _rule_facts() -> Facts:
    return {
        "hand": USUAL.hand_size,
        "crosswise": CROSSWISE,
        "limit": USUAL.one_more_limit,
        "fewest": PLAYERS[0],
        "most": PLAYERS[-1],
        "cards": len(DECK),
        "worth": sum(DECK),
        "copies": tuple(Phrase("hanbunko.copies", card=x, count=n) for x, n in COPIES.items()),
    }


def _teach_facts() -> Facts:
    return {**_rule_facts(), **thumb.sentences(USUAL)}


def _plain_doubt(turn: Facts) -> bool:
    """One More can change a verdict, so it comes only in the question that tells of it."""
    return bool(turn["doubted"] and not turn["one_more"])


def _near_the_limit(turn: Facts) -> bool:
    kept = sum(turn["kept"])
    called = bool(turn["doubted"] and turn["one_more"])
    return called and turn["limit"] - 1 <= kept <= sum(turn["offer"])


TEACHING = Teaching[View, Event](
    rule_file=Path(__file__).with_name("rules.toml"),
    question_file=Path(__file__).with_name("questions.toml"),
    vocabulary_file=Path(__file__).with_name("vocabulary.toml"),
    rule_facts=_rule_facts,
    lesson_file=Path(__file__).with_suffix(".toml"),
    teach_file=Path(__file__).with_name("teach.toml"),
    teach_facts=_teach_facts,
    stack=_stack,
    tell=narration.tell,
    tip=narration.tip,
    facts=facts,
    opener=Shown,
    questions={
        "accepted": Question("points", lambda turn: not turn["doubted"]),
        "guilty": Question(
            "guilty",
            lambda turn: _plain_doubt(turn) and turn["gap"] < 3,
            either_way=itemgetter("guilty"),
        ),
        "halved": Question(
            "points", lambda turn: _plain_doubt(turn) and turn["guilty"] and len(turn["kept"]) > 1
        ),
        "next": Question("next_younger", _plain_doubt, either_way=itemgetter("skipping")),
        "limit": Question("guilty", _near_the_limit, either_way=itemgetter("guilty")),
    },
)
