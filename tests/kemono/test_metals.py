import re

import pytest

from hanbun import kemono
from hanbun.kemono.card_set import UNENTERED, from_text
from hanbun.kemono.metals import metal
from hanbun.kemono.ui.felt import components, felt
from hanbun.wording import Words


def box(**coins):
    rows = "".join(f"coin,{name},,{points},7\n" for name, points in coins.items())
    return from_text(f"kind,name,cost,gives,count\n{rows}red,R,1,3,4\n")


@pytest.mark.parametrize(
    ("coins", "metals"),
    [
        ({"gold": 1, "silver": 2, "bronze": 3}, "gold silver bronze"),
        ({"金貨": 1, "銀のコイン": 2, "お金": 3, "Old COPPER": 4}, "gold silver silver bronze"),
        ({"a": 5, "b": 10, "c": 50}, "bronze silver gold"),
        ({"a": 0, "b": 1, "c": 2, "d": 3}, "bronze silver silver gold"),
        ({"a": 1, "b": 2}, "bronze gold"),
        ({"Gold": 1}, "gold"),
    ],
)
def test_a_coins_metal_follows_its_name_or_else_its_points(coins, metals):
    drawn = re.findall(r"hb-coin hb-(\w+)", components(Words(), box(**coins)).text)
    assert drawn == metals.split()


def test_a_lot_is_drawn_in_the_metals_of_its_own_set():
    view = kemono.Game.new(2, seed=1, cards=box(a=10, b=20, c=30)).view(0)
    wanted = {"10": "bronze", "20": "silver", "30": "gold"}
    drawn = re.findall(r'hb-coin hb-(\w+)"><b>(\d+)', felt(view, Words()).text)
    assert len(drawn) == 3
    assert all(wanted[points] == look for look, points in drawn)


def test_an_unknown_box_is_judged_by_the_stand_in():
    assert [metal(n, UNENTERED) for n in (1, 2, 3, 9)] == ["bronze", "silver", "gold", "gold"]
