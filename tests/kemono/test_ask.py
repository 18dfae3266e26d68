"""Ask gives the one verdict on a lot, and referees by the rules."""

import pytest

from hanbun.kemono import CardSet, advise, situation
from hanbun.kemono.ui.ask import Ask
from hanbun.widgets.parts.names import by_place
from hanbun.widgets.runtime.site_settings import VARIABLE, SiteSettings
from hanbun.wording import Words
from tests.widgets.reader import Reader

OWN = "kind,name,cost,gives,count\ncoin,a,,20,9\ncoin,b,,5,9\nred,r,2,2,6\nblue,c,1,12+,1"


def asked(*taps, stored=None):
    names = (f"key:{tap}" if isinstance(tap, int) else tap for tap in taps)
    return Reader(Ask("en"), stored).tap(*names).wait()


@pytest.mark.parametrize(
    ("taps", "position"),
    [
        ([], {}),
        (["status:1"], {"acted": ["bid"]}),
        (["status:0", "status:0", "status:1"], {"acted": ["pass", "bid"]}),
        (["round", "round"], {"round": 3}),
        (["players", "players"], {"players": 2}),
        (
            ["topic:hands", "hand0:remove:5", "hand2:remove:0"],
            {"hand": [1, 2, 3, 4, 5], "rivals": [[1, 2, 3, 4, 5, 6], [2, 3, 4, 5, 6]]},
        ),
    ],
)
def test_the_verdict_is_the_advice_on_what_was_tapped(taps, position):
    reader = asked(3, 3, 2, 1, *taps)
    view = situation(**{"players": 3, "minimum": 3, "lot": [1, 2, 3]} | position)
    advice = advise(view)
    assert reader.host.value.choices == advice.choices
    assert by_place(Words(), view, ()).say(advice.why) in reader.text
    assert "made up" in reader.text


def test_a_lot_that_the_made_up_cards_lack_gets_a_verdict():
    reader = asked(0, 9, 7, 5, 5, 5)
    assert "31-point lot" in reader.text
    assert "made up" not in reader.text


def test_an_owners_cards_set_the_keys_and_the_rounds():
    stored = {"cards:1": OWN}
    reader = asked(2, 20, 5, stored=stored)
    wanted = situation(3, minimum=2, lot=[5, 20], cards=CardSet.parse(OWN))
    assert reader.host.value.choices == advise(wanted).choices
    assert "Round 1 of 5" in reader.text
    assert "key:12+" in reader.tap("topic:hands").taps


def test_spent_cards_put_the_round_forward_and_clear_fills_the_hands_again():
    reader = asked(3, 3, "topic:hands", "hand0:remove:0", "hand0:remove:0", "topic:lot")
    assert "Round 3 of 8" in reader.text
    assert reader.tap("clear").text == asked().text


@pytest.mark.parametrize(
    ("ties", "bids", "ruling"),
    [
        ("next", [6, 6, 3], "Whoever bid 3 takes the lot. The bids of 6 were equal, so they were"),
        ("nobody", [6, 6, 3], "Nobody takes the lot. Discard its coins. The highest bid was tied"),
        ("next", [3, "key:3+", 2], "Whoever bid 3+ takes the lot. A bid of 2 missed the minimum"),
        ("next", ["key:2+", 5, 5], "Nobody takes the lot. Discard its coins. A bid of 2+ missed"),
    ],
)
def test_the_referee_says_which_bids_are_void_and_which_takes_the_lot(
    ties, bids, ruling, monkeypatch
):
    monkeypatch.setenv(VARIABLE, SiteSettings(switches={"ties": ties}).encode())
    reader = asked("topic:referee", 3, *bids)
    assert ruling in reader.text
    assert "key:1" not in reader.taps  # each of the three has bid
