"""The links between a game's pages."""

from collections.abc import Callable

from hanbun.widgets.runtime.html import Child, tag
from hanbun.wording import Words

# A game's tabs, each with what its notebook's name adds to the game's.
TABS = {
    "learn": "",
    "game": "-play",
    "odds": "-odds",
    "table": "-table",
    "strategy": "-strategy",
    "summary": "-summary",
    "reference": "-reference",
}


def tabs(words: Words, game: str | None, page: str, exists: Callable[[str], bool]) -> Child:
    names = {tab: f"{game}{suffix}" for tab, suffix in TABS.items()}
    links = [
        tag(
            "a",
            words(f"site.page.{tab}"),
            href=f"{name}.html",
            aria_current="page" if name == page else None,
        )
        for tab, name in names.items()
        if exists(name)
    ]
    return tag("nav.tabs", links, aria_label=words("site.pages")) if links else None
