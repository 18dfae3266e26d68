"""A panel is a frozen state and a function that draws it. Its controls lead to other states."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import Generic, TypeVar

from hanbun.widgets.html import Html
from hanbun.wording import Words

S = TypeVar("S")


class Panel(ABC, Generic[S]):
    def __init__(self, key: str, language: str, watches: tuple[str, ...] = ()) -> None:
        """`key` names the panel in links and storage. `watches` is prefixes of stored keys."""
        self.key = key
        self.words = Words(language)
        self.watches = watches
        self.stored: Mapping[str, str] = {}

    @abstractmethod
    def start(self) -> S:
        """The first state: a frozen dataclass, and the same on every run."""

    @abstractmethod
    def draw(self, state: S) -> Html: ...

    def saves(self, state: S) -> Mapping[str, str | None]:
        """What the browser should keep once a tap has led to `state`. `None` removes a key."""
        return {}

    def words_for(self, state: S) -> Words:
        """The wording for a refusal, which may need the players' names."""
        return self.words


def done_key(panel_key: str) -> str:
    """The stored key that marks a panel as finished. The number is the format's version."""
    return f"done:1:{panel_key}"
