from collections import Counter

import pytest
from hypothesis import given

import hanbun
from hanbun.core.counting import without
from hanbun.kemono import CardSet, Ending, Game, Rules, View
from hanbun.kemono.card_set import stand_in
from hanbun.kemono.cards import BUNS, Coin, Red, Value, read_value
from hanbun.kemono.rules import Fate, fates
from tests.playouts import finished, kemono_games, playout, seeds


def stacked(
    players=3,
    reds=("R1", "R6", "R5"),
    blues=("B1", "B4", "B3"),
    coins=("gold", "bronze", "silver"),
    **switches,
):
    """The first lot is worth 6, with a minimum of 3."""

    def pile(top, cards):
        return [*top, *without([card.name for card in cards], top)]

    cards = stand_in()
    piles = pile(reds, cards.reds), pile(blues, cards.blues), pile(coins, cards.coins)
    return Game.new(players, reds=piles[0], blues=piles[1], coins=piles[2], rules=Rules(**switches))


def auction(*bids, minimum=3, ties="next"):
    return list(fates(tuple(map(read_value, bids)), minimum, ties))


def shopper():
    """Seat 0 is to move, last in the second round, with a bronze, a silver and a gold."""
    return stacked().play_all(["bid 6", "pass", "pass", "pass", "pass"])


def test_k1_cards():
    cards = stand_in()
    assert (len(cards.coins), len(cards.reds), len(cards.blues)) == (21, 9, 6)
    assert Game.new(4, seed=1).table.hands == (BUNS,) * 4


def test_k2_one_red_is_set_aside_unseen_and_two_blues_are_for_sale():
    game = stacked()
    assert game.table.round.red.name == "R6"
    assert [card.name for card in game.table.market] == ["B1", "B4"]
    assert game.view(0) == stacked(reds=("R9", "R6")).view(0)


@pytest.mark.parametrize(
    ("reds", "cause"), [(["R1"], "must name R3 1 time, not 0"), (["B1"], "no such card")]
)
def test_k2_a_wrong_pile_is_refused(reds, cause):
    with pytest.raises(hanbun.SetupError, match=cause):
        Game.new(2, reds=reds)


def test_k3_a_short_pile_lays_what_it_has():
    cards = CardSet.of([Coin(1, "c")] * 3 + [Red(1, 2, "r")] * 4)
    end = Game.new(2, cards=cards).play_all(["pass"] * 6)
    assert [len(round_.lot) for round_ in end.table.past] == [2, 1, 0]


def test_k4_actions_are_in_turn_and_only_the_value_is_hidden():
    low, high, out = (stacked().play(move) for move in ("bid 1", "bid 6", "pass"))
    assert low.to_move == 1
    assert low.view(1) == high.view(1) != out.view(1)
    assert low.view(0) != high.view(0)


def test_k5_a_bid_under_the_minimum_is_spent_and_cannot_win():
    game = stacked().play_all(["bid 2", "pass", "pass"])
    assert game.scores == (0, 0, 0)
    assert Value(2) not in game.view(0).hand
    with pytest.raises(hanbun.IllegalMoveError, match=r"lacks 7.*K5"):
        game.play("bid 7")


def test_k6_the_cheapest_coins_pay_by_count_and_the_market_refills():
    game = shopper().play("buy b4")
    assert game.scores[0] == 3
    assert Value(5, plus=True) in game.view(0).hand
    assert [str(move) for move in game.legal_moves()] == ["buy B1", "buy B3", "done"]
    assert [str(move) for move in game.play("buy B1").legal_moves()] == ["done"]


@pytest.mark.parametrize(
    ("moves", "cause"),
    [
        (["buy B4", "bid 3"], "only buy again"),
        (["buy B6"], "isn't in the market"),
        (["done"], "only follows a purchase"),
        (["buy B1", "buy B3", "buy B4"], "costs 2 coins, and the buyer has 1"),
    ],
)
def test_k6_refusals(moves, cause):
    with pytest.raises(hanbun.IllegalMoveError, match=f"{cause}.*K6"):
        shopper().play_all(moves)


def test_k7_a_player_with_no_cards_may_still_pass():
    game = stacked(2)
    for bun in range(1, 7):
        game = game.play_all([f"bid {bun}"] * 2)
    assert [str(move) for move in game.legal_moves()] == ["pass"]
    assert game.play("pass").table.hands == game.table.hands


def test_k8_the_highest_bid_that_meets_the_minimum_takes_the_lot():
    assert stacked().play_all(["bid 3", "bid 5", "bid 4"]).scores == (0, 6, 0)
    assert auction(3, 2) == [Fate.WINS, Fate.TOO_LOW]


def test_k9_equal_bids_are_void():
    assert auction(6, 6, 3) == [Fate.VOID, Fate.VOID, Fate.WINS]
    assert auction(6, 6, 3, ties="nobody") == [Fate.VOID, Fate.VOID, Fate.BEATEN]
    assert auction(6, 3, 3, ties="nobody") == [Fate.WINS, Fate.VOID, Fate.VOID]


def test_k10_plus():
    assert auction("3+", 3) == [Fate.WINS, Fate.BEATEN]
    assert auction("3+", 4) == [Fate.BEATEN, Fate.WINS]
    assert auction("3+", "3+") == [Fate.VOID, Fate.VOID]
    assert auction("3+", minimum=4) == [Fate.TOO_LOW]


def test_k11_bids_and_unwon_coins_are_discarded_and_the_deal_passes():
    game = stacked().play_all(["bid 4", "bid 4", "pass"])
    assert [len(hand) for hand in game.table.hands] == [5, 5, 6]
    assert (game.to_move, len(game.table.round.lot), game.scores) == (1, 2, (0, 0, 0))


@pytest.mark.parametrize(
    ("rounds", "played", "ending"), [(None, 8, Ending.REDS_USED_UP), (3, 3, Ending.ROUND_LIMIT)]
)
def test_k12_the_end_and_a_shared_win(rounds, played, ending):
    game = stacked(2, rounds=rounds).play_all(["pass"] * (2 * played - 1))
    assert not game.over
    assert (game.play("pass").ending, game.play("pass").winners) == (ending, (0, 1))


@pytest.mark.parametrize("rounds", [0, 9, "3"])
def test_k12_impossible_round_limits_are_refused(rounds):
    with pytest.raises(hanbun.SetupError, match="number of rounds"):
        Game.new(2, rules=Rules(rounds=rounds))


@given(kemono_games, seeds)
def test_cards_are_conserved(game, seed):
    for position in playout(game, seed):
        table = position.table
        rounds = table.past if position.over else (*table.past, table.round)
        bought = [purchase for round_ in rounds for purchase in round_.purchases]
        coins = [coin for purse in table.purses for coin in purse]
        coins += [coin for round_ in rounds if round_.winner is None for coin in round_.lot]
        coins += [coin for purchase in bought for coin in purchase.paid]
        assert Counter(coins) + Counter(position.view(0).unseen(Coin)) == Counter(game.coins)
        for seat, hand in enumerate(table.hands):
            spent = [round_.bids[seat] for round_ in table.past if round_.bids[seat]]
            gained = [purchase.card.value for purchase in bought if purchase.seat == seat]
            assert Counter([*hand, *spent]) == Counter([*BUNS, *gained])


@given(kemono_games, seeds)
def test_views_do_not_tell_one_face_down_bid_from_another(game, seed):
    for position in playout(game, seed):
        bids = [move for move in position.legal_moves() if str(move).startswith("bid")]
        if bids and position.table.acted < game.players - 1:
            rival = (position.to_move + 1) % game.players
            assert len({position.play(bid).view(rival) for bid in bids}) == 1


def test_a_subclass_plays_prints_and_dumps_as_itself():
    class HouseGame(Game):
        pass

    class HouseView(View):
        pass

    plain, end = (finished(kind.new(3, seed=1), 1) for kind in (Game, HouseGame))
    assert type(end) is HouseGame
    assert repr(end) == repr(plain).replace("Game", "HouseGame")
    assert hanbun.dumps(end) == hanbun.dumps(plain)
    seen = HouseView.new(3, 0, end.cards).after_all(end.view(0).history)
    assert type(seen) is type(seen.at_start()) is type(seen.public()) is HouseView
    assert hanbun.dumps(seen) == hanbun.dumps(plain.view(0))
