"""Plays every study again, and stores the results."""

import json
from dataclasses import astuple
from itertools import chain
from typing import Any

from hanbun import studies
from hanbun.core import processes
from hanbun.kemono.ai import bargains
from hanbun.kemono.card_set import stand_in
from hanbun.kemono.rules import PLAYERS


def games(study: studies.Study) -> tuple[str, Any]:
    parts = {"first": range(1), "all": range(studies.LENGTHS[study.game])}
    return study.key, {part: astuple(study.match.play(numbers)) for part, numbers in parts.items()}


def blue_cards(players: int) -> tuple[str, Any]:
    trials = [[*chain(*bargains.trial(players, stand_in(), n))] for n in range(bargains.GAMES)]
    parts = {
        "first": bargains.merged(chain(*trials[: studies.FIRST_TRIALS])),
        "all": bargains.merged(chain(*trials)),
    }
    return studies.bargains_key(players), {k: [*map(astuple, v)] for k, v in parts.items()}


def rebuild() -> None:
    lines = []
    with processes.workers() as pool:
        for key, result in chain(
            pool.map(games, studies.every_study()), pool.map(blue_cards, PLAYERS)
        ):
            print(key, flush=True)
            lines.append(f"{json.dumps(key)}: {json.dumps(result)}")
    with processes.uninterrupted():
        studies.PATH.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")
