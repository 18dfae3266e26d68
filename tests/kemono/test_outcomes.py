from collections import Counter
from fractions import Fraction
from itertools import combinations

import pytest

from hanbun import HanbunError, kemono
from hanbun.kemono.card_set import UNENTERED, stand_in
from hanbun.kemono.cards import Coin, Red, Value
from hanbun.widgets import Book

BUNS = [1, 2, 3, 4, 5, 6]


@pytest.mark.parametrize("size", range(5))
def test_lots_are_those_of_brute_force(size):
    points = [coin.points for coin in stand_in().coins_besides([3, 3, 1])]
    every = Counter(combinations(points, size))
    expected = {lot: Fraction(ways, every.total()) for lot, ways in every.items()}
    assert kemono.lots(size, gone=[3, 3, 1]) == expected


def test_without_a_size_any_red_card_lays_the_lot():
    sizes = Counter(red.coins for red in stand_in().reds)
    assert kemono.lots().map(len) == {size: Fraction(reds, 9) for size, reds in sizes.items()}
    assert kemono.lots(gone=[1] * 7 + [2] * 7 + [3] * 6) == {(3,): 1}


def test_a_views_next_lot_is_the_lot_tools():
    view = kemono.Game.new(2, seed=3).play_all(["bid 6", "pass"]).view(0)
    assert kemono.lots(view).map(sum) == Book("kemono").odds("lot", view).value


@pytest.mark.parametrize(("card", "chance"), [(3, "7/36"), (4, "11/36"), (6, "25/36")])
def test_a_rounds_bids_give_the_known_odds(card, chance):
    rounds = kemono.bids([[card], BUNS, BUNS])
    assert rounds.map(lambda bids: kemono.winner(bids, minimum=3))[0] == Fraction(chance)


def test_a_views_bids_agree_with_its_bid_odds():
    game = kemono.Game.new(3, seed=1).play("pass")
    rounds = kemono.bids(game.play("bid 6").view(1))
    assert set(rounds.map(lambda bids: bids[:2])) == {(None, Value(6))}
    won = rounds.chance(lambda bids: kemono.winner(bids, game.table.round.minimum) == 1)
    assert won == kemono.bid_odds(game.view(1))[6]


def test_equal_bids_are_void_and_the_switch_says_who_wins_then():
    bids = [6, "6", 3, None]
    assert kemono.fates(bids, minimum=3) == ("void", "void", "wins", None)
    assert kemono.winner(bids, minimum=3, ties="nobody") is None
    assert kemono.fates(["3+", 5], minimum=4) == ("too-low", "wins")


def test_a_round_prints_as_a_record_spells_it():
    assert str(kemono.bids([["3+"], [None]])).splitlines()[1].startswith("3+ -")


VARIED = kemono.CardSet.of([*(Coin(n, str(n)) for n in range(200)), *[Red(1, 20, "red")] * 2])


@pytest.mark.parametrize(
    ("ask", "cause"),
    [
        (lambda: kemono.lots(22), "coins in the lot.*0 to 21"),
        (lambda: kemono.lots(1, gone=[9]), "9"),
        (lambda: kemono.lots(cards=UNENTERED), "faces"),
        (lambda: kemono.lots(cards=VARIED), "too many to list"),
        (lambda: kemono.lots(kemono.situation(2, minimum=1, lot=[1], round=8)), "no round to come"),
        (lambda: kemono.lots(kemono.Game.new(2)), "View"),
        (lambda: kemono.bids([]), "number of players"),
        (lambda: kemono.bids([range(40)]), "30"),
        (lambda: kemono.winner(["high"]), "high"),
    ],
)
def test_a_question_with_no_answer_is_refused_with_the_cause(ask, cause):
    with pytest.raises(HanbunError, match=cause):
        ask()
