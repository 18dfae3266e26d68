from itertools import product
from random import Random

import pytest
from scipy.optimize import linprog

from hanbun import kemono
from hanbun.kemono.ai.matrix import equilibrium
from hanbun.kemono.card_set import from_text
from tests.playouts import playout

TWO_ROUNDS = from_text("""kind,name,cost,gives
coin,a,,3
coin,b,,2
coin,c,,4
red,first,2,1
red,low,1,1
red,high,6,1
""")


def value_of(payoffs):
    """What the player of the rows can be sure of, by a linear program."""
    rows, columns = len(payoffs), list(zip(*payoffs, strict=True))
    limits = [[-x for x in column] + [1] for column in columns]
    bounds = [(0, None)] * rows + [(None, None)]
    return -linprog(
        [0] * rows + [-1], limits, [0] * len(limits), [[1] * rows + [0]], [1], bounds
    ).fun


def test_the_simplex_method_agrees_with_scipy():
    chance = Random(1)
    for _ in range(60):
        height, width = chance.randint(1, 7), chance.randint(1, 7)
        payoffs = [[chance.randint(-2, 2) for _ in range(width)] for _ in range(height)]
        rows, columns = equilibrium(payoffs)
        sure = min(
            sum(p * row[j] for p, row in zip(rows, payoffs, strict=True)) for j in range(width)
        )
        most = max(sum(q * x for q, x in zip(columns, row, strict=True)) for row in payoffs)
        assert sure == pytest.approx(value_of(payoffs)) == most


def dealers_chance(games):
    """By playing every move of the real game. `games` differ only in the last lot."""
    dealer = games[0].to_move

    def after(*moves):
        ends = [game.play_all(moves) for game in games]
        if ends[0].over:
            return (dealer in ends[0].winners) / len(ends[0].winners)
        return 1 - sum(dealers_chance([game]) for game in ends) / len(ends)

    *bids, waiting = games[0].legal_moves()
    replies = games[0].play(waiting).legal_moves()
    by_bidding = value_of([[after(bid, reply) for reply in replies] for bid in bids])
    return max(by_bidding, min(after(waiting, reply) for reply in replies))


@pytest.mark.slow
@pytest.mark.parametrize("ties", ["next", "nobody"])
def test_the_last_two_rounds_are_worth_what_a_full_search_finds(ties):
    reds, coins = (["low", "first", "high"], ["high", "first", "low"]), ("abc", "acb")
    games = [
        kemono.Game.new(2, cards=TWO_ROUNDS, reds=r, coins=list(c), rules=kemono.Rules(ties))
        for r, c in product(reds, coins)
    ]
    advice = kemono.advise(games[0].view(0))
    value = sum(choice.mix * choice.win for choice in advice.choices)
    assert value == pytest.approx(dealers_chance(games), abs=0.002)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(8))
def test_only_the_last_two_rounds_are_solved_and_the_rest_carry_a_margin(seed):
    for game in playout(kemono.Game.new(2, seed), seed):
        if not game.over and game.table.settled >= 5:
            advice = kemono.advise(game.view(game.to_move), adapt=False)
            if game.table.settled == 5:
                assert advice.error is None
            else:
                assert advice.error < 1e-4
                assert sum(choice.mix for choice in advice.choices) == pytest.approx(1)


@pytest.mark.parametrize("seed", range(1, 4))
def test_the_cheapest_card_takes_a_lot_that_everyone_has_passed(seed):
    game = kemono.Game.new(3, seed).play_all(["pass", "pass"])
    best, *others = kemono.advise(game.view(2)).choices
    assert str(best.move) == f"bid {game.table.round.minimum}"
    assert all(other.worth <= best.worth for other in others)
