from dataclasses import replace

import pytest

from hanbun.hanbunko import Rules, bot, situation
from hanbun.hanbunko.ai import ordinary_table, thumb
from hanbun.hanbunko.rules import PLAYERS, USUAL

LAST_SEAT = {"elder": 2, "deck": 11}


@pytest.mark.parametrize(
    ("position", "rule", "move"),
    [
        ({"hand": [4, 5, 5, 6]}, "one-more", "one more"),
        ({"hand": [5, 5, 6, 6]}, "bluff", "keep 5 6 6"),
        ({"hand": [3, 4, 4, 11], "known": [11]}, "safe", "keep 3 4 4"),
        ({"hand": [1, 2, 3, 4], **LAST_SEAT}, "grab", "keep 2 3 4"),
        (
            {"hand": [1, 2, 3, 4], **LAST_SEAT, "rules": Rules(signal="drawn")},
            "one-more",
            "one more",
        ),
        ({"hand": [1, 2, 3, 4, 4], "deck": 14}, "grab", "keep 2 3 4 4"),
        ({"hand": [1, 2, 3, 4, 4], "deck": 15}, "safe", "keep 3 4"),
        ({"hand": [1, 4, 5, 6, 8], "known": [8]}, "bluff", "keep 5 6"),
        ({"hand": [1, 2, 3, 4, 8], "known": [8]}, "safe", "keep 1 3 4"),
        ({"offer": [1, 2], "known": [2]}, "doubt", "doubt"),
        ({"offer": [2, 2], "known": [2]}, "doubt", "accept"),
        ({"offer": [2, 4], "known": [5]}, "doubt", "doubt"),
        ({"offer": [2, 6, 8], "known": [4], "one_more": True}, "doubt", "doubt"),
        ({"offer": [2, 6, 8], "known": [3], "one_more": True}, "doubt", "accept"),
    ],
)
def test_the_bot_does_as_the_sentences_say(position, rule, move):
    view = situation(3, **position)
    assert (thumb.follow(view)[0], str(bot("thumb")(view))) == (rule, move)


def test_an_elder_who_was_caught_is_doubted_for_an_offer_that_would_pass():
    turn = situation(3, offer=[2, 4], known=[2]).table.turn

    def answer(kept):
        earlier = replace(turn, verdict=USUAL.judge(kept, turn.offer, False))
        view = situation(3, offer=[2, 4], known=[2])
        return str(bot("thumb")(replace(view, table=replace(view.table, past=(earlier,)))))

    assert (answer((3, 3)), answer((3, 4))) == ("accept", "doubt")


@pytest.mark.slow
@pytest.mark.parametrize("players", PLAYERS)
def test_the_study_behind_tips_starts_as_the_engine_plays_now(players):
    for one_more in (False, True):
        stored = ordinary_table.stored(players, one_more, "first")
        assert ordinary_table.counted(players, one_more, 1) == stored
