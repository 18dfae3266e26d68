"""A game that lives outside the package gets every shared part from one line in the registry."""

import pytest

import hanbun
from hanbun.records import links
from hanbun.widgets import Book
from tests.toy.game import Game
from tests.widgets.reader import Reader

pytestmark = pytest.mark.usefixtures("toy")


def shown(widget, **opening):
    return Reader(widget._host.panel, **opening)


def test_it_simulates():
    honest, *others = hanbun.simulate("toy", ["honest", "random", "random"], 300).bots
    assert all(honest.interval[0] > other.interval[1] for other in others)


def test_it_shows_a_lesson():
    lesson = Book("toy").lesson("high-card")
    assert "That scored 0, and not 2." in shown(lesson).tap("fold").text
    reader = shown(lesson).tap("stay")
    assert "The highest card scores 2. You stayed." in reader.text
    assert 'href="toy.ipynb#T2"' in reader.frame["html"]
    assert reader.stored == {"done:1:toy-lesson-high-card": "1"}


def test_it_is_played_to_the_end_without_an_adviser():
    reader = shown(Book("toy").play()).tap("deal")
    assert "hint" not in reader.taps
    while not reader.wait().host.state.finished:
        reader.tap("stay")
    assert reader.host.state.dealt.game.winners


def test_it_has_a_quiz_a_switch_and_a_record_viewer():
    book, game = Book("toy"), Game.new(2, 1).play_all(["stay", "fold"])
    assert "What will you score?" in shown(book.quiz()).tap("begin").text
    assert "A beaten card loses a point" in shown(book.switch("penalty")).text
    assert "Fox folded" in shown(book.records(), link=links.pack(hanbun.dumps(game))).text


def test_a_part_that_it_lacks_is_refused():
    with pytest.raises(hanbun.SetupError, match="'hanbunko', 'kemono', not 'toy'"):
        Book("toy").companion()
