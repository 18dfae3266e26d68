import json
from random import Random

import pytest

import hanbun
from hanbun.games import GAMES
from hanbun.kemono.ui.editor import EditorPanel
from hanbun.teaching.lessons import lessons
from hanbun.widgets import Book
from hanbun.widgets.panels.contents import ContentsPanel
from hanbun.widgets.panels.lesson import LessonPanel
from hanbun.widgets.panels.play.first_game import FirstGamePanel
from hanbun.widgets.panels.quiz import QuizPanel
from hanbun.widgets.panels.switch import SwitchPanel
from hanbun.widgets.runtime.html import tag
from hanbun.wording import LANGUAGES
from tests.widgets.panels import TOOLS, UIS, WITHOUT_EXAMPLES, every_panel
from tests.widgets.reader import Reader, solving_taps

LESSONS = [(game, name) for game, ui in UIS.items() for name in lessons(ui.spec)]
SWITCHES = [
    (game, s.name)
    for game, spec in GAMES.items()
    for s in spec.switches
    if s.name not in WITHOUT_EXAMPLES
]


def lesson_panel(game, name, language="en"):
    return LessonPanel(UIS[game], lessons(GAMES[game])[name], language)


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize(("game", "name"), LESSONS)
def test_a_lesson_is_solved_by_taps_and_remembered(game, name, language):
    panel = lesson_panel(game, name, language)
    reader = Reader(panel).tap("hint")
    assert not reader.stored
    reader.tap(*solving_taps(panel.lesson))
    assert "hb-right" in reader.frame["html"]
    assert reader.stored == {f"done:1:{game}-lesson-{name}": "1"}
    assert (game == "kemono") == ("hb-notice" in reader.frame["html"])


def test_a_wrong_move_is_played_out_and_can_be_undone():
    reader = Reader(lesson_panel("hanbunko", "safe-split")).tap("card:1", "offer")
    assert "Guilty: 13 is more than 4" in reader.text
    assert not reader.stored
    assert "Guilty" not in reader.tap("undo").text


def test_an_illegal_move_names_its_cause_in_the_readers_language():
    reader = Reader(lesson_panel("hanbunko", "split", "ja"))
    before = reader.frame["html"]
    assert "0枚にはできません" in reader.tap("offer").refusal
    assert "H4" not in reader.refusal
    assert reader.frame["html"] == before


def test_the_contents_show_what_is_done():
    stored = {"done:1:hanbunko-lesson-setup": "1", "done:1:kemono-lesson-bid": "1"}
    text = Reader(ContentsPanel(UIS["hanbunko"], "en"), stored).text
    assert "1 of 20 done" in text
    assert "Carry on: A fresh hand" in text


@pytest.mark.parametrize(("game", "name"), SWITCHES)
def test_each_switch_changes_its_example(game, name):
    reader = Reader(SwitchPanel(UIS[game], name, "en"))
    before = reader.text
    assert reader.tap(f"{name}:1").text != before


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("onward", ["next", "skip"])
def test_a_first_game_can_be_played_to_its_end(game, onward, monkeypatch):
    monkeypatch.setattr("secrets.randbits", lambda bits: 7)
    reader = Reader(FirstGamePanel(UIS[game], "en")).tap("players:4", "deal")
    while f"done:1:{game}-first-game" not in reader.stored:
        if "offer" in reader.taps:
            reader.tap("card:0", "offer")
        else:
            reader.tap(next(t for t in reader.taps if t in (onward, "doubt", "pass") or "bid" in t))
    assert "Winner" in reader.text
    assert "Winner" not in reader.tap("undo").text


@pytest.mark.parametrize("game", GAMES)
def test_the_quiz_counts_right_answers(game):
    reader, right = Reader(QuizPanel(UIS[game], "en")).tap("begin"), 0
    while "again" not in reader.taps:
        right += "hb-right" in reader.tap("choice:1").frame["html"]
        reader.tap("next")
    assert f"You got {right} of 5 right" in reader.text


@pytest.mark.slow
@pytest.mark.parametrize("language", LANGUAGES)
def test_any_taps_leave_a_state_that_another_language_can_take_up(language):
    chance = Random(language)
    others = every_panel(LANGUAGES[LANGUAGES.index(language) - 1])
    for panel, other in zip(every_panel(language), others, strict=True):
        reader = Reader(panel)
        for _ in range(60 if "odds" in panel.key else 8 if reader.taps else 0):
            reader.tap(chance.choice(reader.taps), value=chance.choice(["0", "5", "100", "x"]))
        assert Reader(other, state=reader.frame["state"]).host.state == reader.host.state


@pytest.mark.parametrize(
    "message",
    [
        None,
        [],
        {"kind": ["tap"]},
        {"kind": "tap", "name": "__class__"},
        {"kind": "tap", "name": {}, "value": 3},
        {"kind": "open", "state": "[" * 100_000, "stored": 7},
        {"kind": "open", "state": '{"version": 2, "state": {"hinted": true}}'},
        {"kind": "open", "state": '{"version": 1, "state": {"moves": ["keep 9"]}}'},
        {"kind": "open", "state": '{"version": 1, "state": {"moves": [1]}}'},
        {"kind": "stored", "stored": {"other": "\ud800", 3: None}},
    ],
)
def test_a_malformed_message_changes_nothing(message):
    reader = Reader(lesson_panel("hanbunko", "split"))
    json.dumps(reader.host.receive(message), ensure_ascii=False).encode()
    assert reader.host.drawing.text == reader.frame["html"]


def test_a_version_1_state_still_opens():
    state = '{"version": 1, "state": {"moves": ["keep 7"], "picked": [], "choice": null}}'
    assert "Goal reached" in Reader(lesson_panel("hanbunko", "split"), state=state).text


def test_text_and_attributes_are_escaped():
    assert tag("p", "<i>", title='"><i>').text == '<p title="&quot;&gt;&lt;i&gt;">&lt;i&gt;</p>'


def test_the_browser_cannot_set_a_widgets_script():
    widget = Book("kemono").lesson("bid")
    widget.set_state({"_esm": "changed", "page": "changed"})
    assert "changed" not in (widget._esm, widget.page)


def test_an_export_without_widgets_has_the_style():
    page = Book("kemono").lesson("bid")._repr_mimebundle_()[0]["text/html"]
    assert page.startswith("<style>")
    assert ".hb-card {" in page


def test_an_unknown_name_lists_the_known_ones():
    with pytest.raises(hanbun.SetupError, match=r"'halving'.*not 'halve'"):
        Book("hanbunko").lesson("halve")


def test_a_game_draws_itself_without_a_rivals_cards():
    game = hanbun.hanbunko.Game.new(3, seed=7)
    assert game._repr_html_().count('aria-label="A face-down card"') == 0
    assert game.view(1)._repr_html_().count('aria-label="A face-down card"') == 3
    assert "made up" in hanbun.kemono.Game.new(2, seed=7)._repr_html_()


def test_a_forged_state_cannot_spoil_a_later_tap():
    forged = '{"version": 1, "state": {"test": "nonsense"}}'
    tool = Reader(TOOLS["hanbunko"]["sums"]("en"), state=forged)
    assert tool.host.state.test == "at-least"
    assert "%" in tool.tap("size:5").text
    editor = Reader(EditorPanel("en"), state='{"version": 1, "state": {"paste": "\\ud800"}}')
    assert editor.host.state.paste == ""
