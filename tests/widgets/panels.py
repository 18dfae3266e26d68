"""Every panel that the pages show."""

from hanbun.kemono.ui.editor import EditorPanel
from hanbun.teaching.lessons import lessons
from hanbun.widgets.book import STRATEGY, TOOLS
from hanbun.widgets.game_ui import KITS
from hanbun.widgets.panels.backup import BackupPanel
from hanbun.widgets.panels.companion.panel import CompanionPanel
from hanbun.widgets.panels.lesson import LessonPanel
from hanbun.widgets.panels.play.first_game import FirstGamePanel
from hanbun.widgets.panels.play.free_play import PlayPanel
from hanbun.widgets.panels.quiz import QuizPanel
from hanbun.widgets.panels.records import RecordsPanel
from hanbun.widgets.parts.switches import SwitchPanel


def every_panel(language):
    for game, kit in KITS.items():
        yield from (LessonPanel(kit, lesson, language) for lesson in lessons(kit.course).values())
        yield from (tool(language) for tool in TOOLS[game].values())
        yield from (study(kit.course, language) for study in STRATEGY[game].values())
        yield from (SwitchPanel(kit, name, language) for name in kit.course.switches)
        yield from (panel(kit, language) for panel in (FirstGamePanel, PlayPanel, QuizPanel))
        yield CompanionPanel(game, language)
    yield from (RecordsPanel(language), EditorPanel(language), BackupPanel(language))
