"""The companion's state, and how a change to its game is stored."""

import secrets
from collections.abc import Mapping
from dataclasses import dataclass, replace

from hanbun.core.spec import AnySpec
from hanbun.widgets.panels.companion.saved_game import SavedGame, Trail, decoded, prefix
from hanbun.widgets.panels.companion.setup import Setup
from hanbun.widgets.parts import own_cards
from hanbun.widgets.runtime import state_json
from hanbun.widgets.runtime.panel import Saving

LISTED = 8


@dataclass(frozen=True)
class Correction:
    """A turn that is being entered again. Of `entries`, the first `earlier` lead up to it."""

    turn: int
    entries: tuple[str, ...]
    earlier: int


@dataclass(frozen=True)
class Screen:
    """The table, unless the menu (`setup`) or a position's form (`draft`) is open."""

    game: SavedGame
    hidden: bool = False
    setup: Setup | None = None
    private: bool = False
    listed: int = LISTED
    # Each of the position's fields: its name, then its words.
    draft: tuple[tuple[str, ...], ...] | None = None
    tray: str = ""
    # Whether the form is the shorter one, for missed turns.
    catching_up: bool = False
    correcting: Correction | None = None

    @property
    def game_on_show(self) -> SavedGame:
        return replace(self.game, entries=self.correcting.entries) if self.correcting else self.game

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
        is_new = saved.identity and not self._copies(saved)
        return {self.key(saved): state_json.encode(saved)} if is_new else {}

    def _copies(self, saved: SavedGame) -> list[str]:
        """By their meaning, since an earlier release wrote fewer fields."""
        start = f"{prefix(self.spec.name)}{saved.identity}:"
        texts = ((key, text) for key, text in self.stored.items() if key.startswith(start))
        return [key for key, text in texts if decoded(text) == saved]

    def change(self, screen: Screen, game: SavedGame) -> Saving[Screen]:
        """Move the game on. An earlier visit's copy goes, unless that visit has moved it on too."""
        view = self.trail.of(game)[-1].view  # refuses an entry that doesn't fit
        new = stamped(replace(game, playing=bool(game.entries) and not view.winners))
        stale = (key for key in self._copies(screen.game) if key != self.key(new))
        return Saving(Screen(new, screen.hidden), dict.fromkeys(stale))
