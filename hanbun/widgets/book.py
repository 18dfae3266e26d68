"""The widgets of one game in one language, by name."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from dataclasses import replace
from fractions import Fraction
from functools import partial
from operator import attrgetter
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from hanbun.core import checks
from hanbun.core.position import AnyPosition, view_of
from hanbun.games import GAMES
from hanbun.teaching.lessons import lessons
from hanbun.widgets.game_ui import MakePanel, ui_of
from hanbun.widgets.parts.names import by_animal, read_names
from hanbun.widgets.runtime.hosted import HostedPanel
from hanbun.widgets.runtime.panel import AnyPanel
from hanbun.widgets.runtime.protocols import Embed
from hanbun.wording import LANGUAGES, Words

if TYPE_CHECKING:
    from hanbun.simulation import Report
    from hanbun.widgets.runtime.widget import PanelWidget

Shown = TypeVar("Shown")


class Panels(ABC, Generic[Shown]):
    """A game's panels, each with what it needs. A subclass says what carries them to a page.

    Each method imports its own panel, since a phone pays for every module that a page loads.
    """

    def __init__(self, game: str, language: str = "en", *, names: Iterable[str] = ()) -> None:
        """Open a game's book.

        Args:
            game: The game's name, which is that of its package.
            language: `"en"` or `"ja"`.
            names: The players' names by seat, in every panel and picture. The reader is "you".

        Raises:
            SetupError: If there is no such game or language, or there are too many names.
        """
        self._ui = ui_of(checks.one_of(game, GAMES, "game"))
        self._spec = self._ui.spec
        self._language = checks.one_of(language, LANGUAGES, "language")
        self._names = read_names(names, self._spec.players[-1])

    @abstractmethod
    def _carry(self, panel: HostedPanel) -> Shown: ...

    def _show(
        self, panel: AnyPanel, embed: Embed = "no", advises: bool = True, games: Iterable[str] = ()
    ) -> Shown:
        """`games` is for a panel that handles more than this one."""
        panel.words = replace(panel.words, cast=self._names)
        needs = list(games) or [self._spec.name]
        needs += [f"{game}-tables" for game in needs if advises]
        return self._carry(HostedPanel(panel, self._spec.name, needs, embed))

    def _named(self, panels: Mapping[str, MakePanel], name: str) -> AnyPanel:
        return panels[checks.one_of(name, panels, "name")](self._language)

    def _require(self, part: str) -> None:
        """Refuse a game that lacks an optional part, and name those that have it."""
        has_part = attrgetter(part)
        if not has_part(self._spec):
            others = [name for name, spec in GAMES.items() if has_part(spec)]
            checks.one_of(self._spec.name, others, "game")

    def _unsolved(self, name: str) -> Shown | None:
        """What replaces a panel that is all advice, if the site's rules lack a solution."""
        from hanbun.widgets.panels.unsolved import UnsolvedPanel
        from hanbun.widgets.parts.switches import site_rules

        spec = self._spec
        if all(spec.is_solved(players, site_rules(spec)) for players in spec.players):
            return None
        return self._show(UnsolvedPanel(f"{spec.name}-{name}", self._language), advises=False)

    def teach(self) -> Shown:
        """The game in five minutes, one step at a time.

        Returns:
            The panel.
        """
        from hanbun.widgets.panels.teach import TeachPanel

        self._require("teaching.teach_file")
        return self._show(TeachPanel(self._ui, self._language), advises=False)

    def rule(self, code: str) -> Shown:
        """A rule, quoted with our rulings on it.

        Args:
            code: The rule's code. `docs/rulebook.md` lists them.

        Returns:
            The panel.

        Raises:
            SetupError: If there is no such rule.
        """
        from hanbun.widgets.panels.rules import RulePanel

        return self._show(RulePanel(self._spec, code, self._language), advises=False)

    def rulings(self) -> Shown:
        """All that we have ruled where the designers' sheet is silent.

        Returns:
            The panel.
        """
        from hanbun.widgets.panels.rules import RulingsPanel

        return self._show(RulingsPanel(self._spec, self._language), advises=False)

    def glossary(self) -> Shown:
        """The game's terms, each with its meaning.

        Returns:
            The panel.
        """
        from hanbun.widgets.panels.rules import GlossaryPanel

        return self._show(GlossaryPanel(self._spec, self._language), advises=False)

    def lesson(self, name: str) -> Shown:
        """One example of the rulebook, to play or to predict.

        Args:
            name: The lesson's name.

        Returns:
            The panel.

        Raises:
            SetupError: If there is none of that name. The message lists the names.
        """
        from hanbun.widgets.panels.lesson import LessonPanel

        every = {key: partial(LessonPanel, self._ui, x) for key, x in lessons(self._spec).items()}
        return self._show(self._named(every, name), "plain", advises=False)

    def puzzle(
        self,
        position: AnyPosition,
        *,
        ask: str,
        answers: Mapping[str, str],
        right: str | None = None,
        hidden: Iterable[object] | None = None,
        then: str = "",
        title: str = "",
        names: Iterable[str] = (),
    ) -> Shown:
        """A question of your own, whose answers are moves that the table plays out.

        Args:
            position: A view, or a game as the seat to move sees it.
            ask: The question.
            answers: Your response to each move. Rivals' replies may follow the move, after commas.
            right: The answer that is right, if one is.
            hidden: For a view, the cards that lie face down: the elder's share, or the bids so far.
            then: What follows any answer but a wrong one.
            title: A heading.
            names: The players' names by seat, in place of the book's.

        Returns:
            The panel.

        Raises:
            HanbunError: A move isn't legal, the hidden cards can't be, or `right` is no answer.
        """
        fields = {"right": right, "hidden": hidden, "then": then, "title": title}
        return self._ask_alone(position=position, ask=ask, answers=answers, names=names, **fields)

    def prediction(
        self,
        position: AnyPosition | None = None,
        *,
        ask: str,
        guesses: Mapping[Any, str],
        right: object = None,
        plays: str = "",
        hidden: Iterable[object] | None = None,
        then: str = "",
        title: str = "",
        names: Iterable[str] = (),
        lineup: Iterable[tuple[str, str]] | None = None,
        report: "Report | None" = None,
        bars: Mapping[str, float | Fraction] | None = None,
    ) -> Shown:
        """A bet of your own on what will happen, with or without a table.

        Args:
            position: A view, or a game as the seat to move sees it.
            ask: The question.
            guesses: Each button's label, and your response to it, which may be empty.
            right: The guess that is right, if one is.
            plays: The moves that the table plays once the reader has guessed, parted by commas.
            hidden: As for `puzzle`.
            then: What follows any guess.
            title: A heading.
            names: The players' names by seat, in place of the book's.
            lineup: Characters to show, as for `lineup`.
            report: Their games, whose results the guess reveals.
            bars: Labels, and the chances or shares that the guess reveals.

        Returns:
            The panel.

        Raises:
            HanbunError: A move isn't legal, the hidden cards can't be, or `right` is no guess.
        """
        fields: dict[str, object] = {"right": right, "plays": plays, "hidden": hidden}
        fields |= {"then": then, "title": title}
        fields |= {"names": names, "lineup": lineup, "report": report, "bars": bars}
        return self._ask_alone(position=position, ask=ask, guesses=guesses, **fields)

    def _ask_alone(self, **fields: object) -> Shown:
        from hanbun.widgets.panels.puzzle import PuzzlePanel, read_step

        panel = PuzzlePanel(self._ui, read_step(self._spec, fields), self._language)
        return self._show(panel, "plain", advises=False)

    def steps(self, steps: Iterable[Mapping[str, object]], *, onward: str = "") -> Shown:
        """A sequence of your own, one step to a screen, like the five-minute teach.

        Args:
            steps: Each is the arguments of `puzzle` or of `prediction`. One that only tells has
                `say`, and may have a `position`, `title`, `names`, `lineup`, `report` and `bars`.
            onward: A heading further down the page, to which the last step's button leads.

        Returns:
            The panel.

        Raises:
            HanbunError: A step can't be made. The message has its number.
        """
        from hanbun.widgets.panels.puzzle import StepsPanel, read_steps

        panel = StepsPanel(self._ui, read_steps(self._spec, steps), self._language, onward)
        return self._show(panel, "plain", advises=False)

    def lineup(self, lineup: Iterable[tuple[str, str]], report: "Report | None" = None) -> Shown:
        """Characters side by side, with their portraits and how often each won.

        Args:
            lineup: Each character's name and a few words about them, in the order of play.
            report: What `hanbun.simulate` gave for their bots, in the same order.

        Returns:
            The panel.

        Raises:
            SetupError: A character isn't a pair of texts, or the report has more or fewer bots.
        """
        from hanbun.widgets.panels.puzzle import LineupPanel
        from hanbun.widgets.parts.exhibits import read_exhibit

        exhibit = read_exhibit(checks.items_of(lineup, "lineup"), report)
        return self._show(LineupPanel(self._spec.name, exhibit, self._language), advises=False)

    def picture(self, position: AnyPosition) -> str:
        """A position as an SVG picture, with the book's names and language.

        Args:
            position: A view, or a game as the seat to move sees it.

        Returns:
            The SVG's text, which a notebook shows as a picture.

        Raises:
            SetupError: It is no position of this game.
        """
        from hanbun.widgets.panels.take_away import picture_of

        view = view_of(position, self._spec.name)
        return picture_of(by_animal(Words(self._language, cast=self._names), view), view)

    def odds(self, name: str, position: AnyPosition | None = None, **inputs: object) -> Shown:
        """A tool, which opens on a game, a view or named inputs, or else empty.

        Args:
            name: The tool's name. `docs/widgets.md` lists the tools and their inputs.
            position: A view, or a game as the seat to move sees it.
            inputs: They take the place of the position's.

        Returns:
            The panel, whose `value` is the answer on show.

        Raises:
            HanbunError: If there is no such tool or input, or the cards can't be.
        """
        from hanbun.widgets.panels.tool import Tool

        tool = self._named(self._ui.tools(), name)
        if position is None and not inputs:
            return self._show(tool, "linked")
        assert isinstance(tool, Tool)
        return self._show(tool.opened_on(position, **inputs), "linked")

    def players(self) -> Shown:
        """One Players selector for the page, which its tools and tips follow.

        Returns:
            The panel.
        """
        from hanbun.widgets.panels.players import PlayersPanel

        return self._show(PlayersPanel(self._spec, self._language), advises=False)

    def switch(self, name: str) -> Shown:
        """An example, played under each setting of a switch.

        Args:
            name: The switch's name, as in the game's `Rules`.

        Returns:
            The panel.

        Raises:
            SetupError: If there is none of that name. The message lists the names.
        """
        from hanbun.widgets.panels.switch import SwitchPanel

        names = (x.shows_switch for x in lessons(self._spec).values() if x.shows_switch)
        every = {name: partial(SwitchPanel, self._ui, name) for name in names}
        return self._show(self._named(every, name), "plain", advises=False)

    def contents(self) -> Shown:
        """The lessons, with a mark on those that the reader has finished.

        Returns:
            The panel.
        """
        from hanbun.widgets.panels.contents import ContentsPanel

        return self._show(ContentsPanel(self._ui, self._language), advises=False)

    def components(self) -> Shown:
        """The cards in the box.

        Returns:
            The panel.
        """
        from hanbun.widgets.panels.contents import ComponentsPanel

        return self._show(ComponentsPanel(self._ui, self._language), advises=False)

    def quiz(self) -> Shown:
        """Questions on the rules, from dealt games.

        Returns:
            The panel.
        """
        from hanbun.widgets.panels.quiz import QuizPanel

        return self._show(QuizPanel(self._ui, self._language), "plain")

    def first_game(self) -> Shown:
        """A guided game against bots.

        Returns:
            The panel.
        """
        from hanbun.widgets.panels.play.first_game import FirstGamePanel

        return self._show(FirstGamePanel(self._ui, self._language), "plain")

    def play(self, position: AnyPosition | None = None) -> Shown:
        """A game between any people and bots, with hints and a review.

        Args:
            position: A game to play on from, or a view whose hidden cards it deals.

        Returns:
            The panel, whose `value` is the game.

        Raises:
            SetupError: If `position` is no game or view of this game.
        """
        from hanbun.widgets.panels.play.free_play import PlayPanel

        panel = PlayPanel(self._ui, self._language)
        return self._show(panel if position is None else panel.opened_on(position))

    def trainer(self, drill: AnyPosition | str | None = None) -> Shown:
        """Decisions to train on.

        Args:
            drill: The only one to ask: a game, a view or a drill's link.

        Returns:
            The panel.

        Raises:
            HanbunError: If `drill` is none of those, or holds no decision.
        """
        from hanbun.widgets.panels.trainer.panel import TrainerPanel

        self._require("training")
        if unsolved := self._unsolved("train"):
            return unsolved
        panel = TrainerPanel(self._ui, self._language)
        return self._show(panel if drill is None else panel.opened_on(drill), "linked")

    def thumb(self) -> Shown:
        """The rules of thumb, each with its measured cost.

        Returns:
            The panel.
        """
        from hanbun.widgets.panels.thumb import ThumbPanel

        self._require("training")
        return self._show(ThumbPanel(self._spec, self._language))

    def grid(self) -> Shown:
        """The advice on a family of positions, with the reason for each.

        Returns:
            The panel.
        """
        self._require("training")
        assert self._ui.grid
        return self._unsolved("grid") or self._show(self._ui.grid(self._language))

    def strategy(self, name: str) -> Shown:
        """One answer from the Tips page.

        Args:
            name: Its name, such as `"seats"`.

        Returns:
            The panel.

        Raises:
            SetupError: If there is none of that name. The message lists the names.
        """
        from hanbun.widgets.panels.strategy.every import strategy_panels

        return self._show(self._named(strategy_panels(self._ui), name), "plain")

    def what_if(self) -> Shown:
        """Change a rule or a card, and see exact odds and a simulation beside the usual game's.

        Returns:
            The panel, whose `value` is the comparison so far.
        """
        assert self._ui.what_if
        return self._show(self._ui.what_if(self._language), advises=False)

    def ask(self, rules: object = None) -> Shown:
        """One question at a real table, with no set-up: the verdict, or a referee's ruling.

        Args:
            rules: The game's `Rules`, if they aren't the site's.

        Returns:
            The panel.

        Raises:
            SetupError: `rules` are not this game's.
        """
        self._require("companion")
        assert self._ui.ask
        panel = self._ui.ask(self._language, rules)
        if rules is not None:
            panel.preset_to(panel.start(), repr(rules))
        return self._show(panel, "plain")

    def companion(self, position: AnyPosition | None = None) -> Shown:
        """Follows a real game, from one seat or from the middle of the table.

        Args:
            position: A view to follow on from, or a game as the seat to move sees it.

        Returns:
            The panel, whose `value` is the seat's view.

        Raises:
            SetupError: If `position` is no game or view of this game.
        """
        from hanbun.widgets.panels.companion.panel import CompanionPanel

        self._require("companion")
        panel = CompanionPanel(self._ui, self._language)
        return self._show(panel if position is None else panel.opened_on(position))

    def records(self, position: AnyPosition | None = None) -> Shown:
        """Steps through a record of any game.

        Args:
            position: A game or view to open on.

        Returns:
            The panel, whose `value` is the position at the step on show.

        Raises:
            SetupError: If `position` is neither.
        """
        from hanbun.widgets.panels.records import RecordsPanel

        panel = RecordsPanel(self._language)
        return self._show(panel if position is None else panel.opened_on(position), games=GAMES)

    def backup(self) -> Shown:
        """Saves and restores all that the browser keeps, for every game.

        Returns:
            The panel.
        """
        from hanbun.widgets.panels.backup import BackupPanel

        return self._show(BackupPanel(self._language), advises=False, games=GAMES)

    def card_editor(self) -> Shown:
        """Where an owner enters a box's card faces.

        Returns:
            The panel.

        Raises:
            SetupError: If the game has no card sets.
        """
        self._require("cards")
        assert self._ui.card_editor
        return self._show(self._ui.card_editor(self._language))


class Book(Panels["PanelWidget"]):
    """`Book(GAME, "ja").lesson(NAME)` is a widget for any notebook."""

    def _carry(self, panel: HostedPanel) -> "PanelWidget":
        # Not above, since a published page of panels alone has none of Jupyter's libraries.
        from hanbun.widgets.runtime.widget import PanelWidget

        return PanelWidget(panel)
