"""Every wrong move of every lesson is told in words that fit it."""

import re

import pytest

from hanbun.widgets.parts.names import by_animal
from hanbun.wording import LANGUAGES, Words
from tests.teaching.test_lessons import EVERY, GOALS, every_ending


def split_fault(hand, moves, best):
    """Judged from the moves alone, apart from the engine."""
    kept = sum(map(int, moves[-1].split()[1:]))
    offered = sum(hand) - kept
    if kept > offered:
        return rf"{kept} and offered only .*{offered}, so you were guilty"
    if kept >= 9:
        return rf"no more than you offered, but after One More, .*{kept} is guilty"
    return None if kept == best else f"innocent and scored {kept}, but .* {best}"


def even_fault(moves):
    kept = sum(map(int, moves[-1].split()[1:]))
    return None if kept == 7 else rf"{kept} and offered .*{14 - kept}\. Those aren't worth the same"


def bluff_fault(moves):
    kept = sum(map(int, moves[-1].split()[1:]))
    return None if kept > 11 else rf"{kept} and offered .*{22 - kept}\. That is no bluff"


def one_more_fault(moves):
    if moves[0] != "one more":
        return "without calling One More"
    return split_fault([1, 1, 2, 4, 8], moves, 8)


def buy_fault(moves):
    if "buy B6" in moves:
        return None
    return "not the strongest card on sale" if "buy" in moves[0] else "You bought nothing"


def pass_fault(moves):
    if moves[0].startswith("bid"):
        return f"You bid your {moves[0][4:]}. It couldn't win"
    return None if moves == ("pass",) else "Buying cost you 1 coin"


def by_move(faults):
    return lambda moves: faults[moves[0]]


NO_BID = {"pass": "You didn't bid", "bid 1": "Your 1 missed the minimum of 2"}
FAULTS = {
    "hanbunko-split": even_fault,
    "hanbunko-accept": by_move({"accept": None, "doubt": "You doubted"}),
    "hanbunko-bluff": bluff_fault,
    "hanbunko-right-doubt": by_move({"accept": "You accepted", "doubt": None}),
    "hanbunko-safe-split": lambda moves: split_fault([2, 4, 5, 6], moves, 8),
    "hanbunko-one-more": one_more_fault,
    "hanbunko-under-nine": lambda moves: split_fault([2, 4, 5, 6, 7], moves, 8),
    "hanbunko-ending": by_move({"accept": None, "doubt": "doubt was wrong, so you scored 0"}),
    "hanbunko-last-answer": by_move({"accept": None, "doubt": "doubt was wrong, so you scored 3"}),
    "kemono-bid": by_move(
        NO_BID
        | {
            "bid 2": "Your 2 matched a rival's bid",
            "bid 3": "Your 3 was outbid by Fox",
            "bid 4": "Your 4 matched a rival's bid",
            "bid 5": None,
            "bid 6": "Your 6 won, but a lower card",
        }
    ),
    "kemono-pass": pass_fault,
    "kemono-slip-through": by_move(
        NO_BID
        | {f"bid {bid}": f"Your {bid} won, but a lower card" for bid in (3, 4, 6)}
        | {"bid 2": None, "bid 5": "Your 5 matched a rival's bid"}
    ),
    "kemono-buy": buy_fault,
}


@pytest.mark.parametrize("name", GOALS)
def test_each_wrong_move_is_told_what_was_wrong_with_it(name):
    lesson = EVERY[name]
    english, *others = (by_animal(Words(language), lesson.start) for language in LANGUAGES)
    for moves, attempt in every_ending(lesson):
        fault = FAULTS[name](moves)
        assert (attempt.miss is None) == (fault is None), moves
        if fault:
            assert re.search(fault, english.say(attempt.miss)), moves
            assert not any(words.say(attempt.miss).isascii() for words in others)
