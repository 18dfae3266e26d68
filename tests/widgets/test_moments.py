"""A doubt, a reveal of bids and a win say what happened, with no motion."""

import re

import pytest

from hanbun import hanbunko, kemono
from hanbun.widgets.parts.names import by_animal
from hanbun.widgets.runtime.html import Html
from hanbun.wording import Words
from tests.widgets.panels import UIS
from tests.widgets.tables import auction, doubt, ending


def drawn(view):
    return UIS[view.game_name].felt(view, by_animal(Words(), view), None).text


def moments(view):
    found = re.findall(r'data-moment="(\w+)[^>]*>(.*?)</p>', drawn(view))
    return {kind: Html(said).plain for kind, said in found}


@pytest.mark.parametrize(
    ("moves", "said"),
    [
        (["keep 4 5"], "Guilty 9 > 3"),
        (["keep 2 4"], "Innocent 6 ≤ 6"),
        (["one more", "keep 4 5"], "Guilty 9 or more"),
        (["one more", "keep 8"], "Innocent 8 ≤ 12"),
    ],
)
def test_a_doubt_is_stamped_with_its_reason(moves, said):
    before, after = doubt(*moves)
    assert (moments(before), moments(after)) == ({}, {"doubt": said})


@pytest.mark.parametrize(
    ("moves", "said", "voided"),
    [
        (["bid 3", "bid 5", "bid 1"], "Fox took the lot +6", 0),
        (["bid 3", "bid 5", "bid 5"], "You took the lot +6", 2),
        (["bid 5", "bid 5", "pass"], "Nobody took the lot", 2),
        (["pass", "pass", "pass"], "Nobody took the lot", 0),
    ],
)
def test_a_reveal_names_the_taker_and_strikes_out_only_void_bids(moves, said, voided):
    before, after = auction(*moves)
    assert (moments(before), moments(after)) == ({}, {"bids": said})
    assert drawn(after).count("hb-lost") == drawn(after).count(">Void<") == voided


@pytest.mark.parametrize("package", [hanbunko, kemono])
def test_a_win_names_the_winner_and_the_score(package):
    view = ending(package, 3)
    [winner] = view.winners
    assert moments(view)["win"] == f"{['You', 'Fox', 'Owl'][winner]} won! {max(view.scores)} pts"
