"""What advice, bots and reviews promise in both games."""

from itertools import pairwise
from random import Random

import pytest

import hanbun
from hanbun import hanbunko, kemono
from hanbun.core.work import finish
from hanbun.games import GAMES
from hanbun.teaching import review
from hanbun.wording import LANGUAGES, Words
from tests.playouts import finished, playout

TABLES = [(game, players) for game, spec in GAMES.items() for players in spec.players]
both = pytest.mark.parametrize("package", [hanbunko, kemono], ids=["hanbunko", "kemono"])


def positions(game, players):
    return list(playout(GAMES[game].deal(players, players), 1))


@pytest.mark.parametrize(("game", "players"), TABLES)
def test_advice_weighs_every_legal_move_and_says_why(game, players):
    spec = GAMES[game]
    for position in positions(game, players)[-2::-2]:
        view = position.view(position.to_move)
        advice = finish(spec.adviser.advising(view))
        moves = [choice.move for choice in advice.choices]
        assert sorted(map(str, moves)) == sorted(map(str, position.legal_moves()))
        for language in LANGUAGES:
            assert Words(language).say(advice.why)
            assert all(Words(language).say(spec.adviser.name_move(view, move)) for move in moves)


@pytest.mark.parametrize(("game", "players"), TABLES)
def test_bots_are_unchanged_when_cards_that_they_cannot_see_change(game, players):
    spec, changed = GAMES[game], 0
    for position in positions(game, players)[:-1:7]:
        seat = position.to_move
        other = spec.adviser.imagine(position.view(seat), Random(1))
        changed += other != position
        assert other.view(seat) == position.view(seat)
        for style in spec.styles:
            assert spec.bot(style, 5)(other.view(seat)) == spec.bot(style, 5)(position.view(seat))
    assert changed > 1


@both
def test_advice_is_refused_out_of_turn_and_after_the_end(package):
    game = package.Game.new(3, seed=1)
    with pytest.raises(hanbun.IllegalMoveError, match="isn't the turn of seat 1"):
        package.advise(game.view(1))
    with pytest.raises(hanbun.IllegalMoveError, match="over"):
        package.advise(finished(game, 1).view(0))
    with pytest.raises(hanbun.SetupError, match="View"):
        package.advise(game)


@pytest.mark.parametrize("game", GAMES)
def test_a_review_finds_each_decision_as_it_was_seen(game):
    spec, games = GAMES[game], positions(game, 3)
    made = [(g.view(1), after.moves[-1]) for g, after in pairwise(games)]
    wanted = [(view, move) for view, move in made if len(view.legal_moves()) > 1]
    assert list(review.decisions(spec.adviser, games[-1].view(1))) == wanted
    views = [games[-1].view(seat) for seat in range(3)]
    lines = review.scores_over_time(spec.adviser, views)
    assert [(line[0], line[-1]) for line in lines] == [(0, score) for score in games[-1].scores]


def test_a_review_puts_the_costliest_first_and_passes_the_best_move():
    spec, view = GAMES["hanbunko"], hanbunko.Game.new(3, seed=7).view(0)
    best, *_, bad, worst = (
        review.judge(spec.adviser, view, c.move)
        for c in finish(spec.adviser.advising(view)).choices
    )
    assert review.costliest([best, bad, worst]) == [worst, bad]
