"""The odds tools take the cards that a table could show, and no others."""

from collections import Counter
from random import Random

import pytest

from hanbun.hanbunko.cards import DECK
from tests.widgets.panels import TOOLS
from tests.widgets.reader import Reader


def tool(name):
    return Reader(TOOLS["hanbunko"][name]("en"))


def test_known_cards_must_fit_the_hand_before_there_is_an_offer():
    reader = tool("doubt").tap("key:3", "known:open")
    assert not reader.tap(*["key:2"] * 3).refusal
    assert "5 known cards don't fit in a hand of 4" in reader.tap("key:2").refusal


@pytest.mark.parametrize(("name", "drawn"), [("doubt", 4), ("one-more", 5)])
def test_enough_cards_must_be_left_for_the_hand(name, drawn):
    reader = tool(name).tap("gone:open")
    assert not reader.tap(*(f"key:{card}" for card in DECK[drawn:])).refusal
    assert "the cards left number" in reader.tap("key:0").refusal


@pytest.mark.slow
@pytest.mark.parametrize("name", TOOLS["hanbunko"])
def test_no_taps_lead_to_an_impossible_hand(name):
    reader, chance = tool(name), Random(name)
    for _ in range(120):
        before = reader.host.state
        if reader.tap(chance.choice(reader.taps), value="10").refusal:
            assert reader.host.state == before
        state = vars(reader.host.state)
        held = Counter(state.get("hand") or state.get("known")) | Counter(state.get("offer"))
        largest = 4 + state.get("one_more", name == "splits")
        assert held.total() <= state.get("size", largest)
        assert held + Counter(state["gone"]) <= Counter(DECK)
