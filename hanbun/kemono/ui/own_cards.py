"""The owner's card set, as the browser keeps it: a card file under a versioned key."""

from collections.abc import Mapping

from hanbun.errors import HanbunError
from hanbun.kemono.card_set import CardSet, from_text, stand_in
from hanbun.widgets.runtime.site_settings import house

PREFIX = "cards:"
KEY = f"{PREFIX}1"


def text(stored: Mapping[str, str]) -> str:
    """The card file in use: the reader's, else the site's, else none."""
    return readers(stored) or house().cards


def readers(stored: Mapping[str, str]) -> str:
    """The reader's own card file, or nothing if there is none that can be read."""
    try:
        from_text(stored[KEY])
    except (KeyError, HanbunError):
        return ""
    return stored[KEY]


def in_use(stored: Mapping[str, str]) -> CardSet:
    return from_text(own) if (own := text(stored)) else stand_in()


def unreadable(stored: Mapping[str, str]) -> dict[str, str]:
    readable = KEY if readers(stored) else None
    return {
        key: value for key, value in stored.items() if key.startswith(PREFIX) and key != readable
    }
