from collections import Counter
from fractions import Fraction
from itertools import combinations

import icepool
import pytest
from hypothesis import given
from hypothesis import strategies as st

from hanbun import ImpossibleCardsError, hanbunko


def keeps_seven(hand):
    splits = hanbunko.splits(hand)
    return any(sum(kept) >= 7 and not hanbunko.is_guilty(kept, offer) for kept, offer in splits)


def test_keeping_seven_innocently():
    assert hanbunko.hands(4).chance(keeps_seven) == Fraction(157654, 256595)


def test_hands_are_icepools_and_in_order():
    theirs = icepool.Deck(hanbunko.DECK).deal(4).expand()
    assert list(hanbunko.hands(4).items()) == [(hand, theirs.probability(hand)) for hand in theirs]


@given(st.lists(st.integers(0, 6), min_size=20, max_size=22).filter(any), st.data())
def test_the_hands_of_any_deck_are_those_of_brute_force(deck, data):
    held, lost = data.draw(st.integers(0, 2)), data.draw(st.integers(0, 8))
    known, gone, rest = deck[:held], deck[held : held + lost], deck[held + lost :]
    every = Counter(tuple(sorted([*known, *drawn])) for drawn in combinations(rest, 3 - held))
    hands = hanbunko.hands(3, known, gone, rules=hanbunko.Rules(copies=Counter(deck)))
    assert hands == {hand: Fraction(ways, every.total()) for hand, ways in every.items()}
    assert sum(hands.values()) == 1


def test_a_question_put_to_hands_agrees_with_the_function_made_for_it():
    assert hanbunko.hands(5, [2], [11]).map(sum) == hanbunko.sum_distribution(5, [2], [11])
    with pytest.raises(ImpossibleCardsError, match="one 11 too many"):
        hanbunko.hands(4, known=[11], gone=[11] * 4)


def test_doubt_odds_and_advice_give_frames():
    view = hanbunko.situation(3, known=[3], offer=[3, 4])
    shares, advice = hanbunko.doubt_odds(view).to_frame(), hanbunko.advise(view)
    assert shares[shares.guilty].chance.sum() == pytest.approx(575 / 1168)
    assert shares["sum"][(3, 5)] == 8
    assert advice.to_frame().loc["doubt", "worth"] == advice.choice("doubt").worth
