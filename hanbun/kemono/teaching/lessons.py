"""What teaching needs of this game. The lessons themselves are in `lessons.toml`."""

from collections.abc import Mapping
from pathlib import Path

from hanbun.core.counting import without
from hanbun.core.spec import Facts, Question, Teaching
from hanbun.kemono.ai import thumb
from hanbun.kemono.card_set import CardSet, stand_in
from hanbun.kemono.cards import BUNS
from hanbun.kemono.events import Event, Turned
from hanbun.kemono.faces import PILES
from hanbun.kemono.game import Game
from hanbun.kemono.rules import MARKET_SIZE, PLAYERS
from hanbun.kemono.teaching import narration
from hanbun.kemono.teaching.facts import facts
from hanbun.kemono.view import View

_NOBODY = ("nobody",)


def _stack(top: Mapping[str, str]) -> dict[str, object]:
    """The stand-in set, with extra copies of any card that is named more often than it has it."""
    by_name = {card.name: card for card in stand_in().every}
    piles = {}
    for pile in PILES:
        names = top.get(pile, "").split()
        piles[pile] = [*names, *without((card.name for card in getattr(stand_in(), pile)), names)]
    cards = CardSet.of(by_name[name] for names in piles.values() for name in names)
    return {**piles, "cards": cards}


def _rule_facts() -> Facts:
    """The stand-in set has as many cards of each kind as the box."""
    return {
        "buns": len(BUNS),
        "lowest": BUNS[0],
        "highest": BUNS[-1],
        "market": MARKET_SIZE,
        "rounds": Game.new(PLAYERS[0], seed=0).table.rounds,
        **{pile: len(getattr(stand_in(), pile)) for pile in PILES},
    }


def _teach_facts() -> Facts:
    maxims = thumb.rules(Game.new(PLAYERS[0], seed=0).view(0))
    return {"market": MARKET_SIZE, **maxims}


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
    opener=Turned,
    questions={
        "auction": Question(
            "taker", lambda round_: len(round_["bids"]) > 1 and round_["too_low"], _NOBODY
        ),
        "void": Question(
            "taker", lambda round_: len(round_["bids"]) > 2 and round_["voids"], _NOBODY
        ),
        "spent": Question(
            "hand_size",
            lambda round_: len(round_["bids"]) > len(round_["rival_bids"]) > 0,
        ),
        "plus": Question(
            "taker", lambda round_: len(round_["bids"]) > 1 and round_["plus"], _NOBODY
        ),
        "deal": Question(
            "next_dealer",
            lambda round_: len(round_["bids"]) > 1 and round_["taker"] != round_["next_dealer"],
        ),
    },
)
