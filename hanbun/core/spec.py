"""All that shared code knows of a game. `docs/extending.md` shows how to describe a new one."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from typing import Any, Generic, Protocol, Self, TypeVar

from hanbun.core.advice import Advice, Detail
from hanbun.core.notation import Fields, Header, Line
from hanbun.core.position import AnyGame, AnyView, MoveT, Style, ViewT, make_bot
from hanbun.core.switches import Switch
from hanbun.core.training import Training
from hanbun.core.work import Work
from hanbun.wording import Phrase

GameT = TypeVar("GameT", bound=AnyGame)
EventT = TypeVar("EventT")
CardsT = TypeVar("CardsT")

# What lessons and quizzes may ask about a stretch of play, by name.
Facts = Mapping[str, Any]


@dataclass(frozen=True)
class Notation(Generic[GameT, ViewT, EventT]):
    """The game's own lines in a record."""

    keys: tuple[str, ...]
    # The position before play, from the header, the players, the seat if any, and the rules.
    read_start: Callable[[Header, int, int | None, Any], GameT | ViewT]
    write_start: Callable[[GameT | ViewT], list[tuple[str, str]]]
    read_event: Callable[[ViewT, str], EventT]
    write_event: Callable[[EventT], str]
    # Joins the lines that a mail has wrapped and cuts off comments, with `records.pasted`.
    mend: Callable[[Sequence[Line]], list[Line]] | None = None
    # The words that open a line of play with a name in it, where a colon marks no header line.
    naming: tuple[str, ...] = ()


@dataclass(frozen=True)
class Question:
    """A kind of quiz question: the fact that it asks for, and whether a turn's facts suit it."""

    fact: str
    suits: Callable[[Facts], bool]
    # What may be answered besides a seat.
    other_choices: tuple[str, ...] = ()
    # Sorts the turns that suit, where chance alone would nearly always bring the same sort.
    # Each answer to it is then asked as often as the other.
    either_way: Callable[[Facts], bool] | None = None


@dataclass(frozen=True)
class Teaching(Generic[ViewT, EventT]):
    # Each rule's text, with its rulings and terms.
    rule_file: Path
    lesson_file: Path
    # The arguments of `new_game` that put a lesson's cards on top of their piles.
    stack: Callable[[Mapping[str, str]], Mapping[str, object]]
    # The sentences for one event, given the views before and after it.
    tell: Callable[[ViewT, EventT, ViewT], list[Phrase]]
    # A word of help for the seat that is to move.
    tip: Callable[[ViewT], Phrase]
    facts: Callable[[ViewT, ViewT], Facts]
    # The kind of event that deals the next turn, and so sweeps the last one off the table.
    opener: type
    questions: Mapping[str, Question]
    # The steps of the five-minute teach, and what their wording may use beside a lesson's facts.
    teach_file: Path | None = None
    teach_facts: Callable[[], Facts] = dict
    # What players ask about the rules, and the words in which they ask.
    question_file: Path | None = None
    vocabulary_file: Path | None = None
    # The numbers that the rules' texts and the answers may use.
    rule_facts: Callable[[], Facts] = dict


@dataclass(frozen=True)
class Solutions(Generic[ViewT]):
    """Which rules have been solved, and how to do without."""

    # Takes the players and the rules.
    has: Callable[[int, Any], bool]
    # Takes the rules and the players.
    solve: Callable[[Any, int], object]
    # What carries these rules' solutions to another copy of hanbun: files, by their paths in it.
    files: Callable[[Any], Mapping[str, bytes]]
    # The styles that need a solution.
    styles: tuple[str, ...]
    # What the cards alone say of a decision.
    exact: Callable[[ViewT], list[Detail]]


@dataclass(frozen=True)
class Adviser(Generic[GameT, ViewT, EventT, MoveT]):
    """Advice, and what a review needs to look back on a game with it."""

    # The game's `advise(view)`, as work that can pause. Every page and the expert go by it.
    advising: Callable[[ViewT], Work[Advice[MoveT]]]
    name_move: Callable[[ViewT, MoveT], Phrase]
    # The move of the view's own seat that led to an event, if one did.
    own_move: Callable[[ViewT, EventT], MoveT | None]
    points: Callable[[ViewT, int], int]
    situation: Callable[[ViewT], Phrase]
    revealed: Callable[[GameT | ViewT], list[Phrase]]
    # A game that the seat can't tell from its own, unless the position was set by hand.
    imagine: Callable[[ViewT, Random], GameT | None]
    # The view with the face-down cards that an author names, for `imagine` to keep.
    knowing: Callable[[ViewT, Iterable[object]], ViewT]
    explain: Callable[[ViewT, Advice[MoveT]], list[Detail]] = lambda view, advice: []
    # For a game whose advice needs its rules solved first.
    solutions: Solutions[ViewT] | None = None

    def serves(self, players: int, rules: object) -> bool:
        return self.solutions is None or self.solutions.has(players, rules)


class Companion(Protocol):
    """Follows a real game, one tap at a time."""

    @property
    def view(self) -> AnyView: ...

    @property
    def seated(self) -> bool:
        """If not, the phone lies in the middle, and the view's seat enters no hidden card."""

    @property
    def latest(self) -> AnyView:
        """The view, if what has been entered so far were all."""

    @property
    def deciding(self) -> AnyView | None:
        """The view, if this seat has a choice in it."""

    def enter(self, entry: str) -> Self: ...

    def position(self) -> Fields:
        """The start of this turn, for correcting."""


@dataclass(frozen=True)
class CompanionSpec(Generic[ViewT]):
    # Takes the players and the seat, `rules=` and, where there are card sets, `cards=`.
    new_view: Callable[..., ViewT]
    # Takes the view, and whether it is `seated`.
    start: Callable[[ViewT, bool], Companion]


@dataclass(frozen=True)
class CardSets(Generic[ViewT, CardsT]):
    """For a game whose card faces its owners enter."""

    # What the browser's keys for them start with.
    stored_as: str
    read_file: Callable[[Path, str | None], CardsT]
    from_text: Callable[[str], CardsT]
    to_text: Callable[[CardsT], str]
    of_view: Callable[[ViewT], CardsT]
    stand_in: Callable[[], CardsT]
    # A real box whose faces are learnt as they turn up.
    unentered: CardsT


@dataclass(frozen=True)
class StudyPlan:
    """The long simulations behind the game's strategy page."""

    results_file: Path
    bot: str
    games: int
    # The setting to try for each switch.
    changes: Mapping[str, object]
    # A study of the game's own, from the number of players to a key and its results.
    extra: Callable[[int], tuple[str, object]] | None = None
    # Whether to search for a head start that makes the seats fair. `bot` must ignore the score.
    head_start: bool = False
    # Stores the verdicts that Ask's page gives before Python has started, for a number of players.
    store_verdicts: Callable[[int], None] | None = None


@dataclass(frozen=True, eq=False)
class GameSpec(Generic[GameT, ViewT, EventT, MoveT]):
    name: str
    players: range
    switches: tuple[Switch, ...]
    # Takes each switch by name.
    rules: Callable[..., object]
    # Takes the players and a seed, `rules=` and, where there are card sets, `cards=`.
    new_game: Callable[..., GameT]
    styles: Mapping[str, Style[ViewT, MoveT]]
    notation: Notation[GameT, ViewT, EventT]
    teaching: Teaching[ViewT, EventT]
    # Where the game's `GameUI` is, as `module:NAME`. Only pages and notebooks load it.
    ui: str
    adviser: Adviser[GameT, ViewT, EventT, MoveT] | None = None
    companion: CompanionSpec[ViewT] | None = None
    cards: CardSets[ViewT, Any] | None = None
    study: StudyPlan | None = None
    training: Training[ViewT] | None = None
    # The styles that the play page offers as "easy", "medium" and "hard".
    levels: Mapping[str, str] = field(default_factory=dict)
    # What a comparison counts in a finished game: how often each thing happened, and how often it
    # could have. Each is worded as `GAME.measure.NAME`.
    rates: Callable[[GameT], Mapping[str, tuple[int, int]]] = lambda game: {}

    @property
    def title(self) -> Phrase:
        return Phrase(f"{self.name}.title")

    def switch(self, name: str) -> Switch:
        return next(switch for switch in self.switches if switch.name == name)

    def rules_with(self, settings: Mapping[str, object]) -> object:
        """The settings may be for other games' switches too."""
        return self.rules(**{s.name: settings[s.name] for s in self.switches if s.name in settings})

    def is_solved(self, players: int, rules: object) -> bool:
        """Whether the game's advice, and every one of its bots, serves these rules."""
        return self.adviser is None or self.adviser.serves(players, rules or self.rules())

    def styles_for(self, players: int, rules: object) -> list[str]:
        """The bots that can play by these rules."""
        solutions = self.adviser and self.adviser.solutions
        unable = solutions.styles if solutions and not self.is_solved(players, rules) else ()
        return [style for style in self.styles if style not in unable]

    def bot(self, style: str, seed: int | str | None) -> Callable[[ViewT], MoveT]:
        return make_bot(self.styles, style, seed)

    def deal(
        self, players: int, seed: int | str | None, rules: object = None, cards: object = None
    ) -> AnyGame:
        return self.new_game(players, seed, rules=rules, **_cards_argument(cards))

    def first_view(self, players: int, seat: int, rules: object, cards: object) -> AnyView:
        assert self.companion
        return self.companion.new_view(players, seat, rules=rules, **_cards_argument(cards))


def _cards_argument(cards: object) -> dict[str, object]:
    return {} if cards is None else {"cards": cards}


AnySpec = GameSpec[Any, Any, Any, Any]
AnyAdviser = Adviser[Any, Any, Any, Any]
