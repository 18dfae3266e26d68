"""Kemono Kanjo's side of the companion and the odds tools, and advice that comes in slices."""

import re

import pytest

from hanbun import kemono
from hanbun.kemono.faces import face_of
from hanbun.kemono.spec import SPEC
from hanbun.studies import Study
from hanbun.widgets.panels.companion.panel import CompanionPanel
from hanbun.widgets.panels.strategy.fairness import seats_chart
from hanbun.widgets.parts.advice import AdviceCard
from hanbun.widgets.parts.review import Reviewer
from hanbun.widgets.runtime.html import Html
from hanbun.widgets.runtime.site_settings import VARIABLE, SiteSettings
from hanbun.wording import Words
from tests.playouts import finished
from tests.widgets.panels import STRATEGY, TOOLS, UIS
from tests.widgets.reader import Reader

OWN_CARDS = {
    "cards:1": "kind,name,cost,gives,count\ncoin,c,,2,9\nred,r,1,3,5\n"
    "blue,cheap,0,5,1\nblue,dear,1,5,1\nblue,best,2,6,3"
}
MARKET = ("5", "1", "5", "2")


def companion(stored=None):
    return Reader(CompanionPanel(UIS["kemono"], "en"), dict(stored or {}))


def view_of(reader):
    return reader.host.panel.trail.of(reader.host.state.game)[-1].view


@pytest.fixture
def shortest_slices(monkeypatch):
    monkeypatch.setattr("hanbun.widgets.runtime.slices.SLICE_SECONDS", 0)


def test_a_miscounted_lot_can_be_put_back_in_the_pile():
    unwon = ("1", "4", "1", "1", "2", "3", "pass", "pass", "pass")
    reader = companion().tap(*MARKET, *unwon, "1", "3", "2", "2", "2", "pass", "pass", "pass")
    assert view_of(reader).table.coins_left == 14
    reader.tap("fix").tap("coin-pile", value="17").tap("round", value="2").tap("apply")
    assert not reader.refusal
    assert (view_of(reader).table.coins_left, view_of(reader).table.round.number) == (17, 1)
    assert "0 to 21" in reader.tap("fix").tap("coin-pile", value="22").tap("apply").refusal


def test_any_face_can_be_put_in_the_market_of_a_box_that_was_never_entered():
    reader = companion().tap("fix").tap("market:0:value", value="6+")
    reader.tap("market:0:price", value="3").tap("market:1:value", value="4")
    table = view_of(reader.tap("apply")).table
    assert (list(map(face_of, table.market)), table.blues_left) == (["6+x3", "4x1"], 4)


def test_replacing_a_wrong_market_card_costs_the_pile_none():
    reader = companion().tap(*MARKET, "fix").tap("market:0:value", value="").tap("apply", "6", "2")
    assert view_of(reader).table.blues_left == 4
    reader = companion(OWN_CARDS).tap("blue cheap", "blue dear", "fix", "market:remove:0")
    assert view_of(reader.tap("apply", "blue best")).table.blues_left == 3


def test_an_empty_blue_pile_leaves_the_market_short():
    reader = companion().tap(*MARKET, "fix").tap("blue-pile", value="0")
    table = view_of(reader.tap("market:1:value", value="").tap("apply")).table
    assert (len(table.market), table.blues_left, table.phase.name) == (1, 0, "RED")


def test_cards_of_one_value_are_told_apart_by_their_prices():
    reader = companion().tap(*MARKET, "fix", "purse1:open", "key:1", "key:1")
    reader.tap("coin-pile", value="19")
    text = reader.tap("apply", "1", "1", "3", "pass").wait().text
    assert "Buy 5 1 coin Buy 5 2 coins" in text
    assert all(f"Buy the 5 for {price}" in text for price in ("1 coin", "2 coins"))


def test_the_lot_tool_takes_no_more_coins_than_the_used_red_cards_laid():
    reader = Reader(TOOLS["kemono"]["lot"]("en")).tap("coins:open", "key:3")
    assert "lay only 0 coins, so 1 can't" in reader.refusal
    assert not reader.tap("red:0", "key:3").refusal
    assert "lay only 1 coin, so 2 can't" in reader.tap("key:3").refusal
    assert reader.tap("red:0").refusal


def test_the_lot_tool_knows_that_the_pile_is_empty_without_being_told_each_coin():
    reader = Reader(TOOLS["kemono"]["lot"]("en"), dict(OWN_CARDS)).tap("red:0", "red:1")
    assert "The average is 6" in reader.text
    assert "The average is 0" in reader.tap("red:2").text


def test_a_tap_gets_in_while_advice_is_being_worked_out(shortest_slices):
    reader = companion().tap(*MARKET, "1", "1", "3", "pass").wait(steps=3)
    assert "Working out the advice" in reader.text
    assert reader.frame["later"] == 0
    reader.tap("undo", "bid").wait(steps=3)
    adviser, view = reader.host.panel.advice, view_of(reader)
    assert not adviser.knows(view)
    assert adviser.on(view) == kemono.advise(view, adapt=True)


def test_drawing_the_advice_card_computes_nothing():
    adviser, view = AdviceCard(SPEC.adviser), kemono.Game.new(2, 1).view(0)
    assert "Working out" in adviser.card(Words(), view).plain
    assert not adviser.has_begun(view)


def test_a_review_pauses_within_a_decision(shortest_slices):
    last = finished(kemono.Game.new(3, 1, rules=kemono.Rules(rounds=1)), 1).view(0)
    reviewer, slices = Reviewer(SPEC.adviser), 0
    while reviewer.pending(last):
        reviewer.advance(last)
        slices += 1
    assert slices > 100


def test_the_companion_gives_one_chance_until_it_is_asked_and_none_in_counts_only():
    auction = (*MARKET, "1", "1", "3", "bid")
    html = companion().tap(*auction).wait().frame["html"]
    unasked = Html(html[: html.index("<details")] + html[html.rindex("</details>") :]).plain
    assert (len(re.findall(r" in 10\b", unasked)), unasked.count("%")) == (1, 0)
    assert "What each choice wins and loses" in html
    text = companion().tap("menu", "counts:True", "new", *auction).wait().text
    assert not any(advice in text for advice in (" in 10", "%", "Why?"))


@pytest.mark.parametrize(
    ("last_round", "result"),
    [
        (("bid 2", "pass", "pass"), "You won, with 3 points."),
        (("pass", "pass", "pass"), "share the win, with 0 points each."),
    ],
)
def test_the_companion_ends_with_the_winner_and_the_scores(last_round, result):
    reader = companion().tap("fix").tap("round", value="8")
    reader.tap("apply", *MARKET, "1", "1", "3", *last_round)
    assert view_of(reader).over
    assert result in re.findall(r'class="hb-result"[^>]*>([^<]*)', reader.frame["html"])[0]


def test_the_companion_counts_the_copies_of_each_unseen_face():
    cards = "kind,name,cost,gives,count\ncoin,a,,2,4\ncoin,b,,2,1\nred,R,1,1,1\nred,S,2,3,2\n"
    text = Reader(CompanionPanel(UIS["kemono"], "en"), {"cards:1": cards}).text
    assert "min 1 for 1 coin and min 2 for 3 coins ×2. Unseen coins: 2 points ×5." in text


@pytest.mark.parametrize(
    ("switches", "study", "ignored"),
    [({}, "", False), ({"ties": "nobody"}, "ties", False), ({"rounds": 3}, "", True)],
)
def test_tips_follow_the_switches_in_force_or_say_so(switches, study, ignored, monkeypatch):
    monkeypatch.setenv(VARIABLE, SiteSettings(switches=switches).encode())
    seats, *others = (
        Reader(STRATEGY["kemono"][name]("en")) for name in ("seats", "switches", "blue-cards")
    )
    chart = seats_chart(Words(), Study("kemono", 3, study).stored())
    assert chart.plain in seats.text
    assert ("can't follow" in seats.text) == ignored
    assert ["can't follow" in other.text for other in others] == [bool(switches)] * 2
