"""What the site around the panels has chosen. In someone's own notebook there is no site."""

import json
import os
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field
from functools import lru_cache

from hanbun.games import GAMES

VARIABLE = "HANBUN_SITE"


@dataclass(frozen=True)
class SiteSettings:
    games: Sequence[str] = field(default_factory=lambda: tuple(GAMES))
    # The settings that games and tools start with, where they aren't the usual ones.
    switches: Mapping[str, object] = field(default_factory=dict)
    # A card file, for readers who haven't entered their own.
    cards: str = ""
    # The pages that the publisher chose to do without.
    left_out: Sequence[str] = ()

    def encode(self) -> str:
        return json.dumps(asdict(self), default=str)  # a deck goes as its text


def on_site() -> bool:
    return VARIABLE in os.environ


def site_settings() -> SiteSettings:
    return _decode(os.environ.get(VARIABLE, "{}"))


@lru_cache(maxsize=1)
def _decode(text: str) -> SiteSettings:
    return SiteSettings(**json.loads(text))
