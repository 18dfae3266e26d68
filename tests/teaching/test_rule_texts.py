"""The rules' data: whole in each language, marked alike, and borne out by the engine."""

import re
import tomllib

import pytest

from hanbun.errors import HanbunError
from hanbun.games import GAMES
from hanbun.teaching.lessons import Attempt, Lesson, moves_in, read_deal
from hanbun.teaching.questions import questions
from hanbun.teaching.rulebook import rulebook
from hanbun.widgets import Book
from hanbun.widgets.parts.rules import RuleWriter
from hanbun.widgets.runtime.html import Html
from hanbun.wording import LANGUAGES, Phrase, Seat

every_game = pytest.mark.parametrize("game", GAMES)
every_language = pytest.mark.parametrize("language", LANGUAGES)
EXAMPLES = [(g, x) for g in GAMES for x in questions(GAMES[g]) if x.example]
# Where the designers' sheets are silent.
RULED = {
    "hanbunko": "H2 H4 H7 H8 H9 H10 H11 H12 H13 H14",
    "kemono": "K1 K3 K5 K6 K7 K9 K10 K12",
}


def texts(game, language):
    rules = rulebook(GAMES[game], language).rules.values()
    return [x.text for x in rules] + [x.answer for x in questions(GAMES[game], language)]


def marks(game, language):
    writer = RuleWriter(GAMES[game], language)
    drawn = (writer.line(text).text for text in texts(game, language))
    return [(re.findall(r'data-opens="\w+ ([HK]\d+)', x), x.count("†")) for x in drawn]


@every_game
def test_the_languages_link_to_the_same_rules_and_mark_the_same_rulings(game):
    assert marks(game, "en") == marks(game, "ja")


@every_game
def test_every_rule_is_asked_about_and_the_right_ones_have_rulings(game):
    rules = rulebook(GAMES[game]).rules
    assert {question.rule for question in questions(GAMES[game])} == set(rules)
    assert [code for code in rules if rules[code].rulings] == RULED[game].split()


@pytest.mark.parametrize(("game", "question"), EXAMPLES, ids=lambda x: getattr(x, "name", x))
def test_the_engine_bears_an_answer_out(game, question):
    deal = {"players": 3, **question.example}
    opening, script, finds = deal.pop("opening", ""), deal.pop("script"), deal.pop("finds")
    lesson = Lesson(GAMES[game], question.name, (), read_deal(**deal), opening=opening)
    facts = Attempt(lesson, lesson.game.play_all(moves_in(script))).facts

    def plain(fact):
        if isinstance(fact, tuple):
            return list(fact)
        if isinstance(fact, Seat):
            return fact.number
        return fact.key.removeprefix("choice.") if isinstance(fact, Phrase) else fact

    assert {name: plain(facts[name]) for name in finds} == finds


@every_game
def test_an_answer_with_cards_in_it_has_an_example_that_plays_them(game):
    """English writes other numbers in words, or takes them from the rules' facts."""
    spec = GAMES[game]
    written = tomllib.loads(spec.teaching.question_file.read_text(encoding="utf-8"))
    for name, fields in written.items():
        said = re.sub(r"\]\(\w+\)", "", fields["en"]["ask"] + " " + fields["en"]["answer"])
        example = fields.get("example", {})
        played = f"{example.get('deck')} {example.get('script')} {example.get('finds')}"
        cards = re.compile(r"\d+\+?").findall
        assert set(cards(said)) <= set(cards(played)), name


@every_language
def test_a_quoted_rule_has_its_ruling(language):
    rule = rulebook(GAMES["hanbunko"], language).rules["H8"]
    shown = Html(Book("hanbunko", language).rule("H8").page).plain
    assert all(part in shown for part in (rule.title, rule.text[-12:], *rule.rulings.values()))
    assert "†" not in Book("hanbunko", language).rule("H5").page


def test_another_games_rule_is_refused_with_the_codes_that_there_are():
    with pytest.raises(HanbunError, match=r"'H1', .*'H14', not 'K9'"):
        Book("hanbunko").rule("K9")


def test_the_japanese_rules_use_the_words_that_are_printed_on_the_cards():
    rules = rulebook(GAMES["kemono"], "ja").rules
    assert all(word in rules["K3"].text for word in ("要求ジャパリまん", "所持ジャパリコイン"))
    assert all(word in rules["K6"].text for word in ("要求ジャパリコイン", "所持ジャパリまん"))
