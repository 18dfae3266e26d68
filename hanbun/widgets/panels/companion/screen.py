"""The companion's state, and how a change to its game is stored."""

import secrets
from collections.abc import Mapping
from dataclasses import dataclass, replace

from hanbun.core.spec import AnySpec
from hanbun.widgets.panels.companion.followed_games import Followed, Trail, prefix
from hanbun.widgets.panels.companion.setup import Setup
from hanbun.widgets.parts import own_cards
from hanbun.widgets.runtime import state_json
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
        followed, identity=identity, changed=max(state_json.milliseconds(), followed.changed + 1)
    )


@dataclass(frozen=True)
class SavedGames:
    """The browser's storage as one visit sees it. No two visits write the same key."""

    spec: AnySpec
    visit: str
    stored: Mapping[str, str]
    trail: Trail

    def key(self, followed: Followed) -> str:
        return f"{prefix(self.spec.name)}{followed.identity}:{self.visit}"

    def header(self, setup: Setup) -> str:
        sets = self.spec.cards
        own = own_cards.parsed(self.spec, own_cards.text(self.spec, self.stored))
        return setup.header(self.spec, own or (sets and sets.unentered))

    def saves(self, followed: Followed) -> Mapping[str, str]:
        text = state_json.encode(followed)
        is_new = followed.identity and text not in self.stored.values()
        return {self.key(followed): text} if is_new else {}

    def change(self, screen: Screen, game: Followed) -> Saving[Screen]:
        """Move the game on. An earlier visit's copy goes, unless that visit has moved it on too."""
        self.trail.of(game)  # refuses an entry that doesn't fit
        new, before = stamped(game), state_json.encode(screen.game)
        stale = (k for k, text in self.stored.items() if text == before and k != self.key(new))
        return Saving(Screen(new, screen.hidden), dict.fromkeys(stale))
