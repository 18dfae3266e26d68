"""Plays a game's studies again, and stores the results."""

import argparse
import json
from concurrent.futures import Executor
from dataclasses import astuple
from itertools import chain

from hanbun.core import processes
from hanbun.games import GAMES
from hanbun.studies import Study, studies_of


def _played(study: Study) -> tuple[str, object]:
    parts = {"first": range(1), "all": range(study.plan.games)}
    return study.key, {part: astuple(study.match.play(numbers)) for part, numbers in parts.items()}


def _rebuild(game: str, pool: Executor) -> None:
    spec, lines = GAMES[game], []
    if not spec.study:
        return
    usual = pool.map(_played, studies_of(game))
    for key, result in chain(
        usual, pool.map(spec.study.extra, spec.players) if spec.study.extra else ()
    ):
        print(key, flush=True)
        lines.append(f"{json.dumps(key)}: {json.dumps(result)}")
    with processes.uninterrupted():
        spec.study.results_file.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")


def rebuild() -> None:
    parser = argparse.ArgumentParser(prog="python -m hanbun.studies", description=__doc__)
    parser.add_argument("--game", action="append", choices=list(GAMES), help="default: all")
    games = parser.parse_args().game or GAMES
    with processes.workers() as pool:
        for game in games:
            _rebuild(game, pool)
