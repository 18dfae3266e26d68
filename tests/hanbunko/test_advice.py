import pytest

import hanbun
from hanbun import hanbunko
from hanbun.hanbunko.companion import Companion
from hanbun.hanbunko.events import PositionSet
from tests.playouts import stacked


def entered(*entries, seat=1, position=None):
    view = hanbunko.View.new(3, seat)
    tracker = Companion(view.after(position) if position else view)
    for entry in entries:
        tracker = tracker.enter(str(entry))
    return tracker.deciding


def best(view, **how):
    return str(hanbunko.advise(view, **how).choices[0].move)


def test_proven_guilt_is_doubted_and_proven_innocence_is_not():
    assert best(entered(11, 0, 1)) == "doubt"
    assert best(entered(0, 11, 8, 7)) == "accept"


def test_an_offer_that_the_balanced_elder_never_makes_still_gets_advice():
    advice = hanbunko.advise(entered(11, 11, 11, 11))
    assert [str(choice.move) for choice in advice.choices] == ["accept", "doubt"]
    assert str(advice).startswith("Accept. They are certainly innocent")


def test_worths_follow_the_counted_deck():
    def gain_by_doubting(gone):
        position = PositionSet(0, 1, 50, (), (0, 0, 0), (0, 0, 0), gone)
        worths = {
            str(c.move): c.worth
            for c in hanbunko.advise(entered(5, 3, 4, position=position)).choices
        }
        return worths["doubt"] - worths["accept"]

    low, high = (0,) * 4 + (1,) * 8 + (2,) * 12, (6,) * 8 + (7,) * 4 + (8,) * 4 + (11,) * 4
    assert gain_by_doubting(low) > gain_by_doubting(high) + 1


def test_the_mix_adds_up_to_one():
    choices = hanbunko.advise(stacked(3, 4, 8, 11).view(0)).choices
    assert sum(choice.mix for choice in choices) == pytest.approx(1)


def test_the_last_answer_goes_for_the_win_and_not_for_points():
    # The whole offer passes seat 1 by a point, and half of it doesn't.
    position = PositionSet(0, 2, 8, (), (0, 48, 42), (0, 0, 0), ())
    safe, bold = hanbunko.advise(entered(5, 3, 4, seat=2, position=position), adapt=False).choices
    assert (str(safe.move), safe.win) == ("accept", pytest.approx(1))
    assert bold.worth > safe.worth


def test_the_expert_stops_cheating_those_who_always_doubt():
    game, expert = hanbunko.Game.new(3, seed=3), hanbunko.bot("expert", 1)
    while not game.over:
        view = game.view(game.to_move)
        other = hanbunko.bot("honest")(view) if view.hand else "doubt"
        game = game.play(expert(view) if view.seat == 0 else other)
    late = [turn.verdict.guilty for turn in game.table.past[5:] if turn.elder == 0]
    assert len(late) > 5
    assert sum(late) < len(late) / 4  # some splits pay even when halved
    assert game.winners == (0,)


def test_the_balanced_elder_gives_odds_for_each_table_size():
    odds = [
        hanbunko.doubt_odds([3, 4], [3], one_more=True, elder=hanbunko.Balanced(n))
        for n in (3, 4, 5)
    ]
    assert len({each.guilty for each in odds}) == 3
    assert {sum(each.kept_sum.values()) for each in odds} == {1}
    with pytest.raises(hanbun.SetupError, match="players"):
        hanbunko.Balanced(2)
