"""A site with only some of the pages: no link leads to the rest, and the games' credits stay."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from html import escape
from pathlib import Path

from bs4 import Tag
from nbformat import NotebookNode

from hanbun.games import GAMES
from hanbun.site import notebooks
from hanbun.site.publish import sources
from hanbun.site.publish.sources import Source
from hanbun.site.render import links
from hanbun.site.render.prose import parsed
from hanbun.site.settings import Settings

_CREDITS = 'id="credits"'


def arranged(publication: Settings) -> list[Source]:
    kept = [sources.read(path, file) for path, file in publication.files.items()]
    games = list(dict.fromkeys(filter(None, (notebooks.game_of(s.path.stem) for s in kept))))
    kept = [_home(s, games, publication) if s.path.stem == "index" else s for s in kept]
    for game in publication.for_panels.games:
        for language in publication.languages:
            if (reference := Path(language, f"{game}-reference.ipynb")) not in publication.files:
                kept += _credits(publication.notebooks, reference, game)
    return kept


def _home(source: Source, games: Sequence[str], publication: Settings) -> Source:
    """With these games' boxes, in their order. A cell about a game or a page has that as its id."""
    left_out = publication.for_panels.left_out
    unwanted = {*GAMES, *left_out} - {*games}
    cells = [cell for cell in source.cells if cell.id not in unwanted]
    boxes = iter([cell for game in games for cell in cells if cell.id == game])
    cells = [next(boxes) if cell.id in games else cell for cell in cells]
    # Our own welcome promises every game and every way in.
    welcome = sources.read(source.path, notebooks.shipped() / source.path).cells[0].source
    if left_out and cells and cells[0].source == welcome:
        title = publication.branding.title
        heading = f"<h1>{escape(title)}</h1>" if title else welcome.partition("\n")[0]
        cells[0] = NotebookNode(cells[0], source=heading)
    return replace(source, cells=cells)


def _credits(folder: Path, reference: Path, game: str) -> Iterator[Source]:
    """The credits of a game whose reference page is left out, as a page of their own."""
    for file in filter(Path.is_file, (folder / reference, notebooks.shipped() / reference)):
        source = sources.read(reference.with_stem(f"{game}-credits"), file)
        if cell := next((cell for cell in source.cells if _CREDITS in cell.source), None):
            titled = NotebookNode(cell, source=re.sub("^#+", "#", cell.source))
            yield replace(source, cells=[titled])
            return


def unlinked(html: str, page: str, left_out: Collection[str]) -> str:
    """In a sentence, a link to such a page becomes its words. In a list of links, it goes."""

    def is_dead(address: object) -> bool:
        path = Path(links.path_of(str(address), page) or "")
        return path.suffix == ".html" and path.stem in left_out

    if not left_out or not any(map(is_dead, links.references(html))):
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
