"""A site with a list of pages: no link leads to the rest, and the games' credits stay."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from bs4 import Tag
from nbformat import NotebookNode

from hanbun.games import GAMES
from hanbun.site.pages import beside, notebooks, reading
from hanbun.site.pages.prose import parsed
from hanbun.site.publish.options import Publication
from hanbun.site.publish.sources import Source

_CREDITS = 'id="credits"'


def arranged(every: Sequence[Source], publication: Publication) -> list[Source]:
    """The pages that are wanted, in their order."""
    settings, order = publication.settings, publication.order
    if not order:
        return list(every)
    rank = {name: number for number, name in enumerate(order)}
    kept = [source for source in every if source.path.stem not in settings.left_out]
    kept.sort(key=lambda source: rank.get(source.path.stem, len(rank)))
    games = list(dict.fromkeys(filter(None, (notebooks.game_of(s.path.stem) for s in kept))))
    kept = [_home(s, games, settings.left_out) if s.path.stem == "index" else s for s in kept]
    for game in settings.games:
        if f"{game}-reference" in settings.left_out:
            for language in publication.languages:
                kept += _credits(publication.notebooks, language, game)
    return kept


def _home(source: Source, games: Sequence[str], left_out: Collection[str]) -> Source:
    """With these games' boxes, in their order. A cell about a game or a page has that as its id."""
    unwanted = {*GAMES, *left_out} - {*games}
    cells = [cell for cell in source.cells if cell.id not in unwanted]
    boxes = iter([cell for game in games for cell in cells if cell.id == game])
    return replace(source, cells=[next(boxes) if cell.id in games else cell for cell in cells])


def _credits(folder: Path, language: str, game: str) -> Iterator[Source]:
    """The credits of a game whose reference page is left out, as a page of their own."""
    reference = Path(language, f"{game}-reference.ipynb")
    places = (place for place in (folder, notebooks.shipped()) if (place / reference).is_file())
    cells = (cell for place in places for cell in reading.cells_of(place, reference))
    if cell := next((cell for cell in cells if _CREDITS in cell.source), None):
        titled = NotebookNode(cell, source=re.sub("^#+", "#", cell.source))
        yield Source(reference.with_stem(f"{game}-credits"), [titled])


def unlinked(html: str, page: str, left_out: Collection[str]) -> str:
    """In a sentence, a link to such a page becomes its words. In a list of links, it goes."""

    def is_dead(address: object) -> bool:
        path = Path(beside.path_of(str(address), page) or "")
        return path.suffix == ".html" and path.stem in left_out

    if not left_out or not any(map(is_dead, beside.references(html))):
        return html
    soup = parsed(html)
    dead = [link for link in soup.select("a[href]") if is_dead(link["href"])]
    for link in dead:
        line = link.parent
        if line and line.name in ("p", "li") and _is_only_links(line):
            link.extract()
            if not line.a:
                line.extract()
        else:
            link.unwrap()
    return str(soup).strip()


def _is_only_links(line: Tag) -> bool:
    """Perhaps after a label in bold."""
    return all(
        part.name in ("a", "strong") if isinstance(part, Tag) else not str(part).strip()
        for part in line.children
    )
