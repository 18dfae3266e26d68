from collections import Counter
from itertools import combinations_with_replacement, product

import pytest
from hypothesis import given

import hanbun
from hanbun.core.position import leaders
from hanbun.hanbunko import Ending, Game, Rules, bot, halve
from hanbun.hanbunko.cards import COPIES, DECK
from hanbun.hanbunko.table import Phase
from tests.playouts import hanbunko_games, playout, seeds, stacked


def notations(game):
    return [str(move) for move in game.legal_moves()]


def first_position(wanted, players=3, **switches):
    """The first position in random games that passes a test."""
    games = (Game.new(players, seed, rules=Rules(**switches)) for seed in range(3000))
    return next(p for seed, game in enumerate(games) for p in playout(game, seed) if wanted(p))


def test_h1_the_deck_is_76_cards_worth_308():
    deck = Game.new(3, seed=1).deck
    assert (len(deck), sum(deck)) == (76, 308)


@pytest.mark.parametrize(
    ("deck", "cause"),
    [
        ((*DECK, 0), "4 cards of value 0, not 5"),
        ((11, *DECK[1:]), "4 cards of value 11, not 5"),
        ((9, *DECK[1:]), "No card has the value 9"),
        ("0123", "must be a list"),
    ],
)
def test_h1_a_wrong_deck_is_refused(deck, cause):
    with pytest.raises(hanbun.HanbunError, match=cause):
        Game.new(3, deck=deck)


def test_h2_a_fresh_hand_shows_its_first_card_only():
    game = stacked(5, 1, 2, 3)
    assert game.view(0).hand == (1, 2, 3, 5)
    assert game.view(1).hand_on(game.table.turn) == (5,)
    assert {"keep 5", "keep 1"} <= set(notations(game))


def test_h3_a_carried_hand_is_filled_to_four_and_shows_nothing():
    game = stacked(5, 1, 2, 3, 11, 8).play_all(["keep 2 3", "accept"])
    assert game.view(1).hand == (1, 5, 8, 11)
    assert game.view(2).hand_on(game.table.turn) == (1, 5)


def test_h4_every_split_leaves_both_shares_a_card():
    game = stacked(1, 1, 1, 3, one_more=False)
    assert sorted(notations(game)) == [
        "keep 1", "keep 1 1", "keep 1 1 1", "keep 1 1 3", "keep 1 3", "keep 3",
    ]  # fmt: skip
    for move, cause in [("keep", "empty"), ("keep 1 1 1 3", "empty"), ("keep 3 3", "lacks 3")]:
        with pytest.raises(hanbun.IllegalMoveError, match=f"{cause}.*H4"):
            game.play(move)
    with pytest.raises(hanbun.IllegalMoveError, match="must split"):
        game.play("accept")


def test_h5_an_accepted_offer_is_a_hand_and_not_points():
    game = stacked(5, 1, 2, 3).play_all(["keep 3 5", "accept"])
    assert (game.scores, game.to_move) == ((8, 0, 0), 1)
    assert game.view(0).scores == (8, 0, 0)
    assert game.view(1).scores == (None, 0, 0)


def test_h6_a_right_doubt_halves_the_elder_and_scores_the_offer():
    game = stacked(5, 1, 2, 3).play_all(["keep 3 5", "doubt"])
    assert (game.scores, game.to_move, game.table.turn.carried) == ((3, 3, 0), 1, ())


def test_h7_equal_shares_are_innocent():
    game = stacked(4, 1, 2, 3).play_all(["keep 1 4", "doubt"])
    assert (game.scores, game.to_move) == ((5, 2, 0), 0)


def test_h7_skips_add_up_pass_over_the_elder_and_end_with_a_new_elder():
    game, asked = stacked(*[2] * 12, *[3] * 8, players=4), []
    for answer in ["doubt"] * 4 + ["accept"]:
        asked.append(game.table.turn.younger)
        game = game.play_all([f"keep {game.view(0).hand[0]}", answer])
    assert asked == [1, 2, 3, 1, 2]
    assert (game.table.turn.elder, game.table.turn.younger) == (2, 3)


@pytest.mark.parametrize(
    ("share", "left"), [((1, 1, 1, 3), 3), ((0, 5), 0), ((11,), 0), ((3, 4), 3)]
)
def test_h8_halving_goes_by_value(share, left):
    assert sum(halve(share)) == left


def test_h8_halving_keeps_the_best_heap_of_at_most_half():
    for size in range(1, 5):
        for share in combinations_with_replacement(COPIES, size):
            heaps = {
                sum(c * b for c, b in zip(share, bits, strict=True))
                for bits in product((0, 1), repeat=size)
            }
            assert sum(halve(share)) == max(heap for heap in heaps if 2 * heap <= sum(share))


@pytest.mark.parametrize(("keep", "guilty"), [("keep 4 5", True), ("keep 8", False)])
def test_h9_after_one_more_nine_is_guilty_whatever_the_offer(keep, guilty):
    game = stacked(4, 5, 8, 11, 7).play_all(["one more", keep, "doubt"])
    assert game.table.past[-1].verdict.guilty is guilty


def test_h9_one_more_is_refused_twice_when_off_and_from_an_empty_deck():
    empty = first_position(
        lambda g: not g.table.deck and g.table.phase is Phase.SPLIT and not g.table.turn.one_more, 5
    )
    cases = {"once": stacked().play("one more"), "off": stacked(one_more=False), "empty": empty}
    for cause, game in cases.items():
        assert "one more" not in notations(game)
        with pytest.raises(hanbun.IllegalMoveError, match=f"{cause}.*H9"):
            game.play("one more")


@pytest.mark.parametrize(
    ("signal", "left", "up"),
    [("uncovered", 11, False), ("uncovered", 10, True), ("drawn", 10, False), ("drawn", 9, True)],
)
def test_h10_the_signal(signal, left, up):
    assert first_position(lambda g: g.table.deck == left, signal=signal).table.signalled is up


def test_h11_the_last_seat_draws_the_signal():
    lost = first_position(
        lambda g: (
            g.ending is Ending.LAST_SEAT_DREW
            and sum(g.table.turn.carried)
            and g.moves[-1].value == "accept"
        )
    )
    start = Game.new(3, deck=lost.deck)
    assert lost.scores[2] == start.play_all(lost.moves[:-1]).scores[2]
    scored = Game.new(3, deck=lost.deck, rules=Rules(last_hand="scored")).play_all(lost.moves)
    assert scored.scores[2] == lost.scores[2] + sum(lost.table.turn.carried)


def test_h12_the_last_seat_answers_and_scores_the_offer():
    game = first_position(
        lambda g: (
            g.table.signalled
            and g.table.phase is Phase.ANSWER
            and g.to_move == 2
            and sum(g.table.turn.offer)
        )
    )
    assert game.play("doubt").ending is game.play("accept").ending is Ending.LAST_SEAT_ANSWERED
    assert game.play("accept").scores[2] == game.scores[2] + sum(game.table.turn.offer)


def test_h13_the_deck_runs_out():
    game = first_position(
        lambda g: not g.table.deck and g.table.phase is Phase.ANSWER and g.to_move != 4, 5
    )
    end = game.play("accept")
    assert end.ending is Ending.DECK_RAN_OUT
    assert end.scores[game.to_move] == game.scores[game.to_move] + sum(game.table.turn.offer)


def test_h13_one_last_card_scores_for_nobody():
    end = first_position(lambda g: g.table.turn.size == 1, 5)
    assert end.ending is Ending.DECK_RAN_OUT
    assert sum(end.scores) + sum(end.table.discards) == 308 - end.deck[-1]


def test_h14_a_tie_is_a_shared_win():
    assert leaders([50, 49, 50]) == (0, 2)


@given(hanbunko_games, seeds)
def test_cards_are_conserved(game, seed):
    for position in playout(game, seed):
        table, turn = position.table, position.table.turn
        if not position.over:
            hand = position.view(turn.elder).hand_on(turn)
            deck = position.deck[len(DECK) - table.deck :]
            assert sum(position.scores) + sum(table.discards + hand + deck) == 308
            piles = sum(pile.size for pile in table.piles)
            assert piles + len(table.discards + hand + deck) == 76
        for seat in range(game.players):
            deck = Counter(position.deck[len(DECK) - table.deck :])
            assert deck <= Counter(position.view(seat).unseen())


@given(hanbunko_games, seeds)
def test_views_ignore_the_order_of_the_undrawn_cards(game, seed):
    for position in list(playout(game, seed))[::9]:
        drawn = len(DECK) - position.table.deck
        deck = position.deck[:drawn] + position.deck[drawn:][::-1]
        twin = Game.new(game.players, deck=deck, rules=game.rules).play_all(position.moves)
        assert all(twin.view(seat) == position.view(seat) for seat in range(game.players))


def test_views_hide_a_share_that_was_never_shown():
    poor = stacked(5, 1, 0, 0, 2, 2).play_all(["keep 0 0", "accept"])
    rich = stacked(5, 1, 11, 11, 2, 2).play_all(["keep 11 11", "accept"])
    assert [poor.view(seat) == rich.view(seat) for seat in range(3)] == [False, True, True]


def test_the_honest_bot_is_never_guilty():
    game, honest = Game.new(4, seed=3), bot("honest")
    while not game.over:
        answering = game.table.phase is Phase.ANSWER
        game = game.play("doubt" if answering else honest(game.view(game.to_move)))
    assert {turn.verdict.guilty for turn in game.table.past} == {False}
