"""Pages follow a variant's numbers, and give no advice that was solved for others."""

import json
from random import Random

import pytest

import hanbun
from hanbun import hanbunko
from hanbun.hanbunko import Game, Rules, situation
from hanbun.hanbunko.spec import SPEC
from hanbun.hanbunko.ui.ask_ahead import AskAhead
from hanbun.records import links
from hanbun.site.render.prose import parsed
from hanbun.site.settings import settings_for
from hanbun.widgets.book import Panels
from hanbun.widgets.runtime.site_settings import VARIABLE
from hanbun.wording import LANGUAGES, Words
from tests.widgets.reader import Reader

pytestmark = pytest.mark.usefixtures("empty_cache")

RULES = Rules(one_more_limit=5, hand_size=3, copies={1: 10, 2: 10, 4: 6, 20: 4})
TYPED = ["one_more_limit=5", "hand-size=3", "copies=1x10,2x10,4x6,20x4"]
NO_ADVICE = Words()("advice.unsolved")
TOOLS = ("sums", "even", "splits", "one-more", "doubt")


class Readers(Panels):
    def _carry(self, hosted):
        return Reader(hosted.host.panel)


@pytest.fixture
def book():
    return Readers("hanbunko")


@pytest.fixture
def site(monkeypatch):
    monkeypatch.setenv(VARIABLE, settings_for(["hanbunko"], TYPED, None).encode())


def keys(reader):
    return [int(name[4:]) for name in reader.taps if name.startswith("key:")]


def press(reader, *cards):
    return reader.tap(*(f"key:{card}" for card in cards))


def test_ask_gives_exact_odds_and_no_advice_until_the_variant_is_solved(book):
    view = situation(3, known=[2], offer=[4], rules=RULES)
    reader = book.ask(RULES)
    assert keys(reader) == [1, 2, 4, 20]
    assert "“Cards in a hand” set to “3”" in reader.text
    assert NO_ADVICE in press(reader, 2, 4).text
    assert Words().format_field(hanbunko.doubt_odds(view).guilty, "%") in reader.text
    assert reader.host.value is None
    hanbunko.solve(RULES, progress=False)
    assert press(book.ask(RULES), 2, 4).host.value == hanbunko.advise(view)


def test_the_referee_goes_by_the_hand_and_the_limit(book):
    reader = press(book.ask(RULES), 4, 20, 2).tap("one more", "referee")
    assert "after One More, 5 or more is too much, and the share was 5" in press(reader, 1).text


def test_a_sites_variant_has_no_stored_answers_even_once_solved(site):
    hanbunko.solve(RULES, progress=False)
    assert AskAhead("en").stored_answers() is None


def test_tools_keep_a_views_rules_when_an_input_changes_and_in_a_link(book):
    reader = book.odds("doubt", situation(3, known=[2], offer=[4], rules=RULES)).tap(
        "one-more:True"
    )
    odds = hanbunko.doubt_odds([4], known=[2], one_more=True, rules=RULES)
    assert (reader.host.value, NO_ADVICE in reader.text) == (odds, True)
    link = reader.host.panel.link_to(reader.host.state)
    assert Reader(book.odds("doubt").host.panel, link=link).host.value == odds
    assert book.odds("sums", rules=RULES).host.value == hanbunko.sum_distribution(3, rules=RULES)


def test_a_hand_with_no_safe_share_says_so(book):
    assert "No share is safe" in book.odds("splits", hand=[20] * 4, rules=RULES).text


def test_a_linked_variant_is_played_by_bots_that_need_no_solution_and_dealt_again(book):
    link = links.pack(hanbun.dumps(Game.new(3, 1, rules=RULES)))
    reader = Reader(book.play().host.panel, link=link)
    assert reader.host.state.dealt.seats[1:] == ("thumb", "thumb")
    assert NO_ADVICE in reader.tap("hint").wait().text
    assert "level:1:expert" not in reader.tap("new").taps
    assert reader.tap("deal").host.value.rules == RULES


def test_choosing_another_number_unseats_the_bots_that_need_a_solution(book):
    reader = book.play().tap("level:1:expert", "hand_size:2")
    assert Words()("play.unsolved") in reader.text
    reader.tap("deal")
    assert reader.host.value.rules == Rules(hand_size=5)
    assert "expert" not in reader.host.state.dealt.seats


def test_the_companion_follows_the_sites_numbers(site, book):
    reader = book.companion()
    assert reader.host.value.rules == RULES
    assert NO_ADVICE in reader.tap("2", "20").wait().text
    assert reader.tap("accept").host.value.table.deck == 30 - 3 - 2


def test_a_drill_of_an_unsolved_variant_is_refused(book):
    link = links.pack(hanbun.dumps(Game.new(3, 1, rules=RULES)))
    assert "not been solved" in Reader(book.trainer().host.panel, link=link).refusal


def test_panels_that_are_all_advice_say_that_the_site_has_none(site, book):
    findings = (book.strategy(name) for name in ("bluffing", "one-more", "carrying"))
    assert all(NO_ADVICE in reader.text for reader in (book.trainer(), book.grid(), *findings))
    assert "can't follow" in book.thumb().text


@pytest.mark.parametrize(("solved", "language"), [(False, LANGUAGES[0]), (True, LANGUAGES[1])])
def test_any_taps_on_a_variants_site_are_served(site, solved, language):
    for players in SPEC.players if solved else ():
        hanbunko.solve(RULES, players, progress=False)
    book, chance = Readers("hanbunko", language), Random(language)
    readers = [book.ask(), book.companion(), book.play(), book.first_game(), book.trainer()]
    readers += [book.grid(), book.quiz(), *map(book.odds, TOOLS)]
    readers += map(book.strategy, ("bluffing", "one-more", "carrying", "seats", "rerun"))
    for reader in readers:
        for _ in range(40 if reader.taps else 0):
            reader.tap(chance.choice(reader.taps)).wait(2)
            assert reader.text


def test_a_finished_game_of_an_unsolved_variant_shows_its_scores_and_no_verdicts(book):
    game, bot = Game.new(3, 1, rules=RULES), hanbunko.bot("honest")
    while not game.over:
        game = game.play(bot(game.view(game.to_move)))
    for reader in (book.play(game), book.records(game), book.records(game.view(0))):
        assert NO_ADVICE in reader.wait().text
        assert Words()("review.scores") in reader.text


@pytest.mark.parametrize("panel", ["play", "companion"])
def test_a_variants_rules_open_with_its_own_numbers(book, panel):
    link = links.pack(hanbun.dumps(Game.new(3, 1, rules=Rules(one_more_limit=8)).view(0)))
    html = Reader(getattr(book, panel)().host.panel, link=link).frame["html"]
    notes = json.loads(parsed(html).select_one("[data-house-notes]")["data-house-notes"])
    assert list(notes) == [SPEC.switch("one_more_limit").rule]
    assert "“8”" in notes.popitem()[1]
    assert "data-house-notes" not in getattr(book, panel)().frame["html"]
