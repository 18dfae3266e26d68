import pytest

from hanbun.widgets import Book
from tests.widgets.panels import TOOLS
from tests.widgets.reader import Reader


def tool(game, name, *cards):
    return Reader(TOOLS[game][name]("en")).tap(*(f"key:{card}" for card in cards))


@pytest.mark.parametrize(("game", "name"), [(g, name) for g in TOOLS for name in TOOLS[g]])
def test_a_tool_opens_on_a_valid_plotly_figure(game, name):
    hand = {"hand": [2, 3, 4, 7]}
    inputs = {"doubt": {"offer": [3, 4]}, "splits": hand, "one-more": hand, "bids": {"lot": 6}}
    widget = Book(game).odds(name, **inputs.get(name, {}))
    (figure,) = widget.figures
    bars = 6 if name == "bids" else 1
    assert sum(sum(trace.y) for trace in figure.data) == pytest.approx(bars)


def test_a_tab_that_holds_a_guess_keeps_its_cards():
    fields = '"guess": 30, "revealed": true, "tray": "", "size": 5, "known": [], "gone": []'
    state = f'{{"version": 1, "state": {{{fields}}}}}'
    assert "5 cards split evenly" in Reader(TOOLS["hanbunko"]["even"]("en"), state=state).text


def test_the_doubt_tool_gives_the_reference_values():
    reader = tool("hanbunko", "doubt", 3, 3, 4).tap("elder:random")
    assert "49.2%" in reader.text  # 575/1168
    assert "37.8%" in reader.tap("elder:cheater").text  # 506/1339


def test_the_three_kinds_of_sum():
    reader = tool("hanbunko", "sums").tap("size:1").tap("target", value="8")
    assert "at least 8 with a chance of 10.5%" in reader.text  # 8 of 76
    assert "exactly 8 with a chance of 5.3%" in reader.tap("test:exactly").text
    assert "at most 8 with a chance of 94.7%" in reader.tap("test:at-most").text


def test_a_fifth_eleven_is_refused_and_the_answer_stays_true():
    reader = tool("hanbunko", "sums").tap("gone:open", *["key:11"] * 4)
    before = reader.text
    assert "all 4 of them have been seen" in reader.tap("key:11").refusal
    assert reader.text == before


def test_an_offer_that_no_hand_could_make_is_refused():
    reader = tool("hanbunko", "doubt", 3, 3, 4).tap("known:open", "key:8", "key:8", "key:8")
    assert "No hand of 4 cards" in reader.refusal


def test_every_split_is_listed_with_what_a_doubt_gives():
    assert "12 (2+3+7) 4 Guilty 5 / 4" in tool("hanbunko", "splits", 2, 3, 4, 7).text


def test_the_bid_tool_gives_the_reference_values_and_follows_a_pass():
    reader = tool("kemono", "bids", 2, 2, 2).tap("habit:any")
    assert all(fraction in reader.text for fraction in ("7/36", "11/36", "17/36", "25/36"))
    reader.tap("fox:status:out", "owl:status:out").wait()
    assert "Bid 3. Nobody can bid against you, so it wins this 6-point lot." in reader.text


def test_the_box_limits_hands_and_coins():
    assert "one 1 too many" in tool("kemono", "bids").tap("hand:open", "key:1").refusal
    lot = tool("kemono", "lot").tap("red:7", "red:8", "red:0", "coins:open", *["key:3"] * 8)
    assert "No coin worth 3" in lot.refusal


def test_the_reasons_are_worked_out_only_when_asked_for(monkeypatch):
    with monkeypatch.context() as patch:
        patch.delattr("hanbun.hanbunko.teaching.reasons.exact_odds")
        reader = tool("hanbunko", "doubt", 3, 3, 4).tap("one-more:True", "one-more:False")
    assert "splits at random: 49.2% guilty" in reader.tap("why").text
    assert "49.2%" not in reader.tap("why").text


def test_a_tool_follows_cards_that_another_tab_has_saved():
    reader = tool("kemono", "lot")
    reader.stored["cards:1"] = "kind,name,cost,gives,count\ncoin,a,,2,9\nred,b,1,3,3\n"
    assert "The average is 6." in reader.catch_up().text
