"""Quiz questions, made by playing random games until a suitable turn comes up."""

from dataclasses import replace
from functools import lru_cache
from random import Random

from hanbun.core.spec import Course
from hanbun.teaching.lessons import Lesson
from hanbun.wording import Phrase, Seat

PLAYERS = 3
NUMBER_CHOICES = 4


@lru_cache(maxsize=32)
def question(course: Course, kind: str, seed: int) -> Lesson:
    """A prediction, put to the seat that made the move before the last."""
    fact, suits = course.questions[kind]
    chance = Random(f"{kind} {seed}")
    while True:
        deal = {"players": PLAYERS, "seed": chance.getrandbits(32)}
        game, seat = course.deal(deal), 0
        while (mover := game.to_move) is not None:
            move = chance.choice(game.legal_moves())
            after = game.play(move)
            if after.table.settled > game.table.settled and not after.over and mover != seat:
                start = game.view(seat)
                if suits(course.facts(start, course.outcome(start, after.view(seat)))):
                    opening = ", ".join(map(str, game.moves))
                    lesson = Lesson(
                        course, kind, (), deal, seat, opening, script=[str(move)], predict=fact
                    )
                    return replace(lesson, choices=_choices(lesson.answer, fact, chance))
            game, seat = after, mover


def _choices(answer: object, fact: str, chance: Random) -> list[object]:
    if isinstance(answer, bool):
        return [True, False]
    if isinstance(answer, Seat | Phrase):
        return ["seats", "nobody"] if fact == "taker" else ["seats"]
    assert isinstance(answer, int)
    lowest = max(0, answer - chance.randrange(NUMBER_CHOICES))
    return list(range(lowest, lowest + NUMBER_CHOICES))
