"""Builds the site in memory, and only then writes it."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from pathlib import Path

from hanbun.site import contents
from hanbun.site.errors import SiteError
from hanbun.site.publish import (
    cells,
    folder,
    freezing,
    frozen,
    libraries,
    posters,
    runtime,
    shell,
)
from hanbun.site.publish.downloads import Downloads
from hanbun.site.publish.pages import Printer, embeds_in
from hanbun.site.publish.sources import Source
from hanbun.site.render import link_previews, links
from hanbun.site.render.bundle import Bundle
from hanbun.site.render.markup import Uses
from hanbun.site.render.page import Site
from hanbun.site.render.prose import ATTACHED
from hanbun.site.settings import Settings


class Build:
    """The steps of a build. A preview takes some of them again as notebooks change."""

    def __init__(self, publication: Settings, say: Callable[[str], None]) -> None:
        runtime.program("node")
        self.publication, self._say = publication, say
        self._branding, self._settings = publication.branding, publication.for_panels

    @cached_property
    def _pyodide(self) -> dict[str, bytes]:
        pyodide = runtime.files_of(runtime.PYODIDE, self._say)
        # Cells may read files too.
        stdlib = "python_stdlib.zip"
        return pyodide | {stdlib: libraries.packed([libraries.DECODER], pyodide[stdlib])}

    @cached_property
    def _plotly(self) -> dict[str, bytes]:
        return runtime.files_of(runtime.PLOTLY, self._say)

    @cached_property
    def bundle(self) -> Bundle:
        plotly = self._plotly["plotly-basic.min.js"]
        return Bundle(shell.STATIC / "static-site.js", plotly, self._branding)

    def read(self) -> list[Source]:
        chosen = [Source(**vars(notebook)) for notebook in contents.chosen(self.publication)]
        _refuse_clashes(chosen, [f"{code}/embedding.html" for code in self.publication.languages])
        return chosen

    def run(self, chosen: Sequence[Source]) -> cells.Run:
        """Under Pyodide. Those that come back `frozen` have yet to be `finished`."""
        return cells.run(chosen, self._settings.encode(), self._pyodide, self._say)

    def finished(self, source: Source) -> Source:
        if not source.frozen:
            return source
        self._say(f"Running {source.path.as_posix()} in Jupyter")
        return frozen.run(source, self._settings.encode())

    def downloads(self, archives: Mapping[str, bytes]) -> Downloads:
        settings = self._settings.encode()
        return Downloads(self.bundle, self._pyodide, archives, settings, self._say)

    def printer(self, ran: Sequence[Source], downloads: Mapping[Path, Downloads]) -> Printer:
        embeds, pictures = embeds_in(ran), posters.names(self.publication)
        site = Site(self.publication, self.bundle, ran, shell.head(), True, pictures, embeds)
        printer = Printer(site, downloads, ran, embeds)
        _refuse_clashes(ran, printer.for_embedding())
        return printer

    def top_files(self, site: Site, notices: Sequence[str]) -> dict[str, bytes]:
        paper = self._branding.colours.palette("light")["paper"]
        licence, others = self._plotly["LICENSE"].decode(), notices
        return shell.files(site, self.publication.languages, paper, licence, others)

    def for_other_sites(self, site: Site) -> dict[str, bytes]:
        """What only crawlers and chats ask for, so that no reader keeps it offline."""
        if not site.address:
            return {}
        sitemap = link_previews.sitemap(site.address, list(site.pages)).encode()
        return {"sitemap.xml": sitemap, **posters.files(self.publication, self._say)}


def publish(target: Path, publication: Settings, say: Callable[[str], None]) -> None:
    folder.ours(target)  # so that a wrong folder is refused before the work, not after
    build = Build(publication, say)
    say("\n".join(publication.account))
    run = build.run(build.read())
    ran, downloads = list(map(build.finished, run.sources)), build.downloads(run.archives)
    printer = build.printer(ran, {source.path: downloads for source in ran})
    drawn = {source.page: printer.page(source) for source in ran}
    pages = {name: html for name, (html, _) in drawn.items()}
    uses = {name: used for name, (_, used) in drawn.items()}
    embeds = {name: draw() for name, draw in printer.for_embedding().items()}
    files = downloads.files | {name: html.encode() for name, html in (pages | embeds).items()}
    files |= build.top_files(printer.site, downloads.notices)
    outward = build.for_other_sites(printer.site)
    files |= _beside(publication.notebooks, ran, uses, files | outward, say)
    every = files | outward
    for name, used in uses.items():
        for warning in warnings(name, used, every.__contains__):
            say(warning)
    files |= shell.for_offline(files, downloads.extras) | outward
    for name in (shell.NOT_FOUND, "sitemap.xml"):
        if (target / name).exists() and name not in folder.ours(target):
            files.pop(name, None)  # the publisher has added their own
    files[".nojekyll"] = b""
    folder.write(target, files)
    for source in ran:
        if source.frozen:
            say(freezing.notice(source))
    if not publication.branding.address:
        say("Note: a sitemap and pictures in link previews need the site's address (--address).")
    say(f"Wrote {len(files)} files ({sum(map(len, files.values())) / 1e6:.1f} MB) to {target}")


def _refuse_clashes(chosen: Sequence[Source], ours: Iterable[str]) -> None:
    """Whatever the case of the letters, which some hosts' disks ignore."""
    taken = {name.casefold(): name for name in ours}
    for source in chosen:
        if other := taken.get(source.page.casefold()):
            raise SiteError(
                f"{source.path.as_posix()} would clash with the site's {other}. Rename it."
            )
        taken[source.page.casefold()] = source.page


def files_used(notebooks: Path, source: Source, uses: Uses) -> dict[str, Path]:
    """The files that a page uses, and the pictures that a callback may yet come to show."""
    later = links.pictures_in(source) if source.stock else ()
    return links.used(notebooks, source, [*uses.links, *later])


def _beside(
    notebooks: Path,
    ran: Sequence[Source],
    pages: Mapping[str, Uses],
    ours: Mapping[str, bytes],
    say: Callable[[str], None],
) -> dict[str, bytes]:
    used: dict[str, Path] = {}
    for source in ran:
        used |= files_used(notebooks, source, pages[source.page])
    taken = {*ours, "offline.js", folder.LEDGER}
    for name in sorted(used.keys() & taken):
        say(f"Warning: leaving out the file {name}, since the site has its own of that name")
    return {name: path.read_bytes() for name, path in used.items() if name not in taken}


def warnings(page: str, uses: Uses, exists: Callable[[str], bool]) -> Iterator[str]:
    """What an edited notebook can get wrong without failing."""
    for address, loaded in uses.links.items():
        path = links.path_of(address, page)
        if loaded and re.match("(https?:)?//", address):
            yield f"Warning: {page} loads {address} from another host, which won't work offline"
        elif address.startswith(ATTACHED) or (path and not exists(path)):
            yield f"Warning: {page} links to {address}, which isn't in the site"
    if uses.maps:
        yield f"Warning: {page} has a map, which plotly loads from another host"
