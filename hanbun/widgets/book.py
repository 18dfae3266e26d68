"""The widgets of one game in one language, by name."""

from collections.abc import Mapping
from functools import partial
from operator import attrgetter

from hanbun.core import checks
from hanbun.core.position import AnyPosition
from hanbun.games import GAMES
from hanbun.teaching.lessons import lessons
from hanbun.widgets.game_ui import MakePanel, ui_of
from hanbun.widgets.runtime.widget import PanelWidget
from hanbun.wording import LANGUAGES


class Book:
    """`Book(GAME, "ja").lesson(NAME)` is a widget for any notebook.

    Each method imports its own panel, since a phone pays for every module that a page loads.
    """

    def __init__(self, game: str, language: str = "en") -> None:
        self._ui = ui_of(checks.one_of(game, GAMES, "game"))
        self._spec = self._ui.spec
        self._language = checks.one_of(language, LANGUAGES, "language")

    def _named(self, panels: Mapping[str, MakePanel], name: str) -> PanelWidget:
        return PanelWidget(panels[checks.one_of(name, panels, "name")](self._language))

    def _require(self, part: str) -> None:
        """Refuse a game that lacks an optional part, and name those that have it."""
        has_part = attrgetter(part)
        if not has_part(self._spec):
            others = [name for name, spec in GAMES.items() if has_part(spec)]
            checks.one_of(self._spec.name, others, "game")

    def teach(self) -> PanelWidget:
        """The game in five minutes, one step at a time."""
        from hanbun.widgets.panels.teach import TeachPanel

        self._require("teaching.teach_file")
        return PanelWidget(TeachPanel(self._ui, self._language))

    def lesson(self, name: str) -> PanelWidget:
        from hanbun.widgets.panels.lesson import LessonPanel

        every = lessons(self._spec).items()
        return self._named({key: partial(LessonPanel, self._ui, x) for key, x in every}, name)

    def odds(self, name: str, position: AnyPosition | None = None, **inputs: object) -> PanelWidget:
        """A tool, which opens on a game, a view or named inputs, or else on its own example."""
        from hanbun.widgets.panels.tool import Tool

        tools = self._ui.tools()
        tool = tools[checks.one_of(name, tools, "name")](self._language)
        if position is None and not inputs:
            return PanelWidget(tool)
        assert isinstance(tool, Tool)
        return PanelWidget(tool.opened_on(position, **inputs))

    def players(self) -> PanelWidget:
        """One Players selector for the page, which its tools and tips follow."""
        from hanbun.widgets.panels.players import PlayersPanel

        return PanelWidget(PlayersPanel(self._spec, self._language))

    def switch(self, name: str) -> PanelWidget:
        """An example, played under each setting of a switch."""
        from hanbun.widgets.panels.switch import SwitchPanel

        names = (switch.name for switch in self._spec.switches)
        return self._named({key: partial(SwitchPanel, self._ui, key) for key in names}, name)

    def contents(self) -> PanelWidget:
        from hanbun.widgets.panels.contents import ContentsPanel

        return PanelWidget(ContentsPanel(self._ui, self._language))

    def components(self) -> PanelWidget:
        from hanbun.widgets.panels.contents import ComponentsPanel

        return PanelWidget(ComponentsPanel(self._ui, self._language))

    def quiz(self) -> PanelWidget:
        from hanbun.widgets.panels.quiz import QuizPanel

        return PanelWidget(QuizPanel(self._ui, self._language))

    def first_game(self) -> PanelWidget:
        from hanbun.widgets.panels.play.first_game import FirstGamePanel

        return PanelWidget(FirstGamePanel(self._ui, self._language))

    def play(self, position: AnyPosition | None = None) -> PanelWidget:
        """A game between any people and bots, with hints and a review."""
        from hanbun.widgets.panels.play.free_play import PlayPanel

        panel = PlayPanel(self._ui, self._language)
        return PanelWidget(panel if position is None else panel.opened_on(position))

    def trainer(self, drill: AnyPosition | str | None = None) -> PanelWidget:
        """Decisions to train on, which start at a game, a view or a drill's link if given one."""
        from hanbun.widgets.panels.trainer.panel import TrainerPanel

        self._require("training")
        panel = TrainerPanel(self._ui, self._language)
        return PanelWidget(panel if drill is None else panel.opened_on(drill))

    def thumb(self) -> PanelWidget:
        """The rules of thumb, each with its measured cost."""
        from hanbun.widgets.panels.thumb import ThumbPanel

        self._require("training")
        return PanelWidget(ThumbPanel(self._spec, self._language))

    def grid(self) -> PanelWidget:
        """The advice on a family of positions, with the reason for each."""
        self._require("training")
        assert self._ui.grid
        return PanelWidget(self._ui.grid(self._language))

    def strategy(self, name: str) -> PanelWidget:
        from hanbun.widgets.panels.strategy.every import strategy_panels

        return self._named(strategy_panels(self._ui), name)

    def companion(self, position: AnyPosition | None = None) -> PanelWidget:
        """Follows a real game from one seat."""
        from hanbun.widgets.panels.companion.panel import CompanionPanel

        self._require("tracking")
        panel = CompanionPanel(self._ui, self._language)
        return PanelWidget(panel if position is None else panel.opened_on(position))

    def records(self, position: AnyPosition | None = None) -> PanelWidget:
        """Steps through a record of any game."""
        from hanbun.widgets.panels.records import RecordsPanel

        panel = RecordsPanel(self._language)
        return PanelWidget(panel if position is None else panel.opened_on(position))

    def backup(self) -> PanelWidget:
        """Saves and restores all that the browser keeps, for every game."""
        from hanbun.widgets.panels.backup import BackupPanel

        return PanelWidget(BackupPanel(self._language))

    def card_editor(self) -> PanelWidget:
        self._require("cards")
        assert self._ui.card_editor
        return PanelWidget(self._ui.card_editor(self._language))
