"""The bots that a simulation is given: which kind each is, and how it reaches a worker."""

from __future__ import annotations

import inspect
import sys
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, partial
from typing import TYPE_CHECKING, cast

from hanbun.core import checks
from hanbun.core.position import AnyView
from hanbun.errors import SetupError
from hanbun.games import GAMES

if TYPE_CHECKING:
    from concurrent.futures import Executor

Bot = Callable[[AnyView], object]
# From a view to a move, or from a seed to a `Bot`.
Function = Callable[..., object]
Entrant = str | Function

TRIAL_SEED = "0"


@dataclass(frozen=True)
class Maker:
    """From a seed to the bot for one seat of one game."""

    name: str
    function: Function
    takes_seed: bool

    def __call__(self, seed: str) -> Bot:
        bot = self.function(seed) if self.takes_seed else self.function
        if not callable(bot):
            raise SetupError("no-bot-made", name=self.name, given=checks.quoted(bot))
        return cast(Bot, bot)

    @cached_property
    def packed(self) -> bytes:
        """A worker can import a script's function by its name. Any other must go by value."""
        import pickle

        if hasattr(sys.modules["__main__"], "__file__"):
            with suppress(pickle.PicklingError, AttributeError, TypeError):
                return pickle.dumps(self.function)
        import cloudpickle

        try:
            return bytes(cloudpickle.dumps(self.function))
        except (pickle.PicklingError, TypeError) as error:
            raise SetupError("bot-stays", name=self.name, reason=str(error)) from error

    def __reduce__(self) -> tuple[Function, tuple[str, bytes, bool]]:
        return _unpacked, (self.name, self.packed, self.takes_seed)


def _unpacked(name: str, packed: bytes, takes_seed: bool) -> Maker:
    import pickle

    return Maker(name, pickle.loads(packed), takes_seed)


def check_portable(makers: Iterable[Maker], executor: Executor) -> None:
    """Refuse a bot before any work is handed out. Threads need no copy of it."""
    from concurrent.futures import ProcessPoolExecutor

    if isinstance(executor, ProcessPoolExecutor):
        for maker in makers:
            _ = maker.packed


def maker_of(entrant: Entrant, view: AnyView) -> Maker:
    """`view` is one in which a bot could move."""
    if callable(entrant):
        maker = Maker(_name_of(entrant), entrant, _takes_seed(entrant, view))
    else:
        maker = Maker(entrant, _Style(view.game_name, entrant), takes_seed=True)
    maker(TRIAL_SEED)
    return maker


@dataclass(frozen=True)
class _Style:
    game: str
    name: str

    def __call__(self, seed: str) -> Bot:
        return GAMES[self.game].bot(self.name, seed)


def _name_of(function: Function) -> str:
    if isinstance(function, partial):
        given = [*map(checks.quoted, function.args)]
        given += [f"{name}={checks.quoted(value)}" for name, value in function.keywords.items()]
        return f"{_name_of(function.func)}({', '.join(given)})"
    return getattr(function, "__name__", type(function).__name__)


def _takes_seed(function: Function, view: AnyView) -> bool:
    """An argument called `view` or `seed` says which. Any other function is tried on a seed."""
    if (argument := _argument_of(function)) in ("view", "seed"):
        return argument == "seed"
    try:
        return callable(function(TRIAL_SEED))
    except Exception as error:
        if _wanted_a_view(error):
            return False
        on_seed = error
    # That was the function's own fault, unless it does better with a view.
    try:
        if not callable(function(view)):
            return False
    except Exception as on_view:
        on_seed.add_note(f"That was with a seed. With a view, it raised {on_view!r}.")
    raise on_seed


def _argument_of(function: Function) -> str:
    try:
        return next(iter(inspect.signature(function).bind(TRIAL_SEED).arguments))
    except ValueError:  # some built-in functions have no signature
        return ""
    except TypeError as error:
        raise SetupError("bot-arguments", name=_name_of(function)) from error


def _wanted_a_view(error: Exception) -> bool:
    if isinstance(error, AttributeError):
        return error.obj is TRIAL_SEED
    return isinstance(error, SetupError) and error.phrase.facts.get("name") == "view"
