"""The verdict on every offer from a fresh hand, with nothing else known, worked out ahead.

They are for the usual numbers alone. Ask's page gives them before Python has started, and
`python -m hanbun.studies` stores them again.
"""

import json
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

from hanbun.hanbunko.ai import balanced
from hanbun.hanbunko.ai.advice import advise
from hanbun.hanbunko.cards import Cards
from hanbun.hanbunko.rules import USUAL, Rules
from hanbun.hanbunko.situations import situation
from hanbun.wording import Phrase

FOLDER = Path(__file__).with_name("first-verdicts")

# The shown card, whether One More was called, and the offer.
Offered = tuple[int, bool, Cards]


def positions(may_call: bool) -> list[Offered]:
    return [
        (shown, called, offer)
        for shown in USUAL.copies
        for called in ((False, True) if may_call else (False,))
        for offer in balanced.offers(USUAL)
        if len(offer) < USUAL.hand_size + called
    ]


def _path(players: int, may_call: bool) -> Path:
    return FOLDER / balanced.path(players, Rules(one_more=may_call)).with_suffix(".json").name


def store(players: int) -> None:
    """Each sentence once, as a phrase in no language, and then its number for each position."""
    for may_call in (True, False):
        rules, numbers, verdicts = Rules(one_more=may_call), dict[str, int](), []
        for shown, called, offer in positions(may_call):
            view = situation(players, known=[shown], offer=offer, one_more=called, rules=rules)
            text = json.dumps(advise(view).why, default=lambda p: [p.key, p.facts])
            verdicts.append(numbers.setdefault(text, len(numbers)))
        phrases = ",\n".join(numbers)
        text = f'{{"phrases": [\n{phrases}\n], "verdicts": {json.dumps(verdicts)}}}\n'
        _path(players, may_call).write_text(text, encoding="utf-8")


def _fact(stored: Any) -> Any:
    match stored:
        case [str(key), dict(facts)]:
            return Phrase(key, **{name: _fact(fact) for name, fact in facts.items()})
    return stored


@cache
def stored(players: int, may_call: bool) -> tuple[list[Phrase], Mapping[Offered, int]]:
    """The sentences, and the number of each position's."""
    saved = json.loads(_path(players, may_call).read_text(encoding="utf-8"))
    verdicts = dict(zip(positions(may_call), saved["verdicts"], strict=True))
    return list(map(_fact, saved["phrases"])), verdicts
