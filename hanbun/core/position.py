"""What every game, every seat's view of one, and every public table has."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from enum import Enum
from random import Random
from typing import Any, ClassVar, Generic, Protocol, Self, TypeVar

from hanbun.core import checks
from hanbun.errors import IllegalMoveError
from hanbun.wording import Seat

MoveT = TypeVar("MoveT")
ViewT = TypeVar("ViewT", bound="AnyView")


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
    """The highest score wins, and a tie is shared."""
    return tuple(seat for seat, score in enumerate(scores) if score == max(scores))


def lead(points: Sequence[float], seat: int) -> float:
    """A seat's points, less the mean of the others'."""
    return points[seat] - (sum(points) - points[seat]) / (len(points) - 1)


class Position(ABC, Generic[MoveT]):
    # The game's key in `hanbun.games`.
    game_name: ClassVar[str]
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
        """The moves that may be made now.

        Returns:
            Each distinct move once; `str(move)` is its notation. There are none once the game is
            over, nor in a view whose seat isn't to move.
        """

    def __repr__(self) -> str:
        kind = f"{self.game_name}.{type(self).__name__}"
        state = "over" if self.over else f"to_move={self.to_move}"
        return f"<{kind} players={self.players} {state} scores={self.scores}>"


class BaseView(Position[MoveT]):
    """All that one seat has seen, and nothing else."""

    seat: int
    history: tuple[object, ...]

    @property
    @abstractmethod
    def hand(self) -> tuple[object, ...]:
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

    def after_all(self, events: Iterable[object]) -> Self:
        view = self
        for event in events:
            view = view.after(event)
        return view


class BaseGame(Position[MoveT], Generic[MoveT, ViewT]):
    """A whole game, hidden cards included. It never changes: `play` returns a new one."""

    moves: tuple[MoveT, ...]

    @property
    @abstractmethod
    def scores(self) -> tuple[int, ...]: ...

    @abstractmethod
    def play(self, move: MoveT | str) -> Self:
        """Make a move for the seat that is to move.

        Args:
            move: One of `legal_moves()`, or its notation.

        Returns:
            The game after it. This one stays as it is.

        Raises:
            UnreadableMoveError: If the text is no move of this game.
            IllegalMoveError: If the rules don't allow the move now.
        """

    @abstractmethod
    def view(self, seat: int) -> ViewT:
        """What a seat knows. Views are equal whenever the seat can't tell the games apart.

        Args:
            seat: Counted from 0.

        Returns:
            All that the seat has seen, and nothing else.

        Raises:
            SetupError: If there is no such seat.
        """

    def play_all(self, moves: Iterable[MoveT | str]) -> Self:
        """Make several moves in turn.

        Args:
            moves: Each is as for `play`.

        Returns:
            The game after the last.

        Raises:
            UnreadableMoveError: If a text is no move of this game.
            IllegalMoveError: If the rules don't allow a move.
        """
        game = self
        for move in moves:
            game = game.play(move)
        return game


# Of whichever game, for the code that they all share.
AnyView = BaseView[Any]
AnyGame = BaseGame[Any, Any]
AnyPosition = AnyGame | AnyView


def seen_from(position: AnyPosition, seat: int) -> AnyView:
    """A whole game as this seat sees it. A view stays its own seat's."""
    view: AnyView = position.view(seat) if isinstance(position, BaseGame) else position
    return view


def position_of(given: object, game: str | None = None, name: str = "position") -> AnyPosition:
    """A caller's game or view, of the named game if there is a name."""
    if not isinstance(given, BaseGame | BaseView) or game not in (None, given.game_name):
        wanted = f"{game}.Game or {game}.View" if game else "Game or View"
        raise checks.wrong_type(given, wanted, name)
    return given


def view_of(given: object, game: str, name: str = "position") -> AnyView:
    """A whole game is seen from the seat that is to move."""
    position = position_of(given, game, name)
    return seen_from(position, position.to_move or 0)


def check_turn(view: AnyView) -> None:
    if not isinstance(view, BaseView):
        raise checks.wrong_type(view, "View", "view")
    if view.over:
        raise IllegalMoveError("over")
    if view.to_move != view.seat:
        raise IllegalMoveError("not-your-turn", seat=Seat(view.seat))


Style = Callable[[ViewT, Random], MoveT]


def make_bot(
    styles: Mapping[str, Style[ViewT, MoveT]], name: str, seed: int | str | None
) -> Callable[[ViewT], MoveT]:
    style = styles[checks.one_of(name, styles, "bot")]
    chance = checks.generator(seed)

    def choose(view: ViewT) -> MoveT:
        check_turn(view)
        return style(view, chance)

    choose.__name__ = name  # what a report calls it
    return choose
