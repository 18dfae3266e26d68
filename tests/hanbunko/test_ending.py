"""A followed game ends with its piles entered, and a winner."""

import re
from pathlib import Path

import pytest

import hanbun
from hanbun import hanbunko
from hanbun.core.counting import ways_by_sum, without
from hanbun.hanbunko.cards import COPIES, DECK
from hanbun.hanbunko.companion import Companion
from hanbun.hanbunko.view import possible_sums
from hanbun.records import links
from hanbun.widgets.panels.companion.panel import CompanionPanel
from hanbun.widgets.panels.records import RecordsPanel
from hanbun.widgets.runtime.html import Html
from hanbun.wording import LANGUAGES
from tests.hanbunko.test_companion import entered
from tests.hanbunko.test_privacy import ways_out
from tests.playouts import finished
from tests.sightings import pile_entries, sightings
from tests.widgets.panels import UIS
from tests.widgets.reader import Reader

SAMPLE = Path(__file__).parents[1] / "data/formats/record-1-hanbunko-scores.txt"
# You have 40. Left has 30 and two unknown cards, and Right 35 and one. One 11 is unseen.
ENDED = (
    "position elder 2; younger 0; deck 12; points0 35; points1 40; points2 30; "
    "unseen0 1; unseen2 2; gone 11 11 11, 5"
)


def companion(language="en", **opening):
    return Reader(CompanionPanel(UIS["hanbunko"], language), address="http://table/en/", **opening)


def ended():
    return companion(link=links.pack(hanbun.dumps(entered(ENDED).view)))


def result(reader):
    found = re.search('<p[^>]*"hb-result".*?</p>', reader.frame["html"])
    return found and Html(found[0]).plain


@pytest.mark.parametrize("seed", range(12))
def test_totals_or_cards_give_the_true_scores_to_the_record_and_to_its_shared_form(seed):
    rules = hanbunko.Rules(last_hand=["lost", "scored"][seed % 2])
    end = finished(hanbunko.Game.new(3 + seed % 3, seed, rules=rules), seed)
    *_, (before, after, totals) = sightings(end.view(seed // 4))
    for entries in (totals, pile_entries(before, after, by_cards=True)):
        tracker = Companion(before)
        for entry in entries:
            assert not tracker.view.winners
            tracker = tracker.enter(entry)
        for view in (tracker.view, tracker.view.public()):
            assert hanbun.loads(hanbun.dumps(view)) == view
            assert (view.scores, view.winners) == (end.scores, end.winners)
    assert len(totals) <= 3 * (end.players - 1)


@pytest.mark.parametrize(
    ("language", "said"),
    list(zip(LANGUAGES, ["Left won, with 45 points.", "45点で、左の勝ちです。"], strict=True)),
)
def test_two_taps_a_pile_name_the_winner(language, said):
    reader = companion(language, link=links.pack(hanbun.dumps(entered(ENDED).view)))
    assert not result(reader.tap(*"453"))
    assert result(reader.tap("8")) == said


def test_a_tie_is_named_and_the_records_page_shows_it():
    reader = ended().tap("by cards", "4", "6", "by total", "4", "0")
    assert result(reader) == "A tie: Right, you and Left share the win, with 40 points each."
    [record] = set(ways_out(reader.tap("menu")))
    page = Reader(RecordsPanel("en"), link=links.pack(record))
    assert page.text.count("Winner") == 3
    assert "shared the win with 40 points" in page.text


def test_each_tap_is_undone_and_outlives_a_reload():
    reader = ended()
    taps = ["4", "by cards", "4", "6", "by total", "3", "7"]
    seen = [reader.text, *(reader.tap(tap).text for tap in taps)]
    assert len(set(seen)) == len(seen)
    assert companion(stored=dict(reader.stored)).text == seen[-1]
    assert [reader.tap("undo").text for _ in taps] == seen[-2::-1]


def test_a_total_that_could_go_on_waits_for_enter():
    small = entered("position elder 2; younger 0; deck 12; unseen2 3, 5")
    assert entered("2, 5", tracker=small).view.scores == (0, 0, 25)
    assert entered("7", tracker=small).view.scores == (0, 0, 7)
    assert entered("2", tracker=small).view.scores == (0, 0, None)
    assert entered("2, enter total", tracker=small).view.scores == (0, 0, 2)


def test_piles_that_can_be_deduced_need_no_tap_and_were_never_seen_to_be_turned_over():
    view = entered("11, 1, 2, 3, accept, 8, 1, 2, accept, crosswise").view
    assert (view.scores, view.winners) == ((11, 11, 0), (0, 1))
    assert hanbun.loads(hanbun.dumps(view.public())).scores == (11, None, 0)


def test_a_refused_total_leaves_none_of_its_digits():
    reader = ended()
    before = reader.text
    assert "can't have 50" in reader.tap("5", "0").refusal
    assert reader.text == companion(stored=dict(reader.stored)).text == before
    assert result(reader.tap(*"4538")) == "Left won, with 45 points."


@pytest.mark.parametrize(
    ("entries", "cause"),
    [
        ("5, 0", "can't have 50: 30 known points and 2 unknown cards make 30 to 49"),
        ("2, 9", "make 30 to 49"),
        ("4, 5, 4, 4", "can't have 44: 35 known points and 1 card .* never add up"),
        ("4, 9, 4, 6", "can't have 46 beside what was entered for"),
        ("4, 9, by cards, 11", "can't have 46 beside what was entered for"),
        ("by cards, 11, 11", "all 4 of them have been seen"),
        ("by cards, 11, 2, 11", "all 4 of them have been seen"),
        ("by cards, 9", "No card has the value 9"),
        ("position score0 3; score2 4", "Enter the final score"),
        ("position score0 3; score1 x; score2 4", "from 0 to"),
        ("scores 1 2", "one score for each of the 3"),
        ("scores 200 200 1", "add up to 401"),
        ("scores 1 2 3, scores 1 2 3", "game is over"),
    ],
)
def test_an_impossible_pile_is_refused_with_its_reason(entries, cause):
    with pytest.raises(hanbun.HanbunError, match=cause):
        entered(f"{ENDED}, {entries}")


def test_fix_takes_scores_that_the_entries_rule_out():
    reader = ended().tap("4", "5", "6", "0")
    assert re.search("Right can't have 60.*Undo or Fix", reader.refusal)
    assert "final score for Right" in reader.tap("fix", "apply").refusal
    assert result(reader.tap("score0", value="60").tap("apply")) == "Right won, with 60 points."
    reader.tap("fix").tap("score1", value="６１").tap("apply")
    assert result(reader) == "You won, with 61 points."
    assert ways_out(reader.tap("menu"))[0].endswith("show 5\nscores 60 61 45\n")


def test_fix_reopens_a_game_that_is_not_over():
    reader = ended().tap(*"4538", "fix", "over:False").tap("deck", value="30").tap("apply", "5")
    assert "Deck 26" in reader.text
    assert not result(reader)


def test_hide_covers_the_result_and_counts_only_does_not():
    reader = ended().tap("hide", *"4538")
    assert not re.search("Winner|won,|40", reader.text)
    assert result(reader.tap("hide", "menu", "counts:True", "back")) == "Left won, with 45 points."


def test_the_sample_record_opens_with_its_scores():
    record = SAMPLE.read_text(encoding="utf-8")
    assert hanbun.loads(record).scores == (56, 112, 48)
    assert result(companion(link=links.pack(record))) == "You won, with 112 points."


@pytest.mark.parametrize("size", range(6))
def test_the_possible_sums_are_those_that_can_be_drawn(size):
    pool = COPIES.remaining(without(DECK, [0, 3, 3, 8, 11, 11]))
    assert possible_sums(pool, size) == sorted(n for n, k in ways_by_sum(pool, size).items() if k)
