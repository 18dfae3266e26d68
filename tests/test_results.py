"""Every result prints, and shows itself in a notebook."""

import copy
import pickle
import sys
from fractions import Fraction
from functools import cache
from xml.etree import ElementTree

import icepool
import pytest
from IPython.core.formatters import DisplayFormatter

import hanbun
from hanbun import hanbunko, kemono
from hanbun.core.display import Grid, columns_of
from hanbun.hanbunko.cards import COPIES
from hanbun.kemono.cards import Coin, Red
from hanbun.simulation import standings

MARKUP = "<b>&$x$"


@cache
def careless_game():
    return hanbunko.Game.new(3, seed=7).play_all(["keep 1", "accept", "keep 2", "doubt"])


def auction():
    return kemono.situation(2, minimum=3, lot=[3, 2], hand=[4, 6], rivals=[[5]], round=8)


def report():
    def bot(view):
        return "pass"

    bot.__name__ = MARKUP
    return hanbun.simulate("kemono", ["greedy", bot], 2)


# Each result, and something that it must say.
RESULTS = {
    "sums": (lambda: hanbunko.sum_distribution(1, gone=[11]), "1/25"),
    "doubt": (lambda: hanbunko.doubt_odds([3, 4], known=[3]), "575/1168"),
    "bids": (lambda: kemono.bid_odds(["3+"], [["1", "6"]]), "50%"),
    "advice": (lambda: hanbunko.advise(careless_game().view(1)), "keep "),
    "auction advice": (lambda: kemono.advise(auction()), "bid 6"),
    "choice": (lambda: kemono.advise(auction()).choices[0], "bid 6"),
    "review": (lambda: hanbun.review(careless_game(), 0), "keep 1"),
    "decision": (lambda: hanbun.review(careless_game(), 0).decisions[0], "1"),
    "estimates": (lambda: hanbunko.score_estimates(careless_game().view(2)), "80%"),
    "estimate": (lambda: hanbunko.score_estimates(careless_game().view(2))[0], "80%"),
    "report": (report, MARKUP),
    "tally": (lambda: report().bots[0], "100.0%"),
    "cards": (lambda: kemono.CardSet.of([Coin(1, MARKUP), *[Red(1, 1, "森")] * 2]), MARKUP),
}


@pytest.mark.parametrize("name", RESULTS)
def test_a_result_shows_itself_in_words_in_each_language(name):
    make, said = RESULTS[name]
    result = make()
    japanese = result.in_language("ja")
    for thing in (result, japanese, pickle.loads(pickle.dumps(result))):
        shown, _ = DisplayFormatter().format(thing)
        assert shown["text/html"] == thing._repr_html_()
        for text in (shown["text/plain"], "".join(_tree(thing).itertext())):
            assert said in text
            assert not [noise for noise in ("Fraction(", "Phrase(", "=") if noise in text]
        assert shown["text/plain"].startswith(str(thing))
    assert any("ぁ" <= char <= "龥" for char in str(japanese))
    with pytest.raises(hanbun.SetupError, match="'language' must be"):
        result.in_language("fr")


def _tree(result):
    return ElementTree.fromstring(result._repr_html_())


def test_columns_line_up_with_japanese_in_them():
    lines = Grid(["名前", "n"], [["a", "10"], ["サーバル", "2"]]).text().splitlines()
    assert [columns_of(line) for line in lines] == [12] * 3


def test_a_distribution_agrees_with_icepool():
    ours, theirs = hanbunko.sum_distribution(3), icepool.Deck(COPIES).deal(3).sum()
    assert ours.mean == theirs.mean()
    for total in (-1, 0, 12, 12.5, 33, 99):
        assert ours.at_least(total) == theirs.probability(">=", total)
        assert ours.at_most(total) == theirs.probability("<=", total)
    even = theirs.reroll(lambda total: total % 2, depth="inf")
    assert ours.given(lambda total: total % 2 == 0) == {n: even.probability(n) for n in even}
    assert ours.given(lambda total: total > 5).given(lambda total: total < 7).mean == 6


def test_a_distribution_is_still_a_dict_and_the_callers_own():
    for make in (lambda: hanbunko.sum_distribution(2), lambda: hanbunko.doubt_odds([3]).kept_sum):
        sums, plain = make(), dict(make())
        assert isinstance(sums, dict)
        assert (sums, repr(sums)) == (plain, repr(plain))
        assert copy.deepcopy(sums).mean == sums.mean
        sums.clear()
        assert make() == plain


@pytest.mark.parametrize(
    ("ask", "cause"),
    [
        (lambda sums: sums.given(lambda total: total > 11), "No possible sum.*0 to 11"),
        (lambda sums: sums.given(3), "must be a function"),
        (lambda sums: sums.at_least("3"), "must be a number"),
        (lambda sums: sums.at_most(None), "must be a number"),
    ],
)
def test_a_question_without_an_answer_is_refused(ask, cause):
    with pytest.raises(hanbun.HanbunError, match=cause):
        ask(hanbunko.sum_distribution(1))


def test_chances_go_to_plotly_and_pandas_as_floats():
    for chances in (hanbunko.sum_distribution(2), kemono.bid_odds([6, "3+", 2], [[1, 4]])):
        floats = {key: float(chance) for key, chance in chances.items()}
        bars, frame = chances.plot().data[0], chances.to_frame()
        assert dict(zip(bars.x, bars.y, strict=True)) == floats == frame["chance"].to_dict()
        assert frame["chance"].dtype == float
        assert "確率" in chances.plot("ja").layout.yaxis.title.text


def test_a_missing_pandas_says_how_to_install_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "pandas", None)
    with pytest.raises(ModuleNotFoundError, match="pip install pandas"):
        hanbunko.sum_distribution(1).to_frame()


def test_a_view_stands_for_the_arguments_of_the_odds():
    cards = {"known": [2], "gone": [11, 8], "one_more": True}
    view = hanbunko.situation(3, offer=[6, 6], **cards)
    assert hanbunko.doubt_odds(view) == hanbunko.doubt_odds([6, 6], **cards)
    assert kemono.bid_odds(auction()) == {"4": Fraction(1, 5), "6": 1}
    assert kemono.bid_odds(auction(), rivals=[[6]]) == {"4": 0, "6": 0}
    for ask, cause in (
        (lambda: hanbunko.doubt_odds(view, gone=[1]), "leave them out"),
        (lambda: hanbunko.doubt_odds(careless_game().view(0)), "must split"),
        (lambda: kemono.bid_odds(auction(), minimum=5), "leave them out"),
        (lambda: kemono.bid_odds([4]), "rivals must be a list"),
    ):
        with pytest.raises(hanbun.HanbunError, match=cause):
            ask()


@pytest.mark.parametrize(
    ("package", "odds"), [(hanbunko, hanbunko.doubt_odds), (kemono, kemono.bid_odds)]
)
def test_a_whole_game_in_place_of_a_view_is_told_how_to_get_one(package, odds):
    for ask in (odds, package.advise, package.bot("honest")):
        with pytest.raises(hanbun.SetupError, match=r"(?s)view must be.*game\.view\(game"):
            ask(package.Game.new(3, seed=1))


def test_bid_odds_are_found_by_the_cards_as_they_were_given():
    assert kemono.bid_odds([4, 6], [[5]])[6] == 1
    odds = kemono.bid_odds(auction())
    assert [odds[card] for card in auction().hand] == [Fraction(1, 5), 1]
    with pytest.raises(KeyError, match="5"):
        odds[5]


def test_advice_is_one_short_line_at_a_prompt():
    advice = hanbunko.advise(hanbunko.situation(3, known=[7], offer=[3, 4]))
    doubt, accept = (choice.worth for choice in advice.choices)
    assert repr(advice) == f"<advice: doubt {doubt:+.1f}, accept {accept:+.1f}>"
    assert repr(hanbunko.advise(careless_game().view(1))).count(",") == 3
    assert repr(kemono.advise(auction())).startswith("<advice: bid 6 +")


def test_advice_explains_its_mix():
    for deck in (None, 11):
        view = hanbunko.situation(3, known=[5], offer=[3, 4], deck=deck)
        assert str(hanbunko.advise(view).in_language("en")).count("How often") == 2


def test_a_report_says_so_when_copies_of_a_bot_void_every_bid():
    for result, void in ((hanbun.simulate("kemono", ["greedy"] * 3, 2), True), (report(), False)):
        command_line = standings.of_result(result, result.names, "table")
        for text in (str(result), command_line):
            assert ("Nobody scored in 2 games" in text) == void


def test_a_pictures_description_has_the_coins_on_its_cards():
    view = kemono.situation(3, minimum=3, lot=[3, 1], market=["B2"])
    assert "min 3 (2 coins), 3, 1; Market: 4+ (1 coin);" in view.svg().description


def test_a_review_finds_a_seats_mistake_from_a_game_or_its_view():
    review = hanbun.review(careless_game(), 0)
    assert review == hanbun.review(careless_game().view(0))
    assert [str(mistake.played.move) for mistake in review.mistakes] == ["keep 1"]
    for position, seat in ((careless_game(), None), (careless_game().view(0), 1), ("game", 0)):
        with pytest.raises(hanbun.SetupError, match=r"seat|Game or View"):
            hanbun.review(position, seat)


def test_a_card_set_is_read_from_text_as_from_a_file(tmp_path):
    text = "kind,name,cost,gives,count\ncoin,金,,5,3\nred,R,2,1,2\n"
    (tmp_path / "cards.csv").write_text(text, encoding="utf-8")
    assert kemono.CardSet.parse(text) == kemono.CardSet.read(tmp_path / "cards.csv")
    with pytest.raises(hanbun.CardFileError, match="must be a str"):
        kemono.CardSet.parse(tmp_path)
