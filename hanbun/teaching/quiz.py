"""Quiz questions, made by playing random games until a suitable turn comes up."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from random import Random

from hanbun.core.spec import AnySpec, Facts, Question
from hanbun.teaching.lessons import Deal, Lesson
from hanbun.teaching.story import outcome
from hanbun.wording import Phrase, Seat

NUMBER_CHOICES = 4
# Up to this many turns are passed over, or most questions would be about the first.
MOST_TURNS_BEFORE = 3


@lru_cache(maxsize=32)
def question(spec: AnySpec, kind: str, seed: int) -> Lesson:
    """A prediction, put to the seat that made the move before the last."""
    asked = spec.teaching.questions[kind]
    chance = Random(f"{kind} {seed}")
    way = chance.choice((True, False))

    def suits(facts: Facts) -> bool:
        return asked.suits(facts) and (not asked.either_way or asked.either_way(facts) == way)

    while True:
        # At one size of table, the same seat would always come next.
        deal = Deal(chance.choice(spec.players), chance.getrandbits(32))
        game, seat = deal.game(spec), 0
        earliest = chance.randrange(MOST_TURNS_BEFORE + 1)
        while (mover := game.to_move) is not None:
            move = _any_move(game.legal_moves(), chance)
            after = game.play(move)
            settles = after.table.settled > game.table.settled >= earliest
            if settles and not after.over and mover != seat:
                start = game.view(seat)
                if suits(spec.teaching.facts(start, outcome(start, after.view(seat)))):
                    opening = ", ".join(map(str, game.moves))
                    lesson = Lesson(
                        spec, kind, (), deal, seat, opening, script=[str(move)], predict=asked.fact
                    )
                    return replace(lesson, choices=_choices(lesson.answer, asked, chance))
            game, seat = after, mover


def _any_move(moves: Sequence[object], chance: Random) -> object:
    """Each kind of move, named by its first word, is as likely as any other."""
    kinds: dict[str, list[object]] = {}
    for move in moves:
        kinds.setdefault(str(move).split()[0], []).append(move)
    return chance.choice(chance.choice(list(kinds.values())))


def _choices(answer: object, asked: Question, chance: Random) -> list[object]:
    if isinstance(answer, bool):
        return [True, False]
    if isinstance(answer, Seat | Phrase):
        return ["seats", *asked.other_choices]
    assert isinstance(answer, int)
    lowest = max(0, answer - chance.randrange(NUMBER_CHOICES))
    return list(range(lowest, lowest + NUMBER_CHOICES))
