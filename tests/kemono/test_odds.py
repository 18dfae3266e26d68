from collections import Counter
from fractions import Fraction
from itertools import combinations, product

import icepool
import pytest
from hypothesis import given
from hypothesis import strategies as st

import hanbun
from hanbun.kemono import bid_odds
from hanbun.kemono.card_set import stand_in
from hanbun.kemono.cards import BUNS, Value, worth
from hanbun.kemono.odds import fate_odds, lot_worth, rival_model

hands = st.lists(st.sampled_from(["1", "3", "3+", "4", "5", "5+", "6"]), min_size=1, max_size=4)


def wins(card, others, minimum, ties):
    bids = [float(bid.replace("+", ".5")) for bid in (card, *others)]
    standing = [bid for bid in bids if bids.count(bid) == 1]
    best = max(standing if ties == "next" else bids, default=None)
    return bids[0] in standing and bids[0] == best and bids[0] >= minimum


def test_reference_values():
    odds = bid_odds(["3", "4", "5", "6"], rivals=[list("123456")] * 2, minimum=3)
    assert list(odds.values()) == [Fraction(n, 36) for n in (7, 11, 17, 25)]


@given(hands, st.lists(hands, max_size=3), st.integers(0, 6), st.sampled_from(["next", "nobody"]))
def test_bids_agree_with_brute_force(hand, rivals, minimum, ties):
    tables = list(product(*rivals))
    expected = {
        card: Fraction(sum(wins(card, t, minimum, ties) for t in tables), len(tables))
        for card in hand
    }
    assert bid_odds(hand, rivals, minimum, ties) == expected
    assert {sum(odds.values()) for odds in fate_odds(hand, rivals, minimum, ties).values()} == {1}


def test_weighted_bids_agree_with_icepool():
    rival = icepool.Die({"0": 3, "3+": 1, "4": 2, "6": 1})
    won = icepool.map(lambda *bids: wins("4", bids, 2, "next"), rival, rival, rival)
    model = {None: 0.3, "3+": 0.1, "4": 0.2, "6": 0.1}
    assert bid_odds(["4"], [model] * 3, minimum=2) == {"4": won.probability(True)}


def test_rival_models():
    half = Fraction(1, 2)
    assert rival_model(BUNS, 5, "sensible", half) == {
        None: half,
        Value(5): half / 2,
        Value(6): half / 2,
    }
    assert rival_model(BUNS, 5, "high", Fraction(1))[Value(6)] == Fraction(2, 3)
    assert rival_model(BUNS, 5, "any", Fraction(1))[Value(1)] == Fraction(1, 6)
    assert rival_model(BUNS[:2], 5, "sensible", half) == {None: 1}
    assert rival_model(BUNS[:2], 5, "sensible", Fraction(1))[Value(1)] == half


def test_lot_worth_agrees_with_brute_force():
    coins, sizes, expected = stand_in().coins[5:16:2], [1, 2, 2, 9], Counter()
    for size in sizes:
        lots = list(combinations(coins, min(size, len(coins))))
        for lot in lots:
            expected[worth(lot)] += Fraction(1, len(lots) * len(sizes))
    assert lot_worth(coins, sizes) == expected


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ((["x"], []), "isn't a bid value"),
        ((["3"], ["45"]), "must be a list"),
        ((["3"], [{"4": -1}]), "0 or more"),
        ((["3"], [{"4": 0}]), "above 0"),
        ((["3"], [["4"]] * 4), "number of rivals"),
        ((["3"], [], 0, "split"), "'next', 'nobody'"),
        ((["3"], [range(99)]), "at most 30"),
    ],
)
def test_impossible_questions_are_refused(arguments, cause):
    with pytest.raises(hanbun.HanbunError, match=cause):
        bid_odds(*arguments)
