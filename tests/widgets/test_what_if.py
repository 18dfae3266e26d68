import re
from fractions import Fraction
from html import unescape
from itertools import permutations
from pathlib import Path

import pytest

import hanbun
from hanbun import hanbunko, kemono
from hanbun.games import GAMES
from hanbun.hanbunko.odds import safe_sums
from hanbun.kemono.card_set import from_text
from hanbun.records import links
from hanbun.widgets.panels.play.free_play import PlayPanel
from hanbun.widgets.panels.what_if import panel as module
from hanbun.widgets.panels.what_if.question import Question, Variant, packed
from hanbun.widgets.runtime.site_settings import VARIABLE, SiteSettings
from hanbun.wording import LANGUAGES, decimal
from tests.widgets.panels import UIS
from tests.widgets.reader import Reader

FORMATS = Path(__file__).parents[1] / "data/formats"
CARDS = (FORMATS / "cards-1.csv").read_text(encoding="utf-8")
CHANGES = {
    "hanbunko": ["limit:less", "hand_size:1", "copies:11:less"],
    "kemono": ["ties:1", "coin:0:points:more", "red:0:lays:more"],
}


@pytest.fixture(autouse=True)
def few_deals(monkeypatch):
    monkeypatch.setattr(module, "STEP", 2)
    monkeypatch.setattr(module, "FIRST_DEALS", 4)


def page(game, language="en", **opening):
    return Reader(UIS[game].what_if(language), address="https://example.org/en/", **opening)


def link_of(reader):
    return re.search(r'-what-if\.html#([^"]+)', reader.frame["html"])[1]


def variant_of(reader):
    return reader.host.state.variant.read(reader.host.panel.spec)


@pytest.mark.parametrize("game", GAMES)
def test_nothing_is_played_until_something_is_changed(game):
    reader = page(game)
    assert reader.frame["later"] is None
    assert reader.tap(CHANGES[game][0]).frame["later"] == 0
    assert reader.tap("reset").text == page(game).text


def test_a_change_that_is_taken_back_is_the_usual_game():
    stored = {"cards:1": CARDS.replace("\n", "\r\n")}
    reader = page("kemono", stored=stored).tap("red:0:minimum:more", "red:0:minimum:less")
    assert "This is the usual game" in reader.text


def test_the_exact_odds_come_with_the_tap():
    rules = hanbunko.Rules(one_more_limit=8)
    after = hanbunko.hands(5).map(lambda hand: sum(rules.safe_share(hand, True))).mean
    assert f"keep {decimal(after)} points" in page("hanbunko").tap("limit:less").text


@pytest.mark.parametrize("one_more", [False, True])
@pytest.mark.parametrize(
    "rules",
    [
        hanbunko.Rules(hand_size=3, one_more_limit=2),
        hanbunko.Rules(hand_size=5, copies={0: 9, 1: 2, 7: 8, 30: 1}),
    ],
)
def test_safe_sums_are_those_of_every_hand(rules, one_more):
    hands = hanbunko.hands(rules.hand_size + one_more, rules=rules)
    assert safe_sums(rules, one_more) == hands.map(lambda h: sum(rules.safe_share(h, one_more)))


def test_kemonos_exact_figures_are_those_of_brute_force():
    text = "kind,name,cost,gives,count\ncoin,a,,1,3\ncoin,b,,4,1\nred,x,5,1,1\nred,y,6,3,2\n"
    found = UIS["kemono"].what_if("en").exact(Variant(("ties=nobody",), text), 2)
    laid = [min(sum(reds), 4) for reds in permutations([1, 3, 3], 2)]
    assert found == {
        "lot": kemono.lots(cards=from_text(text)).map(sum).mean,
        "laid": Fraction(sum(laid), len(laid)) * Fraction(7, 4),
        # Two players match half of the time with a 5 and a 6 to choose from, and always with a 6.
        "unwon-chance": (Fraction(1, 2) + 2) / 3,
        "void-chance": (Fraction(1, 2) + 2) / 3,
    }


@pytest.mark.parametrize("game", GAMES)
def test_the_program_on_show_gives_the_simulation_on_show(game, tmp_path, monkeypatch, capsys):
    reader = page(game).tap(*CHANGES[game], "players:4").wait().tap("more").wait()
    monkeypatch.chdir(tmp_path)
    (tmp_path / "variant.csv").write_text(reader.host.state.variant.cards, encoding="utf-8")
    exec(unescape(re.search("(?s)<pre[^>]*>(.*)</pre>", reader.frame["html"])[1]), {})
    assert capsys.readouterr().out == f"{reader.host.value}\n"
    assert "8 of 8 deals" in reader.text


def test_a_run_can_be_stopped_and_a_change_drops_its_results(monkeypatch):
    monkeypatch.setattr("hanbun.widgets.runtime.slices.SLICE_SECONDS", 0)
    reader = page("kemono").tap("ties:1").wait(5).tap("run")
    assert reader.frame["later"] is None
    assert reader.tap("run").wait().host.value.games == 4
    assert reader.tap("rounds:1").host.value is None
    assert reader.wait().host.value.value("variant", "length").value == 3


@pytest.mark.parametrize("game", GAMES)
def test_the_variant_can_be_played(game):
    reader = page(game).tap(*CHANGES[game], "players:4")
    address, fragment = reader.visit("play")
    played = Reader(PlayPanel(UIS[game], "en"), link=fragment).host.value
    assert (address, played.players) == (f"{game}-play", 4)
    assert (played.rules, getattr(played, "cards", None)) == variant_of(reader)


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("game", GAMES)
def test_a_link_shows_the_same_whatever_cards_its_reader_has(game, language):
    sender = page(game, language, stored={"cards:1": CARDS}).tap(*CHANGES[game], "players:4")
    receiver = page(game, language, link=link_of(sender))
    assert receiver.wait().text == sender.wait().text
    assert (sender.stored, receiver.stored) == ({"cards:1": CARDS}, {})


def test_links_of_the_first_version_open():
    first, second = (FORMATS / "what-if-links-1.txt").read_text(encoding="utf-8").split()
    copies = {**hanbunko.Rules().copies, 11: 3}
    rules = hanbunko.Rules(one_more_limit=8, hand_size=3, copies=copies)
    assert variant_of(page("hanbunko", link=first)) == (rules, None)
    rules, cards = variant_of(page("kemono", link=second))
    assert (rules.ties, cards.reds[-1].coins) == ("nobody", 4)


@pytest.mark.parametrize(
    "question",
    [
        Question(9, "thumb", Variant(), Variant()),
        Question(3, "expert", Variant(), Variant()),
        Question(3, "thumb", Variant(), Variant(("hand_size=40",))),
        Question(3, "thumb", Variant(("ties=next",)), Variant()),
        Variant(),
    ],
)
def test_a_link_to_no_game_is_refused_and_changes_nothing(question):
    reader = page("hanbunko", link=packed(GAMES["hanbunko"], question))
    assert reader.refusal
    assert reader.text == page("hanbunko").text


def test_a_link_from_a_later_version_says_so():
    assert "Update hanbun" in page("kemono", link=links.pack('{"version": 2}')).refusal


def test_a_variant_that_cannot_be_played_is_refused_with_the_cause():
    reader = page("hanbunko").tap("add", value="9").tap("add", value="10").tap("add", value="12")
    assert "12" in reader.refusal
    assert len(variant_of(reader)[0].copies) == 12
    with pytest.raises(hanbun.SetupError) as refusal:
        kemono.Game.new(3, cards=from_text(CARDS), rules=kemono.Rules(rounds=7))
    short = page("kemono", stored={"cards:1": CARDS}).tap("rounds:5")
    assert str(refusal.value).startswith(short.refusal)


def test_a_sites_own_rules_are_its_usual_game(monkeypatch):
    monkeypatch.setenv(VARIABLE, SiteSettings(switches={"hand_size": 5}).encode())
    reader = page("hanbunko").tap("limit:more")
    assert variant_of(reader)[0] == hanbunko.Rules(hand_size=5, one_more_limit=10)
    assert "usual = hanbunko.Rules(hand_size=5)" in reader.text
