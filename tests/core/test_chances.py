from fractions import Fraction

import pytest

from hanbun import ImpossibleCardsError, SetupError, hanbunko
from hanbun.core.chances import ROWS_SHOWN, Distribution

DIE = Distribution.of((face, 1) for face in range(1, 7))


def test_map_adds_the_chances_of_equal_outcomes_and_puts_them_in_order():
    assert list(DIE.map(lambda face: -(face // 4)).items()) == [(-1, 0.5), (0, 0.5)]
    assert DIE.map(lambda face: face % 3).given(bool).mean == Fraction(3, 2)


def test_outcomes_need_no_order():
    mixed = DIE.map(lambda face: "six" if face == 6 else None)
    assert mixed == {None: Fraction(5, 6), "six": Fraction(1, 6)}
    assert mixed.plot().data[0].x == ("None", "six")


def test_the_chance_of_what_cannot_happen_is_zero():
    assert (DIE.chance(lambda face: face > 6), DIE.chance(lambda face: face // 2)) == (
        0,
        Fraction(5, 6),
    )


def test_what_follows_from_a_sum_is_no_longer_called_one():
    sums = hanbunko.sum_distribution(2)
    assert sums.given(bool).to_frame().index.name == "sum"
    assert sums.map(bool).to_frame().index.name == "outcome"
    assert str(sums.map(bool)).startswith("Outcome")


def test_a_long_distribution_prints_its_start_and_says_what_it_left_out():
    long = Distribution.of(((n, n), 1) for n in range(ROWS_SHOWN + 5))
    assert "leaves out 5 outcomes" in str(long)
    assert len(long.to_frame()) == len(long)


def test_a_question_with_no_answer_is_refused_with_the_cause():
    pairs = DIE.map(lambda face: (face, face))
    for ask in (lambda: pairs.mean, lambda: pairs.at_least(2), lambda: pairs.at_most(2)):
        with pytest.raises(SetupError, match=r"\(1, 1\) isn't one.*map\(sum\)"):
            ask()
    with pytest.raises(SetupError, match="hashable"):
        pairs.map(list)
    with pytest.raises(SetupError, match="must be a function"):
        pairs.map(3)
    with pytest.raises(ImpossibleCardsError, match="No outcome passes"):
        pairs.given(lambda pair: pair[0] != pair[1])


def test_a_functions_own_error_comes_through():
    with pytest.raises(TypeError, match="has no len"):
        DIE.map(len)
