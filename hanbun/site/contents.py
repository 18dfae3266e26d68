"""A site's pages. With only some of ours, the home page promises no more, and the credits stay."""

import re
from dataclasses import replace
from html import escape
from pathlib import Path

from nbformat import NotebookNode

from hanbun.games import GAMES, MOVED_PAGES
from hanbun.site import notebooks
from hanbun.site.notebooks import Notebook, is_removed
from hanbun.site.settings import Settings
from hanbun.wording import Words


def chosen(settings: Settings) -> list[Notebook]:
    credits = (
        Path(language, f"{game}-credits.ipynb")
        for game in settings.for_panels.games
        for language in settings.languages
        if Path(language, f"{game}-reference.ipynb") not in settings.files
    )
    moved = (
        path.with_stem(old)
        for old, new in MOVED_PAGES.items()
        for path in settings.files
        if path.stem == new
    )
    return [read(settings, path) for path in dict.fromkeys([*settings.files, *credits, *moved])]


def read(settings: Settings, path: Path) -> Notebook:
    """One of the chosen pages, as its file now stands."""
    if path not in settings.files:
        return (_signpost if path.stem in MOVED_PAGES else _credits)(settings, path)
    notebook = notebooks.read(path, settings.files[path])
    return _home(settings, notebook) if notebook.name == "index" else notebook


def _home(settings: Settings, home: Notebook) -> Notebook:
    """With the games' boxes in their order. A cell about a game or a page has that as its id."""
    games = list(dict.fromkeys(filter(None, (notebooks.game_of(p.stem) for p in settings.files))))
    left_out = settings.for_panels.left_out
    unwanted = {*GAMES, *left_out} - {*games}
    cells = [cell for cell in home.cells if cell.id not in unwanted]
    boxes = iter([cell for game in games for cell in cells if cell.id == game])
    cells = [next(boxes) if cell.id in games else cell for cell in cells]
    # Our own welcome promises every game and every way in.
    welcome = notebooks.read(home.path, notebooks.shipped() / home.path).cells[0].source
    if left_out and cells and cells[0].source == welcome:
        title = escape(settings.branding.title).replace("$", r"\$")
        heading = f"<h1>{title}</h1>" if title else welcome.partition("\n")[0]
        cells[0] = NotebookNode(cells[0], source=heading)
    return replace(home, cells=cells)


def _credits(settings: Settings, path: Path) -> Notebook:
    """The credits of a game whose reference page is left out, as a page of their own."""
    reference = path.with_stem(f"{notebooks.game_of(path.stem)}-reference")
    files = filter(Path.is_file, (settings.notebooks / reference, notebooks.shipped() / reference))
    return next(
        Notebook(path, file, [NotebookNode(cell, source=re.sub("^#+", "#", cell.source))])
        for file in files
        for cell in notebooks.read(path, file).cells
        if 'id="credits"' in cell.source and not is_removed(cell)
    )


def _signpost(settings: Settings, path: Path) -> Notebook:
    """What an old address shows: a link to the page that has taken its place."""
    new = read(settings, path.with_stem(MOVED_PAGES[path.stem]))
    words = Words(new.language)
    name = words(f"site.page.{new.name.partition('-')[2]}")
    text = words("site.moved", link=f"[{name}]({new.path.name})")
    return Notebook(path, new.file, [NotebookNode(new.cells[0], cell_type="markdown", source=text)])
