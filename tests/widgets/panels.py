"""Every panel that the pages show."""

from hanbun.games import GAMES
from hanbun.kemono.ui.editor import EditorPanel
from hanbun.teaching.lessons import lessons
from hanbun.widgets.game_ui import ui_of
from hanbun.widgets.panels.backup import BackupPanel
from hanbun.widgets.panels.companion.panel import CompanionPanel
from hanbun.widgets.panels.lesson import LessonPanel
from hanbun.widgets.panels.play.first_game import FirstGamePanel
from hanbun.widgets.panels.play.free_play import PlayPanel
from hanbun.widgets.panels.players import PlayersPanel
from hanbun.widgets.panels.quiz import QuizPanel
from hanbun.widgets.panels.records import RecordsPanel
from hanbun.widgets.panels.strategy.every import strategy_panels
from hanbun.widgets.panels.switch import SwitchPanel
from hanbun.widgets.panels.teach import TeachPanel
from hanbun.widgets.panels.thumb import ThumbPanel
from hanbun.widgets.panels.trainer.panel import TrainerPanel

UIS = {game: ui_of(game) for game in GAMES}
TOOLS = {game: ui.tools() for game, ui in UIS.items()}
STRATEGY = {game: strategy_panels(ui) for game, ui in UIS.items()}
# The same turn can't be shown under another hand or deck.
WITHOUT_EXAMPLES = ("hand_size", "copies")


def switch_panels(ui, language):
    names = (switch.name for switch in ui.spec.switches if switch.name not in WITHOUT_EXAMPLES)
    return [SwitchPanel(ui, name, language) for name in names]


def every_panel(language):
    for game, ui in UIS.items():
        yield from (LessonPanel(ui, lesson, language) for lesson in lessons(ui.spec).values())
        yield from (tool(language) for tool in TOOLS[game].values())
        yield from (study(language) for study in STRATEGY[game].values())
        yield from switch_panels(ui, language)
        yield from (panel(ui, language) for panel in (FirstGamePanel, PlayPanel, QuizPanel))
        yield from (CompanionPanel(ui, language), PlayersPanel(ui.spec, language))
        yield from (TeachPanel(ui, language), ui.ask(language, None), ui.what_if(language))
        yield from (TrainerPanel(ui, language), ThumbPanel(ui.spec, language), ui.grid(language))
    yield from (RecordsPanel(language), EditorPanel(language), BackupPanel(language))
