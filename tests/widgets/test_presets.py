"""Panels open on a caller's position, and give the engine's own result back."""

from fractions import Fraction

import pytest
from traitlets import TraitError

import hanbun
from hanbun import hanbunko, kemono
from hanbun.widgets import Book
from hanbun.wording import percent
from tests.widgets.panels import TOOLS
from tests.widgets.reader import Reader

SWEETS, COINS = Book("hanbunko"), Book("kemono")
DEALT = hanbunko.Game.new(4, seed=7)
OFFERED = DEALT.play("keep 1 5")
AUCTION = kemono.Game.new(3, seed=7).play("bid 4")


def tap(widget, *names):
    for name in names:
        widget._receive(widget, {"kind": "tap", "name": name}, [])
    return widget


def advised(**position):
    return hanbunko.advise(hanbunko.situation(3, **position))


def test_each_tools_value_is_what_the_engine_gives_for_its_inputs():
    cards = {"known": [3], "gone": [11, 11]}
    assert SWEETS.odds("sums", size=5, **cards).value == hanbunko.sum_distribution(5, **cards)
    assert SWEETS.odds("even", size=3, **cards).value == hanbunko.even_split_chance(3, **cards)
    for name in ("splits", "one-more"):
        hand = [8, 3, 1, 4]
        assert SWEETS.odds(name, hand=hand, **cards).value == advised(hand=hand, **cards)
    doubt, advice = SWEETS.odds("doubt", offer=[5, 6], **cards), advised(offer=[5, 6], **cards)
    assert (doubt.value.why, doubt.value.guilty) == (advice.why, pytest.approx(advice.guilty))


@pytest.mark.parametrize("elder", ["random", hanbunko.Cheater(0.35)])
@pytest.mark.parametrize("hand", [{}, {"one_more": True}, {"size": 3}])
def test_the_doubt_tool_takes_the_arguments_of_doubt_odds(elder, hand):
    inputs = {"offer": [3, 4], "known": [3], "elder": elder, **hand}
    exact = hanbunko.doubt_odds(**inputs).guilty
    named, unnamed = (SWEETS.odds("doubt", **inputs | {"elder": e}) for e in (elder, "unknown"))
    assert f"guilty {percent(exact)} of the time" in named._host.drawing.plain
    assert named.value == unnamed.value


def test_a_views_history_counts_until_an_input_changes():
    view = hanbunko.situation(3, offer=[3, 4], known=[3], scores=[40, 44, 20], deck=0)
    panel = tap(SWEETS.odds("doubt", view), "gone:open")
    assert panel.value == hanbunko.advise(view)
    assert panel.value.choices[0].win is not None
    assert tap(panel, "key:0").value.choices[0].win is None
    assert SWEETS.odds("doubt", view, elder="random").value == advised(offer=[3, 4], known=[3])


def test_a_game_is_seen_from_the_seat_to_move():
    assert SWEETS.odds("splits", DEALT).value == hanbunko.advise(DEALT.view(0))
    assert SWEETS.odds("sums", DEALT).value == {sum(DEALT.view(0).hand): 1}
    shown = DEALT.table.turn.known
    assert SWEETS.odds("sums", DEALT.view(1)).value == hanbunko.sum_distribution(4, shown)


def test_the_kemono_tools_read_a_view_and_its_cards():
    view = kemono.situation(2, minimum=3, lot=[1, 1, 2], rivals=[[1, 4, 6]], acted=["bid"], round=4)
    assert COINS.odds("bids", view).value == kemono.advise(view)
    box, round_ = AUCTION.view(0).cards, AUCTION.table.round
    named = {"reds": [round_.red.name], "coins": [coin.points for coin in round_.lot]}
    assert COINS.odds("lot", AUCTION).value == COINS.odds("lot", **named).value
    assert COINS.odds("lot", AUCTION).value != COINS.odds("lot").value
    ones = kemono.CardSet((box.coins[0],) * 9, (box.reds[0],) * 2, ())
    worth = box.coins[0].points * box.reds[0].coins
    assert COINS.odds("lot", cards=ones).value == {worth: Fraction(1)}


@pytest.mark.parametrize(("game", "name"), [(g, name) for g in TOOLS for name in TOOLS[g]])
def test_a_wrong_name_lists_the_right_ones(game, name):
    with pytest.raises(hanbun.SetupError, match=r"one of .*'(gone|cards)'.*not 'offr'"):
        Book(game).odds(name, offr=[1])


@pytest.mark.parametrize(
    ("book", "name", "inputs", "cause"),
    [
        (SWEETS, "doubt", {"offer": [9]}, "9"),
        (SWEETS, "doubt", {"offer": [11, 11], "gone": [11] * 3}, "one 11 too many"),
        (SWEETS, "doubt", {"offer": [1, 2, 3], "known": [5, 6]}, "No hand of 4"),
        (SWEETS, "doubt", {"offer": "56"}, "must be a list"),
        (SWEETS, "doubt", {"elder": hanbunko.Cheater(Fraction(1, 3))}, "whole percent"),
        (SWEETS, "doubt", {"position": DEALT}, "faces an offer"),
        (SWEETS, "doubt", {"position": AUCTION}, "hanbunko.View"),
        (SWEETS, "splits", {"position": OFFERED}, "hand to split"),
        (SWEETS, "splits", {"hand": [1, 2, 3, 4], "known": [5]}, "lacks 5"),
        (SWEETS, "one-more", {"position": DEALT.play("one more")}, "H9"),
        (SWEETS, "sums", {"players": 4}, "not 'players'"),
        (COINS, "bids", {"hand": [6] * 9}, "too many"),
        (COINS, "bids", {"statuses": ["bid"]}, "2 in all"),
        (COINS, "lot", {"reds": ["nothing"]}, "not 'nothing'"),
        (COINS, "lot", {"coins": [1]}, "lay only 0"),
    ],
)
def test_impossible_inputs_are_refused_with_their_cause(book, name, inputs, cause):
    with pytest.raises(hanbun.HanbunError, match=cause):
        book.odds(name, **inputs)


def test_the_value_is_read_only_and_fires_only_when_it_changes():
    panel, seen = SWEETS.odds("even"), []
    panel.observe(lambda change: seen.append(change.new), "value")
    tap(panel, "known:open", "size:5")
    assert seen == [hanbunko.even_split_chance(5)]
    with pytest.raises(TraitError):
        panel.value = 1


def test_each_preset_has_a_key_of_its_own_that_is_the_same_on_every_run():
    def keys():
        tools = [SWEETS.odds("doubt", offer=offer) for offer in ([5, 6], [5])]
        games = [SWEETS.play(game) for game in (DEALT, OFFERED, OFFERED.view(1))]
        return [panel.key for panel in (*tools, *games, SWEETS.odds("doubt"), SWEETS.play())]

    assert keys() == keys()
    assert len(set(keys())) == len(keys())


def test_presets_that_differ_only_in_their_cards_have_different_keys():
    box = AUCTION.view(0).cards
    other = kemono.CardSet(box.coins, box.reds, (box.blues[0],) * len(box.blues))
    assert COINS.odds("bids", cards=box).key != COINS.odds("bids", cards=other).key


def test_games_go_in_and_come_back():
    assert tap(SWEETS.play(OFFERED), "doubt").value == OFFERED.play("doubt")
    assert SWEETS.play(OFFERED.view(1)).value.view(1) == OFFERED.view(1)
    assert SWEETS.companion(OFFERED).value == OFFERED.view(1)
    assert COINS.companion(AUCTION.view(2)).value == AUCTION.view(2)
    assert tap(SWEETS.records(OFFERED), "back").value == DEALT
    assert SWEETS.play().value is SWEETS.records().value is None


@pytest.mark.parametrize(
    ("method", "own", "given"), [("play", "deal", "doubt"), ("companion", "5", "accept")]
)
def test_a_preset_leaves_the_readers_games_alone(method, own, given):
    stored = Reader(getattr(SWEETS, method)()._host.panel).tap(own).stored
    reader = Reader(getattr(SWEETS, method)(OFFERED)._host.panel, dict(stored))
    assert not reader.tap(given).refusal
    assert reader.stored == stored != {}


def test_a_preset_with_work_to_do_asks_the_browser_to_begin_it():
    assert "data-due" in SWEETS.companion(OFFERED).page
    assert "data-due" not in SWEETS.odds("doubt").page
