import pytest

from hanbun.games import GAMES
from hanbun.teaching.lessons import lessons
from hanbun.teaching.rulebook import rulebook
from hanbun.teaching.story import told
from hanbun.wording import LANGUAGES, Phrase, Seat, Words
from tests.playouts import playout

every_game = pytest.mark.parametrize("spec", GAMES.values(), ids=lambda spec: spec.name)
EVERY = {
    f"{c.name}-{name}": x
    for c in (GAMES["hanbunko"], GAMES["kemono"])
    for name, x in lessons(c).items()
}
GOALS = [name for name, lesson in EVERY.items() if lesson.goal]
NOBODY = Phrase("choice.nobody")
# Worked out from the rules, apart from the engine. The prose beside each lesson relies on them.
ANSWERS = {
    "hanbunko-setup": Seat(3),
    "hanbunko-fresh-hand": 4,
    "hanbunko-hand-not-points": 0,
    "hanbunko-carried-hand": 1,
    "hanbunko-wrong-doubt": False,
    "hanbunko-halving": 2,
    "hanbunko-single-card": 0,
    "hanbunko-skip": Seat(2),
    "hanbunko-skip-twice": Seat(1),
    "hanbunko-nine": True,
    "hanbunko-signal": True,
    "hanbunko-last-seat-draws": 0,
    "hanbunko-deck-out": 6,
    "hanbunko-winner": Seat(0),
    "kemono-cards": 6,
    "kemono-setup": 8,
    "kemono-lot": 3,
    "kemono-turn-order": Seat(2),
    "kemono-under-minimum": NOBODY,
    "kemono-clean-up": 5,
    "kemono-void": Seat(2),
    "kemono-pay-by-count": 3,
    "kemono-blue-voids-bun": Seat(2),
    "kemono-plus": Seat(0),
    "kemono-plus-voids-plus": Seat(2),
    "kemono-plus-minimum": NOBODY,
    "kemono-last-round": Seat(0),
}


def every_ending(lesson, moves=()):
    attempt = lesson.attempt(moves)
    if attempt.finished:
        yield moves, attempt
    else:
        for move in attempt.view.legal_moves():
            yield from every_ending(lesson, (*moves, str(move)))


@every_game
def test_every_rule_is_in_a_lesson(spec):
    taught = {rule for lesson in lessons(spec).values() for rule in lesson.rules}
    assert taught == set(rulebook(spec).rules)


@pytest.mark.parametrize("name", GOALS)
def test_a_goal_can_be_reached_and_missed(name):
    lesson = EVERY[name]
    misses = [attempt.miss for _, attempt in every_ending(lesson)]
    assert lesson.solved.finished
    assert None in misses
    assert any(misses)


@pytest.mark.parametrize("name", [name for name in GOALS if "points" in EVERY[name].goal])
def test_no_innocent_line_scores_more_than_the_solution(name):
    lesson = EVERY[name]
    mine = (a.facts for _, a in every_ending(lesson))
    fair = (f["points"] for f in mine if not (f["guilty"] and f["elder"] == Seat(lesson.seat)))
    assert max(fair) == lesson.solved.facts["points"]


@pytest.mark.parametrize("name", [name for name in EVERY if name not in GOALS])
def test_a_prediction_has_one_right_choice_and_a_wrong_one(name):
    lesson = EVERY[name]
    assert lesson.answer == ANSWERS[name]
    assert lesson.options.count(lesson.answer) == 1 < len(lesson.options)


@every_game
@pytest.mark.parametrize("language", LANGUAGES)
def test_whole_games_are_narrated_under_every_rule(spec, language):
    words, rules = Words(language), set()
    for seed in range(24):
        players = spec.players[seed % len(spec.players)]
        switches = {switch.name: switch.settings[-(seed // 3 % 2)] for switch in spec.switches}
        games = list(playout(spec.deal(players, seed, spec.rules(**switches)), seed))
        end = games[-1].view(0)
        tips = [spec.teaching.tip(game.view(game.to_move)) for game in games[:-1:5]]
        story = told(end.at_start(), end)
        assert all("{" not in words.say(phrase) for phrase in story + tips)
        rules |= {phrase.rule for phrase in story}
    # Nothing happens under these: they describe the cards and the order of play.
    assert set(rulebook(spec).rules) - rules <= {"H1", "K1", "K4"}
