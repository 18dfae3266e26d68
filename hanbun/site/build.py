"""A site as one mapping from path to bytes, which `publish` writes and `preview` serves."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache, cached_property, partial
from itertools import chain
from pathlib import Path

from hanbun.games import GAMES
from hanbun.site import contents
from hanbun.site.assets import offline, posters, top
from hanbun.site.assets.archives import Archives
from hanbun.site.assets.downloads import Downloads
from hanbun.site.browser.outputs import is_panel
from hanbun.site.errors import SiteError
from hanbun.site.notebooks import Notebook, for_readers
from hanbun.site.pages import Pages, embed_page, embeds_in
from hanbun.site.render import link_previews, links
from hanbun.site.render.markup import Uses
from hanbun.site.render.page import Site
from hanbun.site.render.prose import ATTACHED
from hanbun.site.run.result import Ran, Run, about_cell
from hanbun.site.settings import Settings
from hanbun.widgets.runtime.protocols import METADATA

# No offline copy has an author's file above this size, unless a page shows it as a picture.
LARGE_BYTES = 500_000


def read(settings: Settings) -> list[Notebook]:
    chosen = contents.chosen(settings)
    _refuse_clashes(chosen, [f"{language}/embedding.html" for language in settings.languages])
    return chosen


def _refuse_clashes(chosen: Sequence[Notebook], ours: Iterable[str]) -> None:
    """Whatever the case of the letters, which some hosts' disks ignore."""
    taken = {name.casefold(): name for name in ours}
    for notebook in chosen:
        if other := taken.get(notebook.page.casefold()):
            name = notebook.path.as_posix()
            raise SiteError(f"{name} would clash with the site's {other}. Rename it.")
        taken[notebook.page.casefold()] = notebook.page


class Build(Mapping[str, bytes]):
    """A page is drawn when it is first asked for, and brings in the files that it uses."""

    def __init__(self, settings: Settings, ran: Ran, archives: Archives) -> None:
        self._settings, self._archives = settings, archives
        self._downloads, embeds = Downloads(archives, settings), embeds_in(ran)
        chosen, pictures = [notebook for notebook, _ in ran], posters.names(settings)
        pasted = {x.path.as_posix(): own for x in chosen if (own := posters.pasted(x)) and pictures}
        previews = pictures | {page: name for page, (name, _) in pasted.items()}
        self._site = Site(
            settings, self._downloads.bundle, chosen, top.head(), True, previews, embeds
        )
        self._pages = Pages(self._site, self._downloads, embeds)
        self.runs = {notebook.page: (notebook, run) for notebook, run in ran}
        drawing = dict(self._pages.for_embedding())
        _refuse_clashes(chosen, drawing)
        drawing |= {page: partial(self._page, *pair) for page, pair in self.runs.items()}
        self._drawing = {name: cache(draw) for name, draw in drawing.items()}
        self._uses: dict[str, Uses] = {}
        self._used: dict[str, Path] = {}
        self._makers: dict[str, Callable[[], bytes]] = {
            **{name: partial(bytes, content) for name, content in top.files(self._site).items()},
            **{name: partial(self._poster, name) for name in pictures.values()},
            **{x.download: partial(for_readers, x) for x in chosen},
            **{name: partial(bytes, content) for name, content in pasted.values()},
            "licences.txt": self._licences,
            ".nojekyll": bytes,
            offline.WORKER: self._service_worker,
        }
        if address := self._site.address:
            pages = list(self._site.pages)
            self._makers["sitemap.xml"] = link_previews.sitemap(address, pages).encode

    def _page(self, notebook: Notebook, run: Run) -> str:
        html, uses = self._pages.page(notebook, run)
        # A callback may yet come to show a picture.
        addresses = [*uses.links, *(links.pictures_in(notebook) if run.stock else ())]
        self._used |= (used := links.used(self._settings.notebooks, notebook, addresses))
        self._uses[notebook.page] = uses
        shown = {links.path_of(x, notebook.page) for x, loaded in uses.links.items() if loaded}
        for name in (name for name, file in used.items() if file.stat().st_size > LARGE_BYTES):
            self._downloads.optional.add(name)
            if name in shown and re.search(f"{links.PICTURE}$", name):
                self._downloads.extras[notebook.page].add(name)
        return html

    def _draw_all(self) -> None:
        for draw in self._drawing.values():
            draw()

    @cached_property
    def _posters(self) -> dict[str, bytes]:
        return posters.files(self._settings, self._archives)

    def _poster(self, name: str) -> bytes:
        return self._posters[name]

    def _licences(self) -> bytes:
        self._draw_all()
        return top.licences(sorted(set(self._downloads.notices)))

    def _service_worker(self) -> bytes:
        names, extras = set(self), self._downloads.extras
        # Only crawlers and chats ask for these, and some hosts refuse to serve the last by name.
        names -= {
            offline.WORKER,
            ".nojekyll",
            "sitemap.xml",
            *self._site.pictures.values(),
            top.NOT_FOUND,
        }
        names -= {notebook.download for notebook in self._site.notebooks}
        # These are shown inside other sites.
        names -= {embed_page(x, key) for x, keys in self._pages.embeds.items() for key in keys}
        names -= self._downloads.optional.difference(*extras.values())
        return offline.worker(((name, self._unstamped(name)) for name in sorted(names)), extras)

    def _unstamped(self, name: str) -> bytes:
        if draw := self._drawing.get(name):
            return draw().encode()
        if make := self._makers.get(name):
            return make()
        if name not in self._downloads.files and name not in self._used:
            self._draw_all()
        files = self._downloads.files
        return files[name] if name in files else self._used[name].read_bytes()

    def __getitem__(self, name: str) -> bytes:
        content = self._unstamped(name)
        return offline.stamped(content) if offline.is_page(name) else content

    @cached_property
    def _ours(self) -> set[str]:
        self._draw_all()
        return {*self._drawing, *self._makers, *self._downloads.files}

    def __iter__(self) -> Iterator[str]:
        return iter(sorted(self._ours | self._used.keys()))

    def __len__(self) -> int:
        return len(self._ours | self._used.keys())

    def copied(self) -> Iterator[str]:
        """Names each of the author's files that the site holds, or must leave out."""
        ours = self._ours
        for name, file in sorted(self._used.items()):
            left_out = (
                f"Warning: leaving out the file {name}, since the site has its own of that name"
            )
            yield left_out if name in ours else f"Copying {file} to {name}"

    def warnings(self, page: str) -> Iterator[str]:
        """What a notebook can get wrong without failing."""
        self._drawing[page]()
        (notebook, run), uses = self.runs[page], self._uses[page]
        for index, reason in run.frozen:
            yield f"Frozen: {about_cell(notebook, index, reason)}. It keeps Jupyter's output."
        for address, loaded in uses.links.items():
            path = links.path_of(address, page)
            known = path in self._drawing or path in self._used or not path
            if loaded and re.match("(https?:)?//", address):
                yield f"Warning: {page} loads {address} from another host, which won't work offline"
            elif address.startswith(ATTACHED) or not (known or path in self._ours):
                yield f"Warning: {page} links to {address}, which isn't in the site"
        if uses.maps:
            yield f"Warning: {page} has a map, which plotly loads from another host"
        if not notebook.is_ours:  # ours are written to do without what a site leaves out
            yield from self._left_out_of(page, run, uses)

    def _left_out_of(self, page: str, run: Run, uses: Uses) -> Iterator[str]:
        if names := ", ".join(sorted(uses.unlinked)):
            yield f"Warning: {page} loses its links to {names}. To keep them, list those in `pages`"
        panels = filter(is_panel, chain.from_iterable(run.outputs))
        shown = {panel.metadata[METADATA]["game"] for panel in panels}
        for game in sorted(shown & (GAMES.keys() - {*self._settings.for_panels.games})):
            yield f"Warning: {page} shows {game}. Add it to `games` to credit its makers"
