"""A position in one line."""

import pytest

import hanbun
from hanbun import hanbunko
from hanbun.hanbunko import situation


def worths(view):
    return [(choice.move, round(choice.worth, 9)) for choice in hanbunko.advise(view).choices]


@pytest.mark.parametrize("seed", range(3))
def test_it_is_advised_as_the_same_turn_of_a_real_game_is(seed):
    game = hanbunko.Game.new(4, seed=seed)
    known = game.table.turn.known
    assert worths(situation(4, hand=game.view(0).hand, known=known)) == worths(game.view(0))
    game = game.play("one more")
    assert worths(situation(4, hand=game.view(0).hand, known=known)) == worths(game.view(0))
    game = game.play(game.legal_moves()[seed])
    younger = situation(4, offer=game.table.turn.offer, known=known, one_more=True)
    assert worths(younger) == worths(game.view(1))
    assert younger.table.deck == game.table.deck


@pytest.mark.parametrize(
    ("given", "seat", "deck", "known"),
    [
        ({"offer": [2], "known": [11], "gone": [8, 8]}, 1, 70, (11,)),
        ({"offer": [4, 3]}, 1, 72, (3,)),
        ({"hand": [5, 1, 2, 4], "known": [4, 5], "elder": 3}, 3, 72, (4, 5)),
        ({"offer": [1], "known": [2], "younger": 3, "deck": 9, "scores": [9, 8, 7, 6]}, 3, 9, (2,)),
        ({"hand": [1, 2, 3], "deck": 0}, 0, 0, (1,)),
        ({"offer": [2], "known": [2], "size": 2, "deck": 0}, 1, 0, (2,)),
    ],
)
def test_it_holds_what_was_given_and_can_be_advised_and_saved(given, seat, deck, known):
    view = situation(4, **given)
    assert (view.seat, view.to_move, view.table.deck) == (seat, seat, deck)
    assert (view.table.turn.known, view.gone) == (known, tuple(given.get("gone", ())))
    assert list(view.scores) == given.get("scores", [0] * 4)
    assert hanbunko.advise(view).choices[0].move in view.legal_moves()
    assert hanbun.loads(hanbun.dumps(view)) == view


def test_a_hand_with_an_offer_is_the_elder_waiting():
    view = situation(3, hand=[1, 2, 4, 5], offer=[1, 2])
    assert (view.seat, view.to_move, view.kept_on(view.table.turn)) == (0, 1, (4, 5))


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ({}, "needs the elder's hand"),
        ({"offer": []}, "Neither share may be empty"),
        ({"offer": [1, 2, 3, 4]}, "Neither share may be empty"),
        ({"offer": [2], "gone": [9, 9]}, "No card has the value 9"),
        ({"offer": [11], "known": [2], "gone": [11] * 4}, "one 11 too many"),
        ({"offer": [1, 2, 3], "known": [4, 5]}, "No hand of 4 cards"),
        ({"offer": "34"}, "must be a list"),
        ({"hand": []}, "number of cards"),
        ({"hand": [1] * 6}, "number of cards"),
        ({"hand": [1, 2, 3]}, "deck=0"),
        ({"hand": [1, 2, 3, 4], "size": 3}, "'size' must be"),
        ({"hand": [1, 2, 3, 4], "known": [5]}, "lacks 5"),
        ({"hand": [1, 2, 3, 4], "offer": [5]}, "lacks 5"),
        ({"hand": [1, 2, 3, 4, 5], "one_more": False}, "after One More"),
        ({"hand": [1, 2, 3, 4], "one_more": True}, "5 cards after One More"),
        ({"hand": [1, 2, 3, 4, 5], "known": [1, 2, 3, 4, 5]}, "don't fit"),
        ({"hand": [1, 2, 3, 4, 5], "rules": hanbunko.Rules(one_more=False)}, "switched off"),
        ({"hand": [1, 2, 3, 4], "known": [1, 2, 3, 4], "deck": 0}, "would have ended"),
        ({"hand": [1, 2, 3, 4], "deck": 73}, "from 0 to 72"),
        ({"hand": [1, 2, 3, 4], "deck": 5, "elder": 3}, "over.*H11"),
        ({"offer": [1], "younger": 0}, "can't also be the younger"),
        ({"offer": [1], "known": [1, 2], "younger": 2}, "younger is seat 1"),
        ({"offer": [1], "scores": [1, 2]}, "one score for each"),
        ({"offer": [1], "scores": [99] * 4}, "worth only 308"),
    ],
)
def test_an_impossible_one_is_refused_with_its_cause(given, cause):
    with pytest.raises(hanbun.HanbunError, match=cause):
        situation(4, **given)
