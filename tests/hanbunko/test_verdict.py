"""One answer, the same everywhere, that agrees with its own reason."""

import re
from itertools import combinations_with_replacement, product
from statistics import fmean

import pytest

from hanbun import hanbunko
from hanbun.core.advice import CLOSE_POINTS, Choice, ranked, weighed
from hanbun.hanbunko.ai import verdict
from hanbun.hanbunko.ai.doubt_outcomes import DoubtOutcomes
from hanbun.hanbunko.ai.payoffs import Worth
from hanbun.hanbunko.cards import COPIES
from hanbun.hanbunko.moves import Call
from hanbun.hanbunko.spec import SPEC
from hanbun.hanbunko.ui.younger_tool import ELDERS, DoubtTool, Offer
from hanbun.teaching import review
from hanbun.widgets.panels.companion.panel import CompanionPanel
from hanbun.widgets.panels.play.free_play import PlayPanel
from hanbun.widgets.runtime.html import Html
from hanbun.widgets.runtime.site_settings import VARIABLE, SiteSettings
from hanbun.wording import LANGUAGES, Words
from tests.hanbunko.test_advice import entered
from tests.playouts import playout
from tests.widgets.panels import STRATEGY, TOOLS, UIS
from tests.widgets.reader import Reader, taps_for

say = Words().say


def companion(*taps):
    return Reader(CompanionPanel(UIS["hanbunko"], "en")).tap(*taps).wait()


def tool(name, *cards):
    return Reader(TOOLS["hanbunko"][name]("en")).tap(*(f"key:{card}" for card in cards))


def unfolded(reader):
    """The text on screen before any fold-out is opened."""
    return Html(re.sub("<details.*</details>", "", reader.frame["html"], flags=re.DOTALL)).plain


def answer(guilty, gain, loss):
    outcomes = DoubtOutcomes(
        guilty,
        {Call.ACCEPT: Worth(0), Call.DOUBT: Worth(gain)},
        {Call.ACCEPT: Worth(0), Call.DOUBT: Worth(-loss)},
    )
    choices = ranked(Choice(call, outcomes.worth(call).lead) for call in (Call.ACCEPT, Call.DOUBT))
    return verdict.on_answer(choices, outcomes)


@pytest.mark.parametrize(
    ("guilty", "gain", "loss", "said"),
    [
        (0.6, 6, 4, "Doubt. They are guilty about 6 times in 10, and doubting pays from 4 in 10."),
        (0.2, 6, 4, "Accept. They are guilty about 2 times in 10, and doubting pays only from 4"),
        (
            0.41,
            6,
            4,
            "Doubt, but it is a toss-up. They are guilty about 4 times in 10, just enough",
        ),
        (0.36, 12, 8, "Accept. They are guilty about 4 times in 10, not quite enough"),
        (0.1, 6, -2, "Doubt. They are guilty about 1 time in 10, but here even a wrong doubt"),
        (1, -2, 4, "Accept. They are certainly guilty, but here even a right doubt"),
    ],
)
def test_the_verdict_can_be_read_aloud(guilty, gain, loss, said):
    assert say(answer(guilty, gain, loss).why).startswith(said)


def test_rounding_never_makes_a_verdict_contradict_itself():
    sizes, reasons = (-3, 0, 0.1, 1, 3, 5, 9), set()
    for percent, gain, loss in product(range(101), sizes, sizes):
        advice = answer(percent / 100, gain, loss)
        best, second = advice.choices
        doubts, text = best.move is Call.DOUBT, say(advice.why)
        if abs(advice.guilty - advice.break_even) > 1e-9:
            assert doubts == (advice.guilty > advice.break_even)
        if numbers := re.search(r"(less than|about|more than) (\d+) .* from (\d+) in", text):
            stated = int(numbers[2]) + {"less than": -0.5, "about": 0, "more than": 0.5}[numbers[1]]
            assert stated > int(numbers[3]) if doubts else stated < int(numbers[3])
        assert ("toss-up" in text) == (best.worth - second.worth < CLOSE_POINTS)
        assert Words("ja").say(advice.sentences)
        reasons.add(advice.why.facts["reason"].key)
    assert len(reasons) == 9


def test_a_chance_to_win_outweighs_points_and_stays_off_the_first_line():
    def weight(*wins):
        return say(weighed([Choice(n, 1.0, win=win) for n, win in enumerate(wins)]))

    assert weight(0.6, 0.4) == "The next best costs about 20 wins in 100 games."
    assert "toss-up" in weight(0.6, 0.595)
    assert "No move is likely to win" in weight(0.001, 0.001)


@pytest.mark.parametrize(
    "rules", [hanbunko.Rules(), hanbunko.Rules(False, "drawn", "scored")], ids=["usual", "switched"]
)
def test_every_decision_is_explained_and_the_tip_gives_the_same_chance(rules):
    for game in list(playout(hanbunko.Game.new(4, seed=5, rules=rules), 5))[:-1]:
        view = game.view(game.to_move)
        advice, tip = hanbunko.advise(view), SPEC.teaching.tip(view)
        details = SPEC.adviser.explain(view, advice)
        assert len(details) == (3 if view.hand else 4)
        for words, detail in product(map(Words, LANGUAGES), details):
            assert detail.lines
            assert all(words.say(phrase) for phrase in (detail.title, *detail.lines))
        assert (advice.guilty is None) == (advice.break_even is None) == bool(view.hand)
        assert rules.one_more or "One More" not in str(advice)
        if "guilty" in tip.facts:
            assert say(tip.facts["guilty"]) in str(advice)


def test_the_reasons_hold_the_exact_odds_and_the_players_record():
    view = entered(5, 3, 4)
    details = SPEC.adviser.explain(view, hanbunko.advise(view))
    lines = [say(line) for detail in details for line in detail.lines]
    odds = hanbunko.doubt_odds([3, 4], [5]).guilty
    assert f"An elder who splits at random: {float(odds):.1%} guilty." in lines
    assert "An honest elder: 0% guilty." in lines
    assert "An elder who always cheats: 100% guilty." in lines
    assert "The hidden share holds 5, and 1 card that you haven't seen." in lines
    assert "It is guilty at 8 or more." in lines
    # Seat 0 is doubted wrongly by each of the others, and comes back to seat 1.
    again = entered(*[2, 3, 4, "doubt", 5], *[1, 2, 3, "doubt", 4], 5, 3, 4)
    record = SPEC.adviser.explain(again, hanbunko.advise(again))[2].lines
    assert list(map(say, record)) == [
        "They made 2 offers before this one.",
        "They were doubted on 2, and guilty on 0.",
        "That looks most like an elder who keeps the most that is safe.",
    ]


@pytest.mark.parametrize(
    "taps",
    ["534", ["5", "1", "2", "accept", "4", "6"], ["menu", "seat:2", "new", *"534"]],
    ids=["younger", "elder", "onlooker"],
)
def test_the_companion_shows_no_second_chance_and_none_for_counts_only(taps):
    reader = companion(*taps)
    text = unfolded(reader)
    assert "%" not in text
    assert len(re.findall("times? in 10", text)) == (0 if "Call One More" in text else 1)
    counts = reader.tap("menu", "counts:True", "back").wait().text
    assert not re.search("in 10|%|Why", counts)


def test_the_odds_page_and_the_companion_give_the_same_verdict():
    younger = say(hanbunko.advise(entered(3, 3, 4)).why)
    assert tool("doubt", 3, 3, 4).text.startswith(younger)
    assert younger in companion("3", "3", "4").text
    for name, (low, *rest) in (("splits", (2, 3, 4, 7)), ("one-more", (1, 2, 4, 6))):
        reader = tool(name, low, *rest)
        assert reader.text.startswith(say(hanbunko.advise(entered(low, *rest, seat=0)).why))
        shown_high = hanbunko.advise(entered(rest[-1], low, *rest[:-1], seat=0))
        assert reader.tap("seen:3", "seen:0").text.startswith(say(shown_high.why))


@pytest.mark.parametrize("elder", ELDERS)
def test_the_doubt_tool_answers_every_legal_offer(elder):
    panel = DoubtTool("en")
    for offer in combinations_with_replacement(COPIES, 2):
        reading = panel.read(Offer(offer=offer, known=(3,), elder=elder, rate=0))
        assert re.match("(Accept|Doubt)[.,]", reading.sentence)
    for known in ((), (1, 2, 3, 4)):
        reading = panel.read(Offer(offer=(1, 2), known=known, one_more=True, elder=elder))
        assert reading.value == hanbunko.advise(
            hanbunko.situation(3, offer=(1, 2), known=known, one_more=True)
        )


def test_an_unusual_offer_gets_a_number_and_is_called_unusual():
    reader = tool("doubt", 3, 3, 4)
    assert "unusual" not in reader.text
    assert re.search("times in 10.*The offer is unusual", reader.tap("elder:balanced").text)
    assert "The offer is unusual" in companion("0", "11", "8", "7").text


def test_tips_and_tools_follow_the_sites_switches_or_say_that_they_cannot(monkeypatch):
    def tips(name):
        return Reader(STRATEGY["hanbunko"][name]("en")).text

    usual = tips("bluffing")
    assert "can't follow" not in usual
    monkeypatch.setenv(
        VARIABLE, SiteSettings(switches={"one_more": False, "signal": "drawn"}).encode()
    )
    assert tips("bluffing").split(".")[0] != usual.split(".")[0]
    assert tips("one-more").startswith("Never: this site's rules leave One More out.")
    for name in ("bluffing", "carrying"):
        assert re.search(r"out without One More.*can't follow “The signal", tips(name))
    assert tool("splits", 2, 3, 4, 7).text.startswith("Keep ")
    assert tool("one-more", 1, 2, 4, 6).text.startswith("This site's rules leave One More out.")
    assert "one-more:True" not in tool("doubt").taps


def late_chances(style):
    game, stated = hanbunko.Game.new(4, seed=2), []
    bot = hanbunko.bot(style, 2)
    while not game.over:
        view = game.view(game.to_move)
        if not view.hand:
            stated.append(hanbunko.advise(view).guilty)
        game = game.play(bot(view) if view.hand else "accept")
    return stated[len(stated) // 2 :]


def test_habits_are_learnt_from_offers_that_nobody_doubts():
    assert fmean(late_chances("honest")) < 0.06
    assert fmean(late_chances("greedy")) > 0.94


@pytest.mark.parametrize(
    "seats", [("", "greedy", "suspicious"), ("", "", "")], ids=["own", "shared"]
)
def test_following_every_hint_earns_a_clean_review(seats, monkeypatch):
    monkeypatch.setattr("secrets.randbits", lambda bits: 7)
    panel = PlayPanel(UIS["hanbunko"], "en")
    reader, hinted = Reader(panel), {}
    for seat, style in enumerate(seats):
        reader.tap(f"seat:{seat}", value=style)
    reader.tap("deal")
    while not (state := reader.wait().host.state).finished:
        if not state.deciding:
            reader.tap("show")
            continue
        view = state.dealt.game.view(state.person_to_move)
        text = reader.tap("hint").wait().text
        assert panel.advice.knows(view)
        hinted[view] = advice = panel.advice.on(view)
        assert say(advice.why) in text
        reader.tap(*taps_for(advice.choices[0].move, view.hand))
    for seat in state.dealt.people:
        judged = [
            review.judge(SPEC.adviser, view, move)
            for view, move in review.decisions(SPEC.adviser, state.dealt.game.view(seat))
        ]
        assert judged
        assert all(each.played == each.best == hinted[each.view].choices[0] for each in judged)
    assert Words()("review.faultless", decisions=len(panel.reviewer._judged)) in reader.text
