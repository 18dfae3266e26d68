"""The widgets of one game in one language, by name."""

from collections.abc import Callable
from typing import Any

from hanbun.core import checks
from hanbun.core.spec import Course
from hanbun.hanbunko.ui import elder_tools, hand_tools, strategy, younger_tool
from hanbun.kemono.ui import bid_tool, blue_cards, lot_tool
from hanbun.kemono.ui.editor import EditorPanel
from hanbun.teaching.lessons import lessons
from hanbun.widgets.game_ui import KITS
from hanbun.widgets.panels.backup import BackupPanel
from hanbun.widgets.panels.companion.panel import CompanionPanel
from hanbun.widgets.panels.contents import ComponentsPanel, ContentsPanel
from hanbun.widgets.panels.lesson import LessonPanel
from hanbun.widgets.panels.play.first_game import FirstGamePanel
from hanbun.widgets.panels.play.free_play import PlayPanel
from hanbun.widgets.panels.quiz import QuizPanel
from hanbun.widgets.panels.records import RecordsPanel
from hanbun.widgets.panels.strategy import fairness, rerun
from hanbun.widgets.parts.switches import SwitchPanel
from hanbun.widgets.runtime.panel import Panel
from hanbun.widgets.runtime.widget import PanelWidget
from hanbun.wording import LANGUAGES

TOOLS: dict[str, dict[str, Callable[[str], Panel[Any]]]] = {
    "hanbunko": {
        "sums": hand_tools.SumsTool,
        "even": hand_tools.EvenTool,
        "splits": elder_tools.SplitsTool,
        "one-more": elder_tools.OneMoreTool,
        "doubt": younger_tool.DoubtTool,
    },
    "kemono": {"bids": bid_tool.BidTool, "lot": lot_tool.LotTool},
}
_STUDIES: dict[str, Callable[[Course, str], Panel[Any]]] = {
    "seats": fairness.Seats,
    "switches": fairness.Switches,
    "rerun": rerun.RerunPanel,
}
STRATEGY: dict[str, dict[str, Callable[[Course, str], Panel[Any]]]] = {
    "hanbunko": {
        "bluffing": strategy.Bluffing,
        "one-more": strategy.OneMore,
        "carrying": strategy.Carrying,
        **_STUDIES,
    },
    "kemono": {"blue-cards": blue_cards.BlueCardsPanel, **_STUDIES},
}


class Book:
    """`Book("hanbunko", "ja").lesson("halving")` is a widget for any notebook."""

    def __init__(self, game: str, language: str = "en") -> None:
        self._game = checks.one_of(game, KITS, "game")
        self._language = checks.one_of(language, LANGUAGES, "language")
        self._kit = KITS[game]

    def lesson(self, name: str) -> PanelWidget:
        every = lessons(self._kit.course)
        lesson = every[checks.one_of(name, every, "name")]
        return PanelWidget(LessonPanel(self._kit, lesson, self._language))

    def odds(self, name: str) -> PanelWidget:
        tools = TOOLS[self._game]
        return PanelWidget(tools[checks.one_of(name, tools, "name")](self._language))

    def switch(self, name: str) -> PanelWidget:
        """An example, played under each setting of a switch."""
        checks.one_of(name, self._kit.course.switches, "name")
        return PanelWidget(SwitchPanel(self._kit, name, self._language))

    def contents(self) -> PanelWidget:
        return PanelWidget(ContentsPanel(self._kit, self._language))

    def components(self) -> PanelWidget:
        return PanelWidget(ComponentsPanel(self._kit, self._language))

    def first_game(self) -> PanelWidget:
        return PanelWidget(FirstGamePanel(self._kit, self._language))

    def play(self) -> PanelWidget:
        """A game between any people and bots, with hints and a review."""
        return PanelWidget(PlayPanel(self._kit, self._language))

    def strategy(self, name: str) -> PanelWidget:
        panels = STRATEGY[self._game]
        panel = panels[checks.one_of(name, panels, "name")]
        return PanelWidget(panel(self._kit.course, self._language))

    def companion(self) -> PanelWidget:
        """Follows a real game from one seat."""
        return PanelWidget(CompanionPanel(self._game, self._language))

    def records(self) -> PanelWidget:
        """Steps through a record of either game."""
        return PanelWidget(RecordsPanel(self._language))

    def backup(self) -> PanelWidget:
        """Saves and restores all that the browser keeps, for both games."""
        return PanelWidget(BackupPanel(self._language))

    def card_editor(self) -> PanelWidget:
        checks.one_of(self._game, ["kemono"], "game")
        return PanelWidget(EditorPanel(self._language))

    def quiz(self) -> PanelWidget:
        return PanelWidget(QuizPanel(self._kit, self._language))
