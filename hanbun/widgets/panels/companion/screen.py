"""The companion's state, and how a change to its game is stored."""

import secrets
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from hanbun.core.spec import Course
from hanbun.kemono.card_set import UNENTERED, from_text
from hanbun.kemono.ui import own_cards
from hanbun.widgets.panels.companion.followed_games import Followed, prefix
from hanbun.widgets.panels.companion.setup import Setup
from hanbun.widgets.runtime import saved
from hanbun.widgets.runtime.panel import Saving

LISTED = 8


@dataclass(frozen=True)
class Screen:
    """The table, unless the menu (`setup`) or the position form (`draft`) is open."""

    game: Followed
    hidden: bool = False
    setup: Setup | None = None
    private: bool = False
    listed: int = LISTED
    # Each of the position's fields: its name, then its words.
    draft: tuple[tuple[str, ...], ...] | None = None
    tray: str = ""

    def closed(self) -> "Screen":
        return Screen(self.game, self.hidden)


def stamped(followed: Followed) -> Followed:
    identity = followed.identity or secrets.token_hex(4)
    return replace(
        followed, identity=identity, changed=max(saved.milliseconds(), followed.changed + 1)
    )


@dataclass(frozen=True)
class Locker:
    """The browser's storage as one visit sees it. No two visits write the same key."""

    course: Course
    visit: str
    stored: Mapping[str, str]

    def key(self, followed: Followed) -> str:
        return f"{prefix(self.course.name)}{followed.identity}:{self.visit}"

    def header(self, setup: Setup) -> str:
        own = own_cards.text(self.stored)
        return setup.header(self.course, from_text(own) if own else UNENTERED)

    def saves(self, followed: Followed) -> Mapping[str, str]:
        text = saved.encode(followed)
        is_new = followed.identity and text not in self.stored.values()
        return {self.key(followed): text} if is_new else {}

    def change(self, screen: Screen, **changes: Any) -> Saving[Screen]:
        """Move the game on. An earlier visit's copy goes, unless that visit has moved it on too."""
        new, before = stamped(replace(screen.game, **changes)), saved.encode(screen.game)
        stale = (k for k, text in self.stored.items() if text == before and k != self.key(new))
        return Saving(Screen(new, screen.hidden), dict.fromkeys(stale))
