"""What a game tells the trainer and the page of its rules of thumb."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Generic

from hanbun.core.position import ViewT
from hanbun.wording import Phrase

# The style that plays a game's rules of thumb.
THUMB = "thumb"


@dataclass(frozen=True)
class Training(Generic[ViewT]):
    """For a game that has an adviser, a study and a `thumb` bot."""

    # The kinds of decision, each worded as `GAME.kind.NAME`. They are stored with the ratings.
    kinds: tuple[str, ...]
    kind_of: Callable[[ViewT], str]
    # Quick bots, whose games the drills are taken from.
    dealers: tuple[str, ...]
    # What a player would remember of the game so far, beyond what lies on the table.
    clues: Callable[[ViewT], list[Phrase]]
    # The sentences by name, for the view's cards; and the name and move of the rule that applies.
    rules_of_thumb: Callable[[ViewT], Mapping[str, Phrase]]
    follow_thumb: Callable[[ViewT], tuple[str, object]]
    # For a grid that is slow to work out: from the number of players to a key and its results.
    grid_study: Callable[[int], tuple[str, object]] | None = None
