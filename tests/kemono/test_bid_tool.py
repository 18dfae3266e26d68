"""The odds page's verdict is the adviser's."""

import pytest

from hanbun import kemono
from hanbun.kemono.ui.bid_tool import BidTool
from hanbun.widgets import Book
from hanbun.widgets.parts.names import by_animal
from hanbun.wording import Words
from tests.widgets.reader import Reader

FIRST = {"minimum": 3, "lot": [2, 2, 2], "acted": ["bid", "bid"]}


def said(view):
    return by_animal(Words(), view).say(kemono.advise(view).sentences)


def with_a_lot():
    return Reader(BidTool("en")).tap(*["key:2"] * 3).wait()


def test_it_opens_empty_and_then_gives_the_advice_for_its_position():
    assert Reader(BidTool("en")).text.startswith("Add the coins of the lot.")
    assert with_a_lot().text.startswith(said(kemono.situation(3, **FIRST)))


def test_a_tap_is_answered_at_once_and_the_advice_follows():
    reader = with_a_lot().tap("fox:status:waiting")
    assert reader.text.startswith("Working out")
    assert reader.host.value  # as a program may ask for it meanwhile
    view = kemono.situation(3, **FIRST | {"acted": ["bid"]})
    assert reader.tap("hand:open").wait().text.startswith(said(view))


def test_the_round_the_purses_and_the_market_count():
    facts = {"minimum": 4, "lot": [1, 1, 3], "hand": [1, 2, 6], "rivals": [[3, 5, 6], [2, 4, 5]]}
    facts |= {"round": 5, "purses": [[1, 2], [3, 3, 3], []], "market": ["B6", "B1"]}
    widget = Book("kemono").odds("bids", **facts, statuses=["waiting", "bid"])
    assert widget.value == kemono.advise(kemono.situation(3, **facts, acted=["bid"]))


def test_a_rival_keeps_their_name_whatever_order_the_statuses_are_in():
    facts = {"hand": [1, 6], "rivals": [[6], [1, 2]], "minimum": 5, "lot": [3, 3, 3], "round": 7}
    tool = BidTool("en").opened_on(None, **facts, statuses=["bid", "waiting"])
    assert "void the 6 of Fox" in Reader(tool).text


def test_cards_that_the_box_lacks_get_advice_and_a_note():
    reader = with_a_lot().tap("lot:remove:0", "lot:remove:0").wait()
    assert "can't hold these cards" in reader.text
    assert not reader.host.panel._view_of(reader.host.state).cards.entered
    assert reader.host.value.choices
    assert reader.tap("lot:remove:0").wait().text.startswith("Add the coins of the lot.")


@pytest.mark.parametrize("points", range(1, 15))
def test_a_lot_that_is_given_in_points_is_worth_as_many(points):
    tool = BidTool("en").opened_on(None, rivals=[[1, 2, 3, 4, 5, 6]], minimum=3, lot=points)
    assert sum(coin.points for coin in tool._view_of(tool.preset).table.round.lot) == points


def test_the_chart_has_the_chances_that_the_advice_states():
    widget = Book("kemono").odds("bids", minimum=3)
    wins = widget.figures[0].data[0]
    prospects = {str(move): own for move, own in widget.value.prospects.items()}
    assert list(wins.y) == [prospects[f"bid {card}"].takes for card in wins.x]
