"""What a learner meets on the rulebook's pages."""

import re
from pathlib import Path

import pytest

from hanbun.games import GAMES
from hanbun.site.render.prose import markdown
from hanbun.teaching.lessons import lessons
from hanbun.teaching.rulebook import rulebook
from hanbun.widgets.panels.contents import ComponentsPanel, ContentsPanel
from hanbun.widgets.panels.lesson import LessonPanel
from hanbun.widgets.panels.quiz import QuizPanel
from hanbun.widgets.panels.rules import RulePanel
from hanbun.widgets.runtime.html import Html
from hanbun.wording import LANGUAGES
from tests.site.test_notebooks import cells
from tests.widgets.panels import STRATEGY, UIS, switch_panels
from tests.widgets.reader import Reader, solving_taps

CARDS = Path(__file__).parents[1] / "data" / "formats" / "cards-1.csv"
JARGON = re.compile(r"(?<![A-Z])[HK]\d|[Ss]witch")
ENDINGS = ("signal", "last-seat-draws", "last-answer", "deck-out", "winner")
every_game = pytest.mark.parametrize("game", GAMES)
every_language = pytest.mark.parametrize("language", LANGUAGES)


def written(language, name):
    sources = (cell.source for cell in cells(language, name) if cell.cell_type == "markdown")
    return "".join(str(markdown(source)) for source in sources)


@every_game
@every_language
def test_a_learner_sees_no_rule_codes(game, language):
    pages = (written(language, game + page) for page in ("", "-teach", "-game", "-summary"))
    shown = [Html(page).plain for page in pages]
    rules = rulebook(GAMES[game]).rules
    shown += (Reader(RulePanel(GAMES[game], code, language)).text for code in rules)
    shown.append(Reader(ContentsPanel(UIS[game], language)).text)
    for lesson in lessons(GAMES[game]).values():
        reader = Reader(LessonPanel(UIS[game], lesson, language))
        shown.append(reader.tap(*solving_taps(lesson)).text)
    assert JARGON.findall(" ".join(shown)) == []


@every_game
@every_language
def test_the_rulebook_opens_with_the_teach_and_quotes_each_rule_under_its_title(game, language):
    sources = [cell.source for cell in cells(language, game)]
    assert re.search(r"]\((.+?)\)", sources[0])[1] == f"{game}-teach.ipynb"
    for code, rule in rulebook(GAMES[game], language).rules.items():
        heading = sources[sources.index(f'book.rule("{code}")') - 1]
        assert heading.endswith(f'# <a id="{code}"></a>{rule.title}')


@every_game
@every_language
def test_a_summary_marks_only_rules_that_have_a_ruling(game, language):
    page = " ".join(cell.source for cell in cells(language, f"{game}-summary"))
    marked = re.findall(r"\[†]\(\w+\.ipynb#(\w+)\)", page)
    assert len(marked) == page.count("†") - 1  # the first explains the mark
    assert all(rulebook(GAMES[game]).rules[code].rulings for code in marked)


def test_the_endings_are_one_lesson_which_the_released_ones_add_up_to():
    marks = {f"done:1:hanbunko-lesson-{name}": "1" for name in ENDINGS}
    ending = lessons(GAMES["hanbunko"])["ending"]
    assert tuple(part.name for part in ending.parts) == ENDINGS
    assert "Done" in Reader(LessonPanel(UIS["hanbunko"], ending, "en"), marks).text
    assert "1 of 20 done" in Reader(ContentsPanel(UIS["hanbunko"], "en"), marks).text
    marks.popitem()
    assert "0 of 20 done" in Reader(ContentsPanel(UIS["hanbunko"], "en"), marks).text
    assert "Done" in Reader(LessonPanel(UIS["hanbunko"], ending.parts[0], "en"), marks).text


def examples(stored):
    ui = UIS["kemono"]
    panels = [LessonPanel(ui, lesson, "en") for lesson in lessons(ui.spec).values()]
    panels += switch_panels(ui, "en")
    panels += [STRATEGY["kemono"][name]("en") for name in ("seats", "switches")]
    quiz = Reader(QuizPanel(ui, "en"), stored).tap("begin")
    return [quiz.text, *(Reader(panel, stored).text for panel in panels)]


def test_only_a_reader_without_their_own_cards_is_asked_for_them():
    own = {"cards:1": CARDS.read_text(encoding="utf-8")}
    assert all("edit your own cards" in text for text in examples({}))
    for text in examples(own):
        assert "edit your own cards" not in text
        assert "This uses made-up cards" in text


def test_the_box_shows_the_readers_own_cards():
    own = {"cards:1": "kind,name,cost,gives,count\ncoin,big,,47,9\nred,R,1,1,3\n"}
    assert "edit your own cards" in Reader(ComponentsPanel(UIS["kemono"], "en")).text
    text = Reader(ComponentsPanel(UIS["kemono"], "en"), own).text
    assert "47" in text
    assert "made up" not in text
