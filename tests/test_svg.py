"""A view as a stand-alone picture."""

import re
from random import Random
from xml.etree import ElementTree

import pytest

import hanbun
from hanbun import hanbunko, kemono
from hanbun.hanbunko.cards import DECK
from hanbun.widgets.parts.svg.shapes import ems, wrapped
from hanbun.wording import LANGUAGES

SHAPES = {"svg", "title", "desc", "g", "rect", "circle", "ellipse", "path", "text"}


def texts(svg):
    return [node.text for node in ElementTree.fromstring(svg).iterfind(".//{*}text")]


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize(
    ("package", "players"), [(hanbunko, 3), (hanbunko, 5), (kemono, 2), (kemono, 4)]
)
def test_every_stage_of_a_game_is_plain_svg_that_refers_to_nothing(package, players, language):
    games, chance = [package.Game.new(players, seed=1)], Random(1)
    while not games[-1].over:
        games.append(games[-1].play(chance.choice(games[-1].legal_moves())))
    names = ["Aki", "<b>&'\"", "さくら", "$x$", "{who}"][:players]
    for game in games[::-4]:
        svg = game.view(chance.randrange(players)).svg(names=names, language=language)
        tags = {node.tag for node in ElementTree.fromstring(svg).iter()}
        assert tags <= {f"{{http://www.w3.org/2000/svg}}{name}" for name in SHAPES}
        assert not re.search(r"href|url\(|class=|style=", svg)
        assert set(names) <= set(texts(svg))


def test_it_shows_what_the_seat_sees_and_no_more():
    def offered(*hand):
        rest = list(DECK)
        for card in hand:
            rest.remove(card)
        game = hanbunko.Game.new(3, deck=[*hand, *rest])
        return game.play(f"keep {hand[2]} {hand[3]}")

    low, high = offered(3, 4, 1, 2), offered(3, 4, 8, 11)
    assert low.view(1).svg() == high.view(1).svg() == high.svg()
    assert {"8", "11"} <= set(texts(high.view(0).svg())) - set(texts(high.view(1).svg()))
    one, six = (kemono.Game.new(2, seed=1).play(f"bid {card}") for card in (1, 6))
    assert one.view(1).svg() == six.view(1).svg()
    assert one.view(0).svg() != six.view(0).svg()


@pytest.mark.parametrize("name", ["W" * 40, "寿限無" * 13, "Maria de la Cruz y Fernández Ortega"])
def test_a_long_name_wraps_and_loses_nothing(name):
    lines = list(wrapped(name, 14, 148))
    assert max(map(ems, lines)) * 14 <= 148
    assert "".join(lines).replace(" ", "") == name.replace(" ", "")
    assert set(lines) <= set(texts(hanbunko.situation(3, offer=[2]).svg(names=[name])))


def test_it_is_text_that_shows_as_a_picture_and_says_what_it_holds():
    svg = hanbunko.situation(4, known=[11], offer=[2], gone=[8]).svg(names=["Aki", "x" * 999])
    assert isinstance(svg, str)
    assert svg._repr_svg_() == svg
    assert re.search(r'^<img src="data:.*alt=".*Kept by Aki: 11, \?, \?.*x…', svg._repr_html_())
    assert {"Seat 3", "Gone: 8"} <= set(texts(svg))
    assert "made up" in kemono.Game.new(2).svg()


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ({"names": "Aki"}, "must be a list"),
        ({"names": ["a", "b", "c"]}, "more names than"),
        ({"names": ["a\0"]}, "control character"),
        ({"language": "fr"}, "'language' must be"),
    ],
)
def test_wrong_arguments_are_refused(given, cause):
    with pytest.raises(hanbun.SetupError, match=cause):
        kemono.Game.new(2).view(0).svg(**given)
