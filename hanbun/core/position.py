"""What a game and a seat's view of it have in common in both games."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from enum import Enum
from random import Random
from typing import Any, Generic, Protocol, Self, TypeVar

from hanbun.core import checks
from hanbun.errors import IllegalMoveError
from hanbun.wording import Seat

MoveT = TypeVar("MoveT")
ViewT = TypeVar("ViewT", bound="BaseView[Any]")


class PublicTable(Protocol):
    @property
    def rules(self) -> object: ...
    @property
    def players(self) -> int: ...
    @property
    def ending(self) -> Enum | None: ...
    @property
    def to_move(self) -> int | None: ...
    @property
    def settled(self) -> int: ...


def leaders(scores: Sequence[int]) -> tuple[int, ...]:
    """H14, K12: the highest score wins, and a tie is shared."""
    return tuple(seat for seat, score in enumerate(scores) if score == max(scores))


def lead(points: Sequence[float], seat: int) -> float:
    """A seat's points, less the mean of the others'."""
    return points[seat] - (sum(points) - points[seat]) / (len(points) - 1)


class Position(ABC, Generic[MoveT]):
    table: PublicTable

    @property
    def players(self) -> int:
        return self.table.players

    @property
    def ending(self) -> Enum | None:
        """Why the game ended; `None` until it has."""
        return self.table.ending

    @property
    def over(self) -> bool:
        return self.table.ending is not None

    @property
    def to_move(self) -> int | None:
        return self.table.to_move

    @property
    @abstractmethod
    def scores(self) -> tuple[int | None, ...]: ...

    @property
    def winners(self) -> tuple[int, ...]:
        """The winning seats; empty until the game is over and every score is known."""
        if not self.over:
            return ()
        known = [score for score in self.scores if score is not None]
        return leaders(known) if len(known) == self.players else ()

    @abstractmethod
    def legal_moves(self) -> list[MoveT]:
        """Each distinct move once; `str(move)` is its notation."""

    def __repr__(self) -> str:
        kind = f"{type(self).__module__.split('.')[1]}.{type(self).__name__}"
        state = "over" if self.over else f"to_move={self.to_move}"
        return f"<{kind} players={self.players} {state} scores={self.scores}>"


class BaseView(Position[MoveT]):
    """All that one seat has seen, and nothing else."""

    seat: int
    history: tuple[Any, ...]

    @property
    @abstractmethod
    def hand(self) -> tuple[Any, ...]:
        """The cards that this seat may play now."""

    @abstractmethod
    def after(self, event: Any) -> Self:
        """The view once this seat has seen one more event."""

    @abstractmethod
    def at_start(self) -> Self:
        """This seat's view before any event."""

    @abstractmethod
    def public(self) -> Self:
        """This view without what only its seat saw."""

    def after_all(self, events: Iterable[Any]) -> Self:
        view = self
        for event in events:
            view = view.after(event)
        return view

    def _repr_html_(self) -> str:
        # The engine's only reach upward, made when a notebook asks for a picture.
        from hanbun.widgets.pictures import picture

        return picture(self)


class BaseGame(Position[MoveT], Generic[MoveT, ViewT]):
    """A whole game, hidden cards included. It never changes: `play` returns a new one."""

    moves: tuple[MoveT, ...]

    @abstractmethod
    def play(self, move: MoveT | str) -> Self:
        """The game after a move, given as an object or in notation."""

    @abstractmethod
    def view(self, seat: int) -> ViewT:
        """What a seat knows. Views are equal whenever the seat can't tell the games apart."""

    def play_all(self, moves: Iterable[MoveT | str]) -> Self:
        game = self
        for move in moves:
            game = game.play(move)
        return game

    def _repr_html_(self) -> str:
        return self.view(self.to_move or 0)._repr_html_()


def check_turn(view: BaseView[Any]) -> None:
    if view.over:
        raise IllegalMoveError("over")
    if view.to_move != view.seat:
        raise IllegalMoveError("not-your-turn", seat=Seat(view.seat))


def make_bot(
    styles: Mapping[str, Callable[[ViewT, Random], MoveT]], name: str, seed: int | str | None
) -> Callable[[ViewT], MoveT]:
    style = styles[checks.one_of(name, styles, "bot")]
    chance = checks.generator(seed)

    def choose(view: ViewT) -> MoveT:
        check_turn(view)
        return style(view, chance)

    return choose
