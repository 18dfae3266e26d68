from dataclasses import replace

import pytest

from hanbun.core.advice import Advice, Choice
from hanbun.core.work import finish
from hanbun.games import GAMES
from hanbun.hanbunko import Rules, advise, situation
from hanbun.hanbunko.moves import Call
from hanbun.teaching import progress
from hanbun.teaching.drills import Answer, Order, answer_of, dealing, mistakes_open
from hanbun.teaching.progress import Progress, Rating
from hanbun.teaching.review import Judged
from hanbun.wording import Phrase

RIGHT = Answer("answer", right=True, lost=0.0, luck=0.5, hard=False)
WRONG = replace(RIGHT, right=False, lost=2.5)


@pytest.mark.parametrize(
    ("game", "kind"), [(game, kind) for game, spec in GAMES.items() for kind in spec.training.kinds]
)
def test_each_kind_is_dealt(game, kind):
    view = finish(dealing(Order(game, 1, kind, players=4)))
    assert (GAMES[game].training.kind_of(view), view.players) == (kind, 4)
    assert mistakes_open(finish(GAMES[game].adviser.advising(view)))


@pytest.mark.parametrize("kind", GAMES["hanbunko"].training.kinds)
def test_some_move_is_a_mistake_in_every_drill(kind):
    for number in range(12):
        assert mistakes_open(advise(finish(dealing(Order("hanbunko", number, kind, 3)))))


def test_a_position_in_which_no_choice_matters_does_not_come_back():
    missed = Progress().after_new(0, "missed", WRONG)
    assert missed.after_known("missed", replace(RIGHT, luck=1)).repeats == ()


def test_a_number_always_deals_the_same_drill():
    first, again, other = (finish(dealing(Order("hanbunko", n, "split", 3))) for n in (5, 5, 6))
    assert first == again != other


def test_a_kind_that_the_rules_leave_out_gives_way_to_another():
    view = finish(dealing(Order("hanbunko", 0, "call", 3, Rules(one_more=False))))
    assert len(view.legal_moves()) > 1
    assert Call.ONE_MORE not in view.legal_moves()


@pytest.mark.parametrize(
    ("accept", "doubt", "expected"),
    [
        ({"worth": 3}, {"worth": 2.8}, (True, 0.2, 1, False)),
        ({"worth": 3}, {"worth": 1}, (False, 2, 0.5, True)),
        ({"worth": 3, "mix": 0.8}, {"worth": 1, "mix": 0.2}, (False, 2, 0.5, True)),
        ({"worth": 3, "win": 0.5}, {"worth": 0, "win": 0.49}, (True, 3, 1, False)),
        ({"worth": 0, "win": 0.5}, {"worth": 3, "win": 0.4}, (False, 0, 0.5, True)),
    ],
    ids=["toss-up", "mistake", "no excuse", "as likely to win", "less likely to win"],
)
def test_a_doubt_is_wrong_only_where_a_review_would_list_it(accept, doubt, expected):
    view = situation(3, offer=[1], known=[8])  # the rules of thumb doubt
    choices = Choice(Call.ACCEPT, **accept), Choice(Call.DOUBT, **doubt)
    answer = answer_of(Judged(view, Advice(choices, Phrase("yes"), Phrase("yes")), choices[1]))
    assert (answer.right, round(answer.lost, 2), answer.luck, answer.hard) == expected


@pytest.mark.parametrize(
    ("answer", "change"),
    [
        (RIGHT, 16),
        (WRONG, -48),
        (replace(RIGHT, hard=True), 29),
        (replace(WRONG, hard=True), -35),
        (replace(RIGHT, luck=1), 0),
    ],
)
def test_a_rating_moves_by_what_luck_and_the_drill_leave_to_skill(answer, change):
    assert Rating("answer").after(answer).points == 1000 + change


def test_a_miss_comes_back_after_longer_gaps_until_it_is_learnt():
    now, returns = Progress().after_new(0, "missed", WRONG), []
    for _ in range(80):
        if now.due():
            returns.append(now.answered)
            now = now.after_known("missed", WRONG if len(returns) == 2 else RIGHT)
        else:
            now = now.after_new(now.dealt, "new", RIGHT)
    assert returns == [1 + 3, 5 + 10, 16 + 3, 20 + 10, 31 + 30]
    assert now.repeats == ()
    assert now.rating("answer").drills == 81 - len(returns)


def test_answering_a_miss_before_it_is_due_doesnt_put_it_off():
    missed = Progress().after_new(0, "missed", WRONG)
    assert missed.after_known("missed", RIGHT) == missed


@pytest.mark.parametrize(("length", "kept"), [(10, progress.MOST_REPEATS), (30_000, 3)])
def test_progress_is_bounded_and_keeps_the_latest_misses(length, kept):
    now = Progress()
    for number in range(400):
        now = now.after_new(number, str(number).zfill(length), replace(WRONG, luck=0.9))
    assert [int(repeat.drill[-3:]) for repeat in now.repeats] == list(range(400 - kept, 400))
    assert now.rating("answer").points == progress.RATINGS[0]
    assert now.after_known("x" * 200_000, WRONG).repeats == now.repeats
