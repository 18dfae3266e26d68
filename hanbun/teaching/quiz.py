"""Quiz questions, made by playing random games until a suitable turn comes up."""

from dataclasses import replace
from functools import lru_cache
from random import Random

from hanbun.core.spec import AnySpec, Question
from hanbun.teaching.lessons import Deal, Lesson
from hanbun.teaching.story import outcome
from hanbun.wording import Phrase, Seat

PLAYERS = 3
NUMBER_CHOICES = 4


@lru_cache(maxsize=32)
def question(spec: AnySpec, kind: str, seed: int) -> Lesson:
    """A prediction, put to the seat that made the move before the last."""
    asked = spec.teaching.questions[kind]
    chance = Random(f"{kind} {seed}")
    while True:
        deal = Deal(PLAYERS, chance.getrandbits(32))
        game, seat = deal.game(spec), 0
        while (mover := game.to_move) is not None:
            move = chance.choice(game.legal_moves())
            after = game.play(move)
            if after.table.settled > game.table.settled and not after.over and mover != seat:
                start = game.view(seat)
                if asked.suits(spec.teaching.facts(start, outcome(start, after.view(seat)))):
                    opening = ", ".join(map(str, game.moves))
                    lesson = Lesson(
                        spec, kind, (), deal, seat, opening, script=[str(move)], predict=asked.fact
                    )
                    return replace(lesson, choices=_choices(lesson.answer, asked, chance))
            game, seat = after, mover


def _choices(answer: object, asked: Question, chance: Random) -> list[object]:
    if isinstance(answer, bool):
        return [True, False]
    if isinstance(answer, Seat | Phrase):
        return ["seats", *asked.other_choices]
    assert isinstance(answer, int)
    lowest = max(0, answer - chance.randrange(NUMBER_CHOICES))
    return list(range(lowest, lowest + NUMBER_CHOICES))
