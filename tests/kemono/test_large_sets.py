"""Advice is bounded, and pauses often, whatever the card set. Work is counted, never timed."""

import sys

import pytest

from hanbun import kemono
from hanbun.kemono.ai.advice import advising
from hanbun.kemono.card_set import from_text


def last_but_one(kinds=21, lot=4, blues=6, price=1, reds=9):
    rows = [f"coin,c{n},,{n + 1}" for n in range(kinds)]
    rows += [f"red,r{n},{n % 200},{lot}" for n in range(reds)]
    rows += [f"blue,b{n},{price},{n + 3}" for n in range(blues)]
    cards = from_text("\n".join(["kind,name,cost,gives", *rows]))
    return kemono.Game.new(2, 1, cards=cards, rules=kemono.Rules(rounds=2)).view(0)


def lines_between_pauses(view):
    """The lines of Python run from each pause to the next, and the advice."""
    counts, work, tracing = [0], advising(view), sys.gettrace()

    def count(frame, event, argument):
        counts[-1] += 1
        assert counts[-1] < 200_000, "too long without a pause"
        return count

    sys.settrace(count)
    try:
        while True:
            next(work)
            counts.append(0)
    except StopIteration as end:
        return counts, end.value
    finally:
        sys.settrace(tracing)


@pytest.mark.parametrize(
    "box",
    [
        {},
        {"kinds": 500, "lot": 20},
        {"kinds": 500, "lot": 1, "reds": 400},
        {"blues": 270, "price": 0},
    ],
    ids=str,
)
def test_a_large_set_takes_no_more_work_than_a_small_one(box):
    view = last_but_one(**box)
    counts, advice = lines_between_pauses(view)
    assert sum(counts) < 1_000_000
    assert {choice.move for choice in advice.choices} == set(view.legal_moves())
