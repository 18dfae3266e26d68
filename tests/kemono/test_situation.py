"""A position in one line."""

import pytest

import hanbun
from hanbun import kemono
from hanbun.kemono import situation
from hanbun.kemono.cards import Blue, Coin, Red

LOT = {"minimum": 3, "lot": [3, 2]}


def test_it_is_the_table_of_the_same_turn_of_a_real_game():
    game = kemono.Game.new(3, seed=7).play("bid 6").play("pass")
    real = game.table.round
    view = situation(
        3,
        minimum=real.minimum,
        lot=[coin.points for coin in real.lot],
        market=[card.name for card in game.table.market],
        acted=["bid", "pass"],
    )
    assert (view.seat, view.table) == (2, game.table)
    assert [view.unseen(kind) for kind in (Coin, Red, Blue)] == [
        game.view(2).unseen(kind) for kind in (Coin, Red, Blue)
    ]


def test_hands_and_purses_go_round_from_the_seat_that_decides():
    view = situation(
        3, **LOT, hand=[6, "3+", 2], rivals=[[1, 6], [4, 5]], purses=[[3], [], [1, 1]], round=8
    )
    assert (view.seat, view.to_move, view.scores) == (1, 1, (2, 3, 0))
    hands = [" ".join(map(str, hand)) for hand in view.table.hands]
    assert hands == ["4 5", "2 3+ 6", "1 6"]
    assert "B1" not in [card.name for card in view.unseen(Blue)]
    assert str(kemono.advise(view).choices[0].move) == "bid 6"
    assert hanbun.loads(hanbun.dumps(view)) == view


@pytest.mark.parametrize(
    ("given", "played"),
    [({}, 0), ({"hand": [5, 6]}, 4), ({"purses": [[1], [2]]}, 2), ({"gone": ["r1", "gold"]}, 1)],
)
def test_the_round_is_the_earliest_that_fits(given, played):
    assert situation(2, **LOT, **given).table.round.number == played


def test_a_short_pile_lays_what_it_has():
    cards = kemono.CardSet.of([Coin(5, "c"), Red(1, 3, "a"), Red(2, 3, "b")])
    assert situation(2, minimum=2, lot=[5], cards=cards).table.round.red.name == "b"


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ({"minimum": 6}, "minimum of 6 and lays 2 coins.*6x4"),
        ({"gone": ["R5"]}, "No red card left"),
        ({"lot": [3, 4]}, "No coin worth 4"),
        ({"purses": [[3] * 7, []]}, "No coin worth 3"),
        ({"purses": [[3]]}, "purses must hold 2 lists"),
        ({"rivals": [1, 2]}, "rivals must hold 1 list"),
        ({"hand": [1, 1]}, "one 1 too many"),
        ({"hand": ["3+"], "market": ["B1"]}, "one 3\\+ too many"),
        ({"hand": [6], "round": 2}, "round 6 or later"),
        ({"hand": [6], "rules": kemono.Rules(rounds=3)}, "round 6 or later"),
        ({"round": 9}, "from 1 to 8"),
        ({"market": ["gold"]}, "Only blue cards"),
        ({"market": ["B1", "B2", "B3"]}, "at most 2"),
        ({"market": ["B9"]}, "No card named 'B9'"),
        ({"acted": ["bid", "bid"]}, "at most 1"),
        ({"acted": ["buy"]}, "'acted' must be one of"),
        ({"acted": ["bid"], "rivals": [[]]}, "no cards left"),
    ],
)
def test_an_impossible_one_is_refused_with_its_cause(given, cause):
    with pytest.raises(hanbun.HanbunError, match=cause):
        situation(2, **LOT | given)
