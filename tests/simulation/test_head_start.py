from random import Random

import pytest

from hanbun.games import GAMES
from hanbun.studies import head_start
from hanbun.studies.head_start import HeadStartStudy, tallies
from tests.widgets.panels import STRATEGY
from tests.widgets.reader import Reader


def test_a_head_start_can_make_a_tie_and_a_tie_is_shared():
    assert [seat.won for seat in tallies([(5, 3), (9, 1)], (0, 2))] == [1.5, 0.5]


def test_the_search_gives_back_what_the_seats_were_docked():
    chance = Random(1)
    games = [tuple(chance.randrange(12) - lost for lost in (0, 1, 4)) for _ in range(3000)]
    assert head_start.for_any_seats(games) == (0, 1, 4)
    assert head_start.for_last_seat(games) in [(0, 0, 3), (0, 0, 4)]


def test_the_search_ends_where_no_head_start_will_do():
    assert head_start.for_any_seats([(100, 0)]) == (0, 0)


@pytest.mark.parametrize("players", GAMES["hanbunko"].players)
def test_a_stored_search_starts_as_the_engine_plays_now(players):
    study = HeadStartStudy("hanbunko", players)
    assert study.scores("search", 1) == [study.stored_first()]
    assert {seat.games for _, seats in study.stored() for seat in seats} == {head_start.GAMES}


def test_tips_gives_the_head_starts_that_were_found():
    _, (lasts, _), (everyones, seats) = HeadStartStudy("hanbunko", 4).stored()
    text = Reader(STRATEGY["hanbunko"]["head-start"]("en")).tap("players:4").text
    assert f"head start of {lasts[-1]} points" in text
    assert "start them on {}, {}, {} and {} points".format(*everyones) in text
    assert head_start.unfairness(seats) <= head_start.TOLERANCE
