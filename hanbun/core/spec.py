"""What a game supplies so that it can be narrated, taught, quizzed and reviewed."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import Any, Protocol

from hanbun.core.advice import Advice
from hanbun.core.position import BaseGame, BaseView
from hanbun.core.work import Work
from hanbun.wording import Phrase

AnyGame = BaseGame[Any, Any]
AnyView = BaseView[Any]
Facts = Mapping[str, object]


class Hindsight(Protocol):
    """A game's `hindsight` module."""

    def own_move(self, before: Any, event: Any) -> Any: ...
    def points(self, view: Any, seat: int) -> int: ...
    def situation(self, view: Any) -> Phrase: ...
    def revealed(self, position: Any) -> list[Phrase]: ...
    def imagine(self, view: Any, chance: Random) -> AnyGame | None: ...


@dataclass(frozen=True, eq=False)
class Course:
    name: str
    rule_numbers: tuple[str, ...]
    players: range
    switches: Mapping[str, tuple[str, tuple[object, ...]]]
    lesson_file: Path
    # A game from `players`, `rules`, and either a `seed` or the cards on top of each pile.
    deal: Callable[[Mapping[str, Any]], AnyGame]
    bot: Callable[[str, str], Callable[[Any], Any]]
    styles: tuple[str, ...]
    advise: Callable[[Any], Advice[Any]]
    hindsight: Hindsight
    # What a move is called, given the view that it is made from.
    name_move: Callable[[Any, Any], Phrase]
    # The sentences for one event, given the views before and after it.
    tell: Callable[[Any, Any, Any], list[Phrase]]
    # A word of help for the seat that is to move.
    tip: Callable[[Any], Phrase]
    # What lessons can ask about the play between two views.
    facts: Callable[[Any, Any], Facts]
    # The kind of event that deals the next turn, and so sweeps the last one off the table.
    opener: type
    # Each quiz question: the fact it asks for, and whether a turn's facts suit it.
    questions: Mapping[str, tuple[str, Callable[[Any], bool]]]
    # `advise` with pauses, for a game whose advice takes long enough to keep a tap waiting.
    advise_in_steps: Callable[[Any], Work[Advice[Any]]] | None = None

    def advising(self, view: AnyView) -> Work[Advice[Any]]:
        if self.advise_in_steps:
            return (yield from self.advise_in_steps(view))
        return self.advise(view)

    def story(self, before: AnyView, after: AnyView) -> list[Phrase]:
        """What a seat saw happen between two of its views."""
        phrases = []
        for event in after.history[len(before.history) :]:
            view = before.after(event)
            phrases += self.tell(before, event, view)
            before = view
        return phrases

    def outcome(self, before: AnyView, after: AnyView) -> AnyView:
        """`after`, but stopped short of the next deal, while a turn's result is on the table."""
        view = before
        for event in after.history[len(before.history) :]:
            if isinstance(event, self.opener) and view.table.settled > before.table.settled:
                break
            view = view.after(event)
        return view
