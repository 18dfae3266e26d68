"""Plays a game's studies again, and stores the results."""

import argparse
import json
from collections.abc import Iterator
from concurrent.futures import Executor

from hanbun.core import processes
from hanbun.games import GAMES
from hanbun.studies import Study, stored_results, studies_of
from hanbun.studies.head_start import HeadStartStudy
from hanbun.studies.thumb import ThumbStudy


def _played(study: Study) -> tuple[str, object]:
    parts = {"first": range(1), "all": range(study.plan.games)}
    return study.key, {part: study.match.play(numbers).counts() for part, numbers in parts.items()}


def _results(game: str, pool: Executor, only_thumb: bool) -> Iterator[tuple[str, object]]:
    spec = GAMES[game]
    thumb = pool.map(ThumbStudy.played, [ThumbStudy(game)] if spec.training else [])
    if not only_thumb:
        yield from pool.map(_played, studies_of(game))
        if spec.study and spec.study.extra:
            yield from pool.map(spec.study.extra, spec.players)
        if spec.study and spec.study.head_start:
            searches = [HeadStartStudy(game, players) for players in spec.players]
            yield from pool.map(HeadStartStudy.played, searches)
    if spec.training and spec.training.grid_study:
        yield from pool.map(spec.training.grid_study, spec.players)
    yield from thumb


def _rebuild(game: str, pool: Executor, only_thumb: bool) -> None:
    if not (plan := GAMES[game].study):
        return
    results = dict(stored_results(plan.results_file)) if only_thumb else {}
    for key, result in _results(game, pool, only_thumb):
        print(key, flush=True)
        results[key] = result
    if plan.store_verdicts and not only_thumb:
        list(pool.map(plan.store_verdicts, GAMES[game].players))
    lines = (f"{json.dumps(key)}: {json.dumps(result)}" for key, result in results.items())
    with processes.uninterrupted():
        plan.results_file.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")


def rebuild() -> None:
    parser = argparse.ArgumentParser(prog="python -m hanbun.studies", description=__doc__)
    parser.add_argument("--game", action="append", choices=list(GAMES), help="default: all")
    parser.add_argument("--thumb", action="store_true", help="only the rules of thumb and the grid")
    options = parser.parse_args()
    with processes.workers() as pool:
        for game in options.game or GAMES:
            _rebuild(game, pool, options.thumb)
