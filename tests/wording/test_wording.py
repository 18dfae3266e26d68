from fractions import Fraction
from string import Formatter

import pytest

from hanbun.games import GAMES
from hanbun.wording import LANGUAGES, Phrase, Seat, Words, catalogue, percent


def facts(template):
    return {name for _, name, _, _ in Formatter().parse(template) if name}


@pytest.mark.parametrize("language", LANGUAGES[1:])
def test_no_language_lacks_a_string_or_a_fact(language):
    titles = [spec.title.key for spec in GAMES.values()]  # each game brings its own wording
    english = {key: text for key, text in catalogue("en").items() if not key.startswith("toy.")}
    other = catalogue(language)
    assert set(titles) <= other.keys()
    assert other.keys() == english.keys()
    assert {key for key in english if facts(english[key]) != facts(other[key])} == set()


@pytest.mark.parametrize(
    ("chance", "text"),
    [
        ("0", "0%"),
        ("1/5000", "<0.1%"),
        ("1/3", "33.3%"),
        ("9/16", "56.3%"),
        ("4999/5000", ">99.9%"),
        ("1", "100%"),
    ],
)
def test_a_percentage_never_rounds_to_a_false_certainty(chance, text):
    assert percent(Fraction(chance)) == text


def test_a_name_is_never_read_as_a_template():
    phrase = Phrase("error.not-your-turn", seat=Seat(0))
    assert Words("en", ("{seat}",)).say(phrase) == "It isn't the turn of {seat}."
