"""The links between a game's pages: its ways in, and the pages of the way that the reader is on."""

from collections.abc import Callable

from hanbun.widgets.runtime.html import Child, Html, tag
from hanbun.wording import Words

# Each way's pages, in order. Its tab leads to the first one that the site has.
WAYS = {
    "learn": ("teach", "rulebook", "game", "summary", "reference"),
    "table": ("table", "cards"),
    "play": ("play", "train", "thumb"),
    "analyse": (
        "odds",
        "strategy",
        "workshop-offers",
        "workshop-bot",
        "workshop-bids",
        "workshop-switches",
        "records",
    ),
}
# The companion fills the screen under one row of tabs, and its own text links to its neighbours.
FULL_SCREEN = "table"


def notebook_name(game: str, kind: str) -> str:
    return {"rulebook": game, "records": kind}.get(kind, f"{game}-{kind}")


def tabs(words: Words, game: str | None, page: str, exists: Callable[[str], bool]) -> Child:
    if game is None:
        return None
    names = {way: {kind: notebook_name(game, kind) for kind in WAYS[way]} for way in WAYS}
    ways = {
        way: found
        for way, every in names.items()
        if (found := {kind: name for kind, name in every.items() if exists(name)})
    }

    def link(key: str, name: str, within: bool = False) -> Html:
        current = "page" if name == page else "true" if within else None
        return tag("a", words(key), href=f"{name}.html", aria_current=current)

    firsts = [
        link(f"site.way.{way}", next(iter(pages.values())), page in pages.values())
        for way, pages in ways.items()
    ]
    here = next((pages for pages in ways.values() if page in pages.values()), {})
    neighbours = (link(f"site.page.{kind}", name) for kind, name in here.items())
    listed = len(here) > 1 and here.get(FULL_SCREEN) != page
    return (
        tag("nav.tabs", firsts, aria_label=words("site.ways")) if firsts else None,
        tag("nav.pages", neighbours, aria_label=words("site.pages")) if listed else None,
    )
