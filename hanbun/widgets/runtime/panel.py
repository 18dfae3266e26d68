"""A panel is a frozen state and a function that draws it. Its controls lead to other states."""

import zlib
from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Generic, Self, TypeVar

from hanbun.errors import HanbunError
from hanbun.widgets.runtime.html import Html
from hanbun.wording import Words

S = TypeVar("S")


@dataclass(frozen=True)
class Saving(Generic[S]):
    """What an action returns to have the browser store something, this once."""

    state: S
    saves: Mapping[str, str | None]
    # Why the tap itself was refused, where that also takes back what led up to it.
    refusal: str = ""


@dataclass(frozen=True)
class Dialog:
    """What an action returns to have something shown over the page. The state stays as it is."""

    content: Html


@dataclass(frozen=True)
class Visit:
    """What an action returns to have this tab open another page. The state stays as it is."""

    address: str


@dataclass(frozen=True)
class Still:
    """The state of a panel that has none of its own."""


class Panel(ABC, Generic[S]):
    # Whether the panel reads and makes links, and so needs the page's address.
    linked = False
    # Whether the page's Players selector, where there is one, stands in for the panel's own.
    follows_players = False
    # Whether what the reader has stored can make the first drawing untrue, and not only add to it.
    opens_from_storage = False

    def __init__(self, key: str, language: str, watches: tuple[str, ...] = ()) -> None:
        """`key` names the panel in links and storage. `watches` is prefixes of stored keys."""
        self.key = key
        self.words = Words(language)
        self.watches = watches
        self.stored: Mapping[str, str] = {}
        self.address = ""
        self.preset: S | None = None

    @abstractmethod
    def start(self) -> S:
        """The first state: a frozen dataclass, and the same on every run."""

    @abstractmethod
    def draw(self, state: S) -> Html: ...

    def value(self, state: S) -> object:
        """What a program gets from the panel: the engine's result for the state on show."""
        return None

    def preset_to(self, state: S, context: str = "") -> Self:
        """Open on `state`, apart from the reader's storage, links and other panels.

        The key comes from the state and its `context`, so it is the same on every run.
        """
        self.key += f"-{zlib.crc32(f'{state}{context}'.encode()):08x}"
        self.preset, self.watches = state, ()
        self.linked = self.follows_players = False
        return self

    def saves(self, state: S) -> Mapping[str, str | None]:
        """What the browser should keep once a tap has led to `state`. `None` removes a key."""
        return {}

    def storage_read(self) -> None:
        """Called when `stored` has been read afresh, which a tap never causes."""

    def overtaken(self, state: S) -> S | None:
        """The state to go on from, if another tab has stored a later one."""
        return None

    def resumed(self, state: S) -> S:
        """The state to open with, once the tab's own state and the stored keys are known."""
        return state

    def from_link(self, state: S, fragment: str) -> S:
        return state

    def pending(self, state: S) -> int | None:
        """The milliseconds until `advance` is due, if the panel has more to do by itself."""
        return None

    def advance(self, state: S) -> S | Saving[S]:
        """One step of that work, short enough for a tap to get in before the next."""
        return state

    def stored_answers(self) -> dict[str, object] | None:
        """Tables from `answers.tabulated`, for a page to answer from until Python has started."""
        return None

    def refusal(self, state: S, error: HanbunError) -> str:
        return worded(self.words, error)


AnyPanel = Panel[Any]


def worded(words: Words, error: HanbunError) -> str:
    """A refusal as a page gives it: the cause, without the rule's code."""
    return words.say(error.phrase)


def done_key(panel_key: str) -> str:
    """The stored key that marks a panel as finished. The number is the format's version."""
    return f"done:1:{panel_key}"
