"""What the search finds, and what a page is given to open rules in place."""

import json

import pytest

from hanbun.games import GAMES
from hanbun.site.render import markup, prose, rule_files
from hanbun.teaching.questions import questions
from hanbun.teaching.rulebook import rulebook
from hanbun.wording import LANGUAGES
from tests.site.searching import search

every_game = pytest.mark.parametrize("game", GAMES)
every_language = pytest.mark.parametrize("language", LANGUAGES)
# For each query, the question that must come first, or `None` if nothing may.
FIRST = {
    ("hanbunko", "en"): {
        "can I offer nothing": "offer-nothing",
        "can I keep all the cards": "offer-nothing",
        "lying": "lying",
        "halvng a singel card": "halve-one-card",
        "tiebr": "tie",
        **dict.fromkeys(("pizza", "(*[\\", "", "what is the", "any strategy tips?", "constructor")),
    },
    ("hanbunko", "ja"): {
        "山札がなくなったら": "deck-out",
        "ﾜﾝﾓｱは何回まで": "one-more-often",
        "わんもあは何回まで": "one-more-often",
        "引き分け": "tie",
        **dict.fromkeys(("ヌヌヌヌ", "勝つコツは？")),
    },
    ("kemono", "en"): {
        "6 6 3": "next-wins",
        "3, 3, 1": "next-wins",
        "where to buy this game": None,
    },
    ("kemono", "ja"): {
        "山札がなくなったら": "game-end",
        "６　６　３": "next-wins",
        "バッティング": "equal-bids",
    },
}


@pytest.mark.parametrize(("game", "language"), FIRST)
def test_a_players_words_lead_to_their_question(game, language):
    wanted = FIRST[game, language]
    firsts = [
        found[0].get("question", "") if found else None for found in search(game, language, wanted)
    ]
    assert dict(zip(wanted, firsts, strict=True)) == wanted


@every_game
@every_language
def test_each_listed_question_title_term_and_code_finds_its_rule(game, language):
    book, asked = rulebook(GAMES[game], language), questions(GAMES[game], language)
    rules = {ask: x.rule for x in asked for ask in (x.ask, *x.also)}
    rules |= {name: x.code for x in book.rules.values() for name in (x.code, x.title)}
    rules |= {x.printed or x.word: x.rule for x in book.terms.values()}
    found = dict(zip(rules, search(game, language, rules), strict=True))
    assert [ask for ask in rules if rules[ask] not in (x["rule"] for x in found[ask][:3])] == []
    assert [x.ask for x in asked if found[x.ask][0].get("question") != x.name] == []


@every_game
@every_language
def test_a_result_has_its_whole_answer_and_says_whose_rule_it_is(game, language):
    entries = json.loads(rule_files.content(game, language))["entries"]
    for question, entry in zip(questions(GAMES[game], language), entries, strict=False):
        result = prose.parsed(entry["html"]).li
        assert result["data-rule"] == question.rule
        assert result.p.text.replace("†", "") == entry["text"]
        assert ("†" in result.small.text) == question.ours


@pytest.mark.parametrize(
    ("address", "left_out", "html"),
    [
        ("hanbunko.ipynb#H8", (), '<a data-opens="hanbunko H8" href="hanbunko.html#H8">x</a>'),
        ("hanbunko.ipynb#H8", ["hanbunko"], '<a data-opens="hanbunko H8" href="#H8">x</a>'),
        (
            "kemono-reference.ipynb#term-lot",
            ["kemono-reference"],
            '<a data-opens="kemono term-lot" href="#term-lot">x</a>',
        ),
        ("hanbunko.ipynb#K9", (), '<a href="hanbunko.html#K9">x</a>'),
        ("mine.ipynb#H8", (), '<a href="mine.html#H8">x</a>'),
    ],
)
def test_an_authors_link_to_a_rule_opens_in_place_whatever_is_published(address, left_out, html):
    fitted = markup.fitted(prose.markdown(f"See [x]({address})"), left_out, markup.Uses())
    assert fitted.text == f"<p>See {html}</p>"
