"""The companion's state, and how a change to its game is stored."""

import secrets
from collections.abc import Mapping
from dataclasses import dataclass, replace

from hanbun.core.spec import AnySpec
from hanbun.widgets.panels.companion.saved_game import SavedGame, Trail, prefix
from hanbun.widgets.panels.companion.setup import Setup
from hanbun.widgets.parts import own_cards
from hanbun.widgets.runtime import state_json
from hanbun.widgets.runtime.panel import Saving

LISTED = 8


@dataclass(frozen=True)
class Screen:
    """The table, unless the menu (`setup`) or the position form (`draft`) is open."""

    game: SavedGame
    hidden: bool = False
    setup: Setup | None = None
    private: bool = False
    listed: int = LISTED
    # Each of the position's fields: its name, then its words.
    draft: tuple[tuple[str, ...], ...] | None = None
    tray: str = ""

    def closed(self) -> "Screen":
        return Screen(self.game, self.hidden)


def stamped(saved: SavedGame) -> SavedGame:
    identity = saved.identity or secrets.token_hex(4)
    return replace(
        saved, identity=identity, changed=max(state_json.milliseconds(), saved.changed + 1)
    )


@dataclass(frozen=True)
class SavedGames:
    """The browser's storage as one visit sees it. No two visits write the same key."""

    spec: AnySpec
    visit: str
    stored: Mapping[str, str]
    trail: Trail

    def key(self, saved: SavedGame) -> str:
        return f"{prefix(self.spec.name)}{saved.identity}:{self.visit}"

    def header(self, setup: Setup) -> str:
        sets = self.spec.cards
        own = own_cards.parsed(self.spec, own_cards.text(self.spec, self.stored))
        return setup.header(self.spec, own or (sets and sets.unentered))

    def saves(self, saved: SavedGame) -> Mapping[str, str]:
        text = state_json.encode(saved)
        is_new = saved.identity and text not in self.stored.values()
        return {self.key(saved): text} if is_new else {}

    def change(self, screen: Screen, game: SavedGame) -> Saving[Screen]:
        """Move the game on. An earlier visit's copy goes, unless that visit has moved it on too."""
        self.trail.of(game)  # refuses an entry that doesn't fit
        new, before = stamped(game), state_json.encode(screen.game)
        stale = (k for k, text in self.stored.items() if text == before and k != self.key(new))
        return Saving(Screen(new, screen.hidden), dict.fromkeys(stale))
