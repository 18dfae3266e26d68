from collections import Counter

import pytest

from hanbun.games import GAMES
from hanbun.teaching.quiz import question
from hanbun.widgets.parts.names import by_animal
from hanbun.wording import LANGUAGES, Words, catalogue

KINDS = [(spec.name, kind) for spec in GAMES.values() for kind in spec.teaching.questions]
SEEDS = range(33, 47)


@pytest.mark.parametrize(("game", "kind"), KINDS)
def test_no_question_can_be_answered_without_reading_it(game, kind):
    asked = [question(GAMES[game], kind, seed) for seed in SEEDS]
    assert all(q.options.count(q.answer) == 1 for q in asked)
    # A seat's number varies even when its name on the page doesn't.
    as_shown = Counter(by_animal(Words(), q.start).say(q.answer) for q in asked)
    places = Counter(q.options.index(q.answer) for q in asked)
    assert max(*as_shown.values(), *places.values()) <= 0.75 * len(asked)


@pytest.mark.parametrize("seed", SEEDS)
def test_every_quiz_asks_about_one_more_and_says_so_whenever_it_bears_on_a_doubt(seed):
    spec = GAMES["hanbunko"]
    turns = {kind: question(spec, kind, seed).solved.facts for kind in spec.teaching.questions}
    called = [kind for kind, turn in turns.items() if turn["one_more"] and turn["doubted"]]
    assert called == ["limit"]
    for language in LANGUAGES:
        name = Words(language)("hanbunko.one-more").rstrip("!")
        assert name in catalogue(language)["hanbunko.quiz.limit"]
