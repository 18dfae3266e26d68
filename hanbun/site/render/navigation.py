"""The links between a game's pages: its ways in, and the pages of the way that the reader is on."""

from collections.abc import Callable, Sequence

from hanbun.games import GAMES
from hanbun.widgets.runtime.html import Child, Html, tag
from hanbun.wording import Words

# Each way's pages, in order. Its tab leads to the first one that the site has.
WAYS = {
    "learn": ("teach", "rulebook", "game", "summary", "reference"),
    "table": ("ask", "table", "cards"),
    "play": ("play", "train", "thumb", "trust"),
    "analyse": (
        "odds",
        "strategy",
        "what-if",
        "workshop-offers",
        "workshop-bot",
        "workshop-bids",
        "records",
    ),
}
# These fill the screen under one row of tabs, and their own text links to their neighbours.
FULL_SCREEN = ("trust", "ask", "table")


def notebook_name(game: str, kind: str) -> str:
    return {"rulebook": game, "records": kind}.get(kind, f"{game}-{kind}")


def _ways_back(words: Words, exists: Callable[[str], bool]) -> Child:
    """Records belongs to every game, so its tabs lead to each one's table."""
    links = [
        tag("a", words.say(GAMES[game].title), href=f"{name}.html")
        for game in GAMES
        if exists(name := notebook_name(game, "table"))
    ]
    return tag("nav.tabs", links, aria_label=words("site.ways")) if links else None


def tabs(
    words: Words,
    game: str | None,
    page: str,
    exists: Callable[[str], bool],
    order: Sequence[str] = (),
) -> Child:
    """`order` is the names of pages, where a publisher has put them in their own order."""
    if game is None:
        return _ways_back(words, exists) if page == "records" else None
    rank = {name: number for number, name in enumerate(order)}
    every = [(way, kind, notebook_name(game, kind)) for way in WAYS for kind in WAYS[way]]
    ways: dict[str, dict[str, str]] = {}
    for way, kind, name in sorted(every, key=lambda entry: rank.get(entry[2], len(rank))):
        if exists(name):
            ways.setdefault(way, {})[kind] = name

    def link(key: str, name: str, within: bool = False) -> Html:
        current = "page" if name == page else "true" if within else None
        return tag("a", words(key), href=f"{name}.html", aria_current=current)

    firsts = [
        link(f"site.way.{way}", next(iter(pages.values())), page in pages.values())
        for way, pages in ways.items()
    ]
    here = next((pages for pages in ways.values() if page in pages.values()), {})
    neighbours = (link(f"site.page.{kind}", name) for kind, name in here.items())
    listed = len(here) > 1 and page not in map(here.get, FULL_SCREEN)
    return (
        tag("nav.tabs", firsts, aria_label=words("site.ways")) if firsts else None,
        tag("nav.pages", neighbours, aria_label=words("site.pages")) if listed else None,
    )
