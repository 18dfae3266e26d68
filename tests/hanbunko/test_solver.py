"""The solver beside a linear program, and the shipped tables beside what they claim."""

from collections import Counter, defaultdict
from itertools import combinations, product

import numpy as np
import pytest
from scipy.optimize import linprog

from hanbun.core.counting import without
from hanbun.hanbunko.ai import balanced
from hanbun.hanbunko.rules import PLAYERS, Rules
from hanbun.hanbunko.solver import evaluate, store
from hanbun.hanbunko.solver.model import Model, Profile
from hanbun.hanbunko.solver.solve import solve

SMALL_DECK = {1: 10, 2: 6, 4: 2, 7: 2}
TABLES = list(product(PLAYERS, (Rules(one_more=False), Rules())))


def one_turn_by_linear_program(known, rules):
    """The elder's lead in one turn of two players, from a list of the physical deals."""
    deck, one_more, full = without(rules.deck, known), rules.one_more, rules.hand_size
    deals = list(combinations(range(len(deck)), full - len(known)))
    dealt, grown = Counter(), defaultdict(Counter)
    for places in deals:
        hand = tuple(sorted((*known, *(deck[i] for i in places))))
        dealt[hand] += 1 / len(deals)
    for hand in dealt if one_more else ():
        left = without(deck, without(hand, known))
        for card in left:
            grown[tuple(sorted((*hand, card)))][hand] += 1 / len(left)

    # The variables are the chances of each call and split, and a worth for each thing seen.
    totals, bounds = [], defaultdict(dict)
    for hand in (*dealt, *grown):
        splits = {kept for size in range(1, len(hand)) for kept in combinations(hand, size)}
        row = {("keep", hand, kept): 1 for kept in splits}
        if hand in dealt:
            totals.append((row | {("call", hand): one_more}, dealt[hand]))
        else:
            totals.append((row | {("call", old): -p for old, p in grown[hand].items()}, 0))
        for kept in splits:
            offer, called = without(hand, kept), len(hand) > full
            verdict = rules.judge(kept, offer, called)
            doubted = sum(verdict.to_elder) - sum(verdict.to_younger)
            for answer, points in (("accept", sum(kept)), ("doubt", doubted)):
                bound = {("worth", offer, called): 1, ("keep", hand, kept): -points}
                bounds[offer, called, answer] |= bound
    rows = [*(row for row, _ in totals), *bounds.values()]
    names = list(dict.fromkeys(name for row in rows for name in row))

    def matrix(rows):
        return [[row.get(name, 0) for name in names] for row in rows]

    return -linprog(
        [-(name[0] == "worth") for name in names],
        matrix(bounds.values()),
        [0] * len(bounds),
        matrix(row for row, _ in totals),
        [total for _, total in totals],
        [(None, None) if name[0] == "worth" else (0, None) for name in names],
    ).fun


@pytest.mark.parametrize(
    "changes", [{"one_more": False}, {}, {"one_more_limit": 4, "hand_size": 3}, {"hand_size": 5}]
)
def test_the_solver_finds_the_value_that_a_linear_program_does(changes):
    rules = Rules(copies=SMALL_DECK, **changes)
    model = Model(2, rules, discount=0)
    values = evaluate.values(model, evaluate.flow(model, solve(model, 400)))
    for known in [(1,), (7,), (2, 4), (1, 1, 7)]:
        solved = values[model.layout.states[known, 1]][0]
        assert solved == pytest.approx(one_turn_by_linear_program(known, rules), abs=0.005)


@pytest.mark.slow
@pytest.mark.parametrize(("players", "rules"), TABLES)
def test_a_shipped_table_has_the_regret_that_it_states(players, rules):
    model, strategy = Model(players, rules), balanced.strategy(players, rules)
    regret = evaluate.mean_regret(model, store.profile_of(model, strategy))
    assert regret == pytest.approx(strategy.figures["regret"], abs=1e-5)
    assert regret <= 0.01


def test_a_poor_strategy_has_a_large_regret():
    model = Model(3, Rules(one_more=False))
    solved = store.profile_of(model, balanced.strategy(3, Rules(one_more=False)))
    trusting = Profile(solved.call, solved.split, np.zeros_like(solved.doubt))
    assert evaluate.mean_regret(model, trusting) > 1


def test_the_tables_fit_in_two_megabytes():
    assert sum(balanced.path(*table).stat().st_size for table in TABLES) <= 2_000_000
