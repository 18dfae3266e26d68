"""Ask gives the one verdict in the fewest taps, and referees by the rules."""

import pytest

from hanbun.hanbunko import advise, situation
from hanbun.hanbunko.ui.ask import Ask
from hanbun.widgets.runtime.site_settings import VARIABLE, SiteSettings
from hanbun.wording import LANGUAGES, Words
from tests.widgets.reader import Reader


def asked(*taps, language="en"):
    return Reader(Ask(language)).tap(*(f"key:{t}" if isinstance(t, int) else t for t in taps))


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize(
    ("taps", "position"),
    [
        ([2, 7], {"known": [2], "offer": [7]}),
        (["players", 5, 4, 3], {"players": 4, "known": [5], "offer": [3, 4]}),
        ([2, "one more", 6, 6], {"known": [2], "offer": [6, 6], "one_more": True}),
        ([2, 6, 6, "one more"], {"known": [2], "offer": [6, 6], "one_more": True}),
        ([2, 1, 1, 2, 3], {"known": [2], "offer": [1, 1, 2, 3], "one_more": True}),
        ([5, "known:open", 2, "offer:open", 3, 4], {"known": [2, 5], "offer": [3, 4]}),
        (
            [5, "known:open", 2, "one more", 3, 4],
            {"known": [2, 5], "offer": [3, 4], "one_more": True},
        ),
        (["known:open", 5, 3, 8, "offer:remove:1"], {"known": [5], "offer": [3]}),
        ([5, 3, "known:remove:0", 6], {"known": [6], "offer": [3]}),
        (["topic:elder", 7, 2, 3, 4], {"hand": [2, 3, 4, 7], "known": [7]}),
        (["topic:elder", 7, 2, 3, 4, 1, "seen:3"], {"hand": [1, 2, 3, 4, 7], "known": [2, 3, 7]}),
    ],
)
def test_the_verdict_is_the_advice_on_what_was_tapped(taps, position, language):
    reader, advice = asked(*taps, language=language), advise(situation(**{"players": 3} | position))
    assert reader.host.value == advice
    assert "".join(Words(language).say(advice.why).split()) in "".join(reader.text.split())


def test_it_starts_empty_and_clear_keeps_only_the_table_and_the_role():
    assert asked().host.value is None
    assert "clear" not in asked().taps
    cleared = asked("players", 5, "one more", 3, "referee", "clear")
    assert cleared.text == asked("players").text


def test_no_key_is_open_for_a_card_that_cannot_be_there():
    assert "key:1" not in asked(2, 1, 1, 2, 3).taps
    assert "key:1" not in asked("topic:elder", 1, 2, 3, 4, 5).taps
    assert "No hand of 4 cards" in asked(8, "known:open", 8, 8, "offer:open", 1, 1).refusal
    assert "all 4 of them" in asked(11, "one more", 11, 11, 11, "referee", 11, 11).refusal


@pytest.mark.parametrize(
    ("taps", "ruling"),
    [
        (
            [5, 3, 4, "referee", 4],
            "The doubt was right. Guilty: 9 is more than 7. The elder discards 5, and scores 4. "
            "Rule The younger scores 3 + 4 = 7. The younger becomes the elder",
        ),
        (
            [3, 3, 4, "referee", 2, 5],
            "The doubt was wrong. Innocent: 7 is not more than 7. The younger discards 4, and "
            "scores 3. Rule The elder scores 2 + 5 = 7. The elder draws a fresh hand, and offers "
            "to the next player after the younger",
        ),
        (
            [11, "one more", 5, 5, 6, 8, "referee"],
            "is too much, and the share was 11. The elder discards 11, and scores nothing",
        ),
    ],
    ids=["guilty", "equal is innocent", "one card, after One More"],
)
def test_the_referee_says_who_was_right_what_goes_and_who_is_next(taps, ruling):
    assert ruling in asked(*taps).text


def test_a_changed_offer_takes_the_ruling_back():
    assert "The doubt was" not in asked(5, 3, 4, "referee", 4, "offer:remove:0").text


def test_a_site_without_one_more_neither_offers_nor_implies_it(monkeypatch):
    monkeypatch.setenv(VARIABLE, SiteSettings(switches={"one_more": False}).encode())
    assert not {"one more", "key:1"} & {*asked(2, 1, 2, 3).taps}
    assert asked("topic:elder", 1, 2, 3, 4).text.count("One More") == 0
