from collections import Counter
from fractions import Fraction
from itertools import combinations, product

import icepool
import pytest
from hypothesis import given
from hypothesis import strategies as st

import hanbun
from hanbun.core.counting import mean, without
from hanbun.hanbunko import Cheater, doubt_odds, even_split_chance, sum_distribution
from hanbun.hanbunko.cards import COPIES, DECK
from hanbun.hanbunko.odds import gap_distribution, safe_keep_after_one_more

shuffles = st.permutations(DECK)


def splits(hand):
    for mine in product((True, False), repeat=len(hand)):
        if any(mine) and not all(mine):
            kept = sorted(card for card, keep in zip(hand, mine, strict=True) if keep)
            yield kept, sorted(without(hand, kept))


def guilty(kept, offer, one_more):
    return sum(kept) > sum(offer) or (one_more and sum(kept) >= 9)


def chances(outcomes):
    counts = Counter(outcomes)
    return {key: Fraction(count, counts.total()) for key, count in counts.items()}


def test_reference_values():
    assert mean(sum_distribution(4)) == Fraction(308, 19)
    assert mean(sum_distribution(5)) == Fraction(385, 19)
    assert even_split_chance(4) == Fraction(64947, 256595)
    assert even_split_chance(5) == Fraction(108463, 307914)
    assert doubt_odds([3, 4], known=[3]).guilty == Fraction(575, 1168)
    assert doubt_odds([11], known=[5]).guilty == Fraction(1667, 2701)
    assert doubt_odds([6, 6], known=[2], one_more=True).guilty == Fraction(1637, 2628)
    assert doubt_odds([3, 4], known=[3], elder=Cheater(0.5)).guilty == Fraction(506, 1339)


@pytest.mark.parametrize("size", range(1, 6))
def test_sums_agree_with_icepool(size):
    die = icepool.Deck({**COPIES, 11: 2}).deal(size).sum()
    expected = {total: Fraction(ways, die.denominator()) for total, ways in die.items()}
    assert sum_distribution(size, gone=[11, 11]) == expected


def test_even_splits_agree_with_icepool():
    hands = icepool.Deck(COPIES).deal(4).expand()
    even = hands.map(lambda hand: any(sum(a) == sum(b) for a, b in splits(hand)), star=False)
    assert even_split_chance(4) == even.probability(True)


@given(shuffles, st.integers(1, 5), st.integers(0, 2))
def test_sums_and_gaps_agree_with_brute_force(deck, size, seen):
    known, pool, gone = deck[: min(seen, size)], deck[2:11], deck[min(seen, size) : 2] + deck[11:]
    hands = [[*known, *drawn] for drawn in combinations(pool, size - len(known))]
    assert sum_distribution(size, known, gone) == chances(map(sum, hands))
    gaps = [min(abs(sum(a) - sum(b)) for a, b in splits(hand)) for hand in hands if size > 1]
    assert gap_distribution(size, known, gone) == chances(gaps)


@given(shuffles)
def test_one_more_agrees_with_brute_force(deck):
    hands = [[*deck[:4], card] for card in deck[4:20]]
    best = [max(sum(a) for a, b in splits(hand) if not guilty(a, b, True)) for hand in hands]
    assert safe_keep_after_one_more(deck[:4], deck[20:]) == chances(best)


@given(shuffles, st.integers(2, 5), st.integers(0, 2), st.sampled_from([None, 0, 0.3, 1]))
def test_doubt_odds_agree_with_brute_force(deck, size, seen, rate):
    known, pool, gone, one_more = deck[:seen], deck[seen:9], deck[9:], size == 5
    offer = sorted(deck[1 : 1 + size // 2])
    weights = Counter()
    for drawn in combinations(pool, size - seen):
        ways = list(splits([*known, *drawn]))
        cheats = [way for way in ways if guilty(*way, one_more)]
        fair = [way for way in ways if way not in cheats]
        fair = [way for way in fair if sum(way[0]) == max(sum(kept) for kept, _ in fair)]
        cheating = Fraction(str(rate or 0)) if cheats else Fraction(0)
        mixes = (
            [(ways, Fraction(1))] if rate is None else [(cheats, cheating), (fair, 1 - cheating)]
        )
        for options, share in mixes:
            for kept, offered in options:
                weights[sum(kept)] += share / len(options) * (offered == offer)
    arguments = (offer, known, gone, one_more, "random" if rate is None else Cheater(rate), size)
    if not weights.total():
        with pytest.raises(hanbun.ImpossibleCardsError):
            doubt_odds(*arguments)
        return
    odds = doubt_odds(*arguments)
    assert odds.kept_sum == {kept: w / weights.total() for kept, w in weights.items() if w}
    assert odds.guilty == sum(
        p for kept, p in odds.kept_sum.items() if guilty([kept], offer, one_more)
    )


def test_points_if_doubted():
    # The hidden share can only be 3 5: guilty, so the elder keeps the 3 and the younger scores 3.
    odds = doubt_odds([1, 2], known=[1, 2, 3, 5])
    assert (odds.guilty, odds.points_if_doubted()) == (1, (3, 3))


@pytest.mark.parametrize(
    ("ask", "cause"),
    [
        (lambda: sum_distribution(4, known=[11], gone=[11] * 4), "one 11 too many"),
        (lambda: sum_distribution(6), "from 1 to 5"),
        (lambda: sum_distribution(1, known=[1, 2]), "don't fit"),
        (lambda: sum_distribution(4, gone=DECK[2:]), "cards left number 2"),
        (lambda: even_split_chance(4, known=[9]), "value 9"),
        (lambda: doubt_odds([]), "empty"),
        (lambda: doubt_odds([1, 2, 3], known=[4, 5]), "could offer"),
        (lambda: doubt_odds([11], gone=[11] * 4), "one 11 too many"),
        (lambda: doubt_odds([1], elder="kind"), "Cheater"),
        (lambda: doubt_odds([1], one_more=True, size=3), "One More"),
        (lambda: Cheater(float("nan")), "from 0 to 1"),
    ],
)
def test_impossible_questions_are_refused(ask, cause):
    with pytest.raises(hanbun.HanbunError, match=cause):
        ask()
