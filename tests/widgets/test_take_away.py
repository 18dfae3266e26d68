"""A panel's table as a picture, and the links that embed code carries."""

import json
from pathlib import Path
from random import Random
from urllib.parse import unquote
from xml.etree import ElementTree

import pytest
from bs4 import BeautifulSoup

from hanbun import hanbunko
from hanbun.games import GAMES
from hanbun.records import links
from hanbun.teaching.lessons import lessons
from hanbun.widgets.panels.companion.panel import CompanionPanel
from hanbun.widgets.panels.lesson import LessonPanel
from hanbun.widgets.panels.play.free_play import PlayPanel
from hanbun.widgets.panels.records import RecordsPanel
from hanbun.widgets.panels.trainer.panel import TrainerPanel
from hanbun.widgets.parts.svg import layout
from tests.widgets.panels import TOOLS, UIS
from tests.widgets.reader import Reader, solving_taps

FORMATS = Path(__file__).parents[1] / "data" / "formats"
EVERY_TOOL = [(game, name) for game in TOOLS for name in TOOLS[game]]


def dialog(reader):
    before = reader.frame["html"], reader.frame["state"]
    reader.tap("take-away")
    assert (reader.frame["html"], reader.frame["state"]) == before
    return BeautifulSoup(reader.frame["dialog"], "html.parser")


def pictured(reader):
    return words_in(dialog(reader))


def numbers(words):
    return [word for word in words if word.isdecimal()]


def words_in(opened):
    """The words in a dialog's picture."""
    source = opened.select_one("[download$='.svg']")["href"]
    picture = ElementTree.fromstring(unquote(source.partition(",")[2]))
    return [text.text for text in picture.iterfind(".//{*}text")]


def fragment(reader):
    return dialog(reader).select_one("[data-fragment]")["data-fragment"]


def entered(game, name, seed):
    """A tool after some taps."""
    reader, chance = Reader(TOOLS[game][name]("en")), Random(seed)
    for _ in range(12):
        reader.tap(chance.choice(reader.taps), value="5")
    return reader


@pytest.mark.parametrize("game", GAMES)
def test_every_lesson_has_a_picture_before_and_after(game):
    for lesson in lessons(GAMES[game]).values():
        reader = Reader(LessonPanel(UIS[game], lesson, "ja"))
        assert "あなた" in pictured(reader)
        assert "あなた" in pictured(reader.tap(*solving_taps(lesson)))


def test_the_picture_follows_the_table_and_is_drawn_only_when_asked_for(monkeypatch):
    lesson = lessons(GAMES["hanbunko"])["safe-split"]
    reader = Reader(LessonPanel(UIS["hanbunko"], lesson, "en"))
    assert "Guilty" not in " ".join(pictured(reader))
    with monkeypatch.context() as patch:
        patch.delattr(layout, "worded_document")
        reader.tap("card:1", "offer")
    assert "Guilty" in " ".join(pictured(reader))


@pytest.mark.parametrize("game", GAMES)
def test_a_game_a_record_and_a_drill_each_have_a_picture(game):
    position = GAMES[game].deal(3, 1, GAMES[game].rules(), None)
    for panel in (PlayPanel(UIS[game], "en"), RecordsPanel("en"), TrainerPanel(UIS[game], "en")):
        assert len(pictured(Reader(panel.opened_on(position)))) > 8


def test_the_companions_picture_hides_the_hand_unless_asked():
    game = hanbunko.Game.new(3, seed=7)
    reader = Reader(CompanionPanel(UIS["hanbunko"], "en").opened_on(game)).tap("menu")
    faces = {str(card) for card in game.view(0).hand}
    assert len([text for text in pictured(reader) if text.isdecimal()]) == 1
    assert faces <= set(pictured(reader.tap("private:True")))


@pytest.mark.parametrize("game", GAMES)
def test_a_picture_of_a_record_or_a_game_holds_hidden_cards_only_on_request(game):
    position = GAMES[game].deal(3, 7, GAMES[game].rules(), None)
    position = position.play("bid 2") if game == "kemono" else position
    public = pictured(Reader(RecordsPanel("en").opened_on(position.view(0).public())))
    reader = Reader(RecordsPanel("en").opened_on(position.view(0)))
    assert numbers(pictured(reader)) == numbers(public)
    whole = numbers(pictured(reader.tap("private:True")))
    assert whole != numbers(public)

    playing = Reader(PlayPanel(UIS[game], "en").opened_on(GAMES[game].deal(3, 7)))
    playing.tap(*["bid 2"] * (game == "kemono"))
    assert numbers(pictured(playing)) == numbers(public)
    playing.send({"kind": "tap", "name": "private:True", "dialog": True})
    assert numbers(words_in(BeautifulSoup(playing.frame["dialog"], "html.parser"))) == whole


@pytest.mark.parametrize(
    ("game", "name", "answer"),
    [
        ("hanbunko", "winner", "Winner"),
        ("hanbunko", "setup", "last seat"),
        ("kemono", "cards", "6 pts"),
        ("kemono", "setup", "1/8"),
    ],
)
def test_a_lessons_picture_keeps_its_answer_until_it_is_given(game, name, answer):
    lesson = lessons(GAMES[game])[name]
    reader = Reader(LessonPanel(UIS[game], lesson, "en"))
    assert answer not in " ".join(pictured(reader))
    assert answer in " ".join(pictured(reader.tap(*solving_taps(lesson))))


@pytest.mark.parametrize("game", GAMES)
def test_a_drills_embed_opens_on_that_drill(game):
    position = GAMES[game].deal(3, 5, GAMES[game].rules(), None)
    author = Reader(TrainerPanel(UIS[game], "en").opened_on(position))
    reader = Reader(TrainerPanel(UIS[game], "ja"), link=fragment(author))
    assert reader.host.value == author.host.value


@pytest.mark.parametrize(("game", "name"), EVERY_TOOL)
def test_a_tools_embed_opens_on_what_was_entered(game, name):
    author = entered(game, name, seed=1)
    reader = Reader(TOOLS[game][name]("ja"), link=fragment(author))
    assert reader.host.state == author.host.state.closed() != reader.host.panel.start()


def test_a_link_keeps_its_authors_cards_whatever_the_readers_are():
    own = {f"{GAMES['kemono'].cards.stored_as}1": (FORMATS / "cards-1.csv").read_text("utf-8")}
    tool = TOOLS["kemono"]["lot"]
    assert Reader(tool("en"), own).host.value != Reader(tool("en")).host.value
    for authors, readers in ((own, {}), ({}, own)):
        author = Reader(tool("en"), authors)
        assert Reader(tool("en"), readers, link=fragment(author)).host.value == author.host.value


def holds(state, linked):
    """Whether a state has all of a link's inputs. It may have gained fields, at any depth."""
    if isinstance(linked, dict):
        return all(holds(state[name], value) for name, value in linked.items())
    if isinstance(linked, list):
        return len(state) == len(linked) and all(map(holds, state, linked))
    return state == linked


def test_version_1_links_still_open():
    samples = json.loads((FORMATS / "tool-links-1.json").read_text("utf-8"))
    assert len(samples) == len(EVERY_TOOL)
    for sample in samples:
        reader = Reader(TOOLS[sample["game"]][sample["tool"]]("en"), link=sample["link"])
        assert not reader.refusal
        assert holds(json.loads(reader.frame["state"])["state"], sample["inputs"])


@pytest.mark.slow
@pytest.mark.parametrize(("game", "name"), EVERY_TOOL)
def test_a_link_with_any_wrong_input_opens_or_is_refused(game, name):
    good = json.loads(links.unpack(fragment(Reader(TOOLS[game][name]("en")))))
    wrong = (0, 99_999, -1, 10**30, "<b>", None, [], [7] * 300, [99_999], ["1"] * 300, [{}])
    for field in good["inputs"]["state"]:
        for value in wrong:
            inputs = good["inputs"] | {"state": good["inputs"]["state"] | {field: value}}
            link = links.pack(json.dumps(good | {"inputs": inputs}))
            reader = Reader(TOOLS[game][name]("en"), link=link)
            assert not reader.refusal or reader.host.state == reader.host.panel.start()
            assert "<b><b>" not in reader.frame["html"]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"version": 2}, "format version 2"),
        ({"tool": "kemono bids"}, "damaged"),
        ({"cards": "no cards"}, "damaged"),
        ({"inputs": []}, "damaged"),
    ],
)
def test_a_link_that_is_not_this_tools_is_refused(change, cause):
    tool = TOOLS["kemono"]["lot"]
    good = json.loads(links.unpack(fragment(Reader(tool("en")))))
    assert cause in Reader(tool("en"), link=links.pack(json.dumps(good | change))).refusal
    assert "damaged" in Reader(tool("en"), link=links.pack("[" * 100_000)).refusal
