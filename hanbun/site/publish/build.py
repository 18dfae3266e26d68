"""Builds the site in memory, and only then writes it."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from pathlib import Path

from hanbun.site.pages import beside
from hanbun.site.pages.bundle import Bundle
from hanbun.site.pages.page import Site, added_titles
from hanbun.site.pages.prose import ATTACHED
from hanbun.site.publish import cells, folder, frozen, libraries, runtime, shell, sources
from hanbun.site.publish.downloads import Downloads
from hanbun.site.publish.errors import PublishError
from hanbun.site.publish.pages import Printer
from hanbun.site.publish.sources import Source
from hanbun.widgets.runtime.site_settings import SiteSettings

_MAPS = re.compile(r"&quot;type&quot;:&quot;(scatter(geo|map)|choropleth|densitymap)\w*&quot;")


def publish(
    target: Path,
    notebooks: Path,
    languages: Sequence[str],
    title: str,
    settings: SiteSettings,
    say: Callable[[str], None],
) -> None:
    folder.ours(target)  # so that a wrong folder is refused before the work, not after
    runtime.program("node")
    chosen = sources.read(notebooks, settings.games, languages, say)
    _refuse_clashes(chosen, [f"{language}/embedding.html" for language in languages])
    pyodide, plotly = (
        runtime.files_of(package, say) for package in (runtime.PYODIDE, runtime.PLOTLY)
    )
    # Cells may read files too.
    stdlib = "python_stdlib.zip"
    pyodide[stdlib] = libraries.packed([libraries.DECODER], pyodide[stdlib])
    run = cells.run(chosen, notebooks, settings.encode(), pyodide, say)
    ran = [_finished(source, notebooks, settings, say) for source in run.sources]

    bundle = Bundle(shell.STATIC / "static-site.js", plotly["plotly-basic.min.js"])
    downloads = Downloads(bundle, pyodide, run.archives, settings.encode(), say)
    written = {source.path: source.cells for source in ran}
    added = added_titles(list(written), written.__getitem__)
    site = Site(bundle, list(written), title, settings, shell.head(), published=True, added=added)
    printer = Printer(site, downloads, ran)
    pages = {source.page: printer.page(source) for source in ran}
    embeds = dict(_embeds(printer, languages))
    _refuse_clashes(ran, embeds)
    files = downloads.files | {name: html.encode() for name, html in (pages | embeds).items()}
    files |= shell.files(site, languages, plotly["LICENSE"].decode(), downloads.notices)
    links = {name: beside.references(html) for name, html in pages.items()}
    files |= _beside(notebooks, ran, links, files, say)
    for warning in (*_broken(links, files), *_maps(pages)):
        say(f"Warning: {warning}")
    files |= shell.for_offline(files, downloads.extras)
    if (target / shell.NOT_FOUND).exists() and shell.NOT_FOUND not in folder.ours(target):
        del files[shell.NOT_FOUND]  # the publisher has added their own
    files[".nojekyll"] = b""
    folder.write(target, files)
    for source in ran:
        if source.frozen:
            say(f"Frozen: {source.path.as_posix()} keeps this build's outputs: {source.frozen}")
    say(f"Wrote {len(files)} files ({sum(map(len, files.values())) / 1e6:.1f} MB) to {target}")


def _finished(
    source: Source, notebooks: Path, settings: SiteSettings, say: Callable[[str], None]
) -> Source:
    if not source.frozen:
        return source
    say(f"Running {source.path.as_posix()} in Jupyter, since {source.frozen}")
    return frozen.run(source, notebooks, settings.encode())


def _refuse_clashes(chosen: Sequence[Source], ours: Iterable[str]) -> None:
    """Whatever the case of the letters, which some hosts' disks ignore."""
    taken = {name.casefold(): name for name in ours}
    for source in chosen:
        if other := taken.get(source.page.casefold()):
            raise PublishError(
                f"{source.path.as_posix()} would clash with the site's {other}. Rename it."
            )
        taken[source.page.casefold()] = source.page


def _embeds(printer: Printer, languages: Sequence[str]) -> Iterator[tuple[str, str]]:
    for language in languages:
        pages = printer.embeds(language)
        yield from ((f"{language}/embed-{key}.html", html) for key, html in pages.items())
        yield f"{language}/embedding.html", printer.snippets(language, list(pages))


def _beside(
    notebooks: Path,
    ran: Sequence[Source],
    links: Mapping[str, Mapping[str, bool]],
    ours: Mapping[str, bytes],
    say: Callable[[str], None],
) -> dict[str, bytes]:
    """The files that pages use, and the pictures that a callback may yet come to show."""
    used: dict[str, Path] = {}
    for source in ran:
        code = "\n".join(cell.source for cell in source.code if source.stock)
        addresses = [*links[source.page], *beside.pictures_in(code)]
        used |= beside.used(notebooks, source.page, addresses)
    taken = {*ours, "offline.js", folder.LEDGER}
    for name in sorted(used.keys() & taken):
        say(f"Warning: leaving out the file {name}, since the site has its own of that name")
    return {name: path.read_bytes() for name, path in used.items() if name not in taken}


def _broken(links: Mapping[str, Mapping[str, bool]], files: Mapping[str, bytes]) -> Iterator[str]:
    """What an edited notebook can get wrong without failing."""
    for name, addresses in links.items():
        for address, loaded in addresses.items():
            path = beside.path_of(address, name)
            if loaded and re.match("(https?:)?//", address):
                yield f"{name} loads {address} from another host, which won't work offline"
            elif address.startswith(ATTACHED) or (path and path not in files):
                yield f"{name} links to {address}, which isn't in the site"


def _maps(pages: Mapping[str, str]) -> Iterator[str]:
    for name, html in pages.items():
        # The template names every kind of trace, and comes after a figure's own.
        figures = re.findall(r'data-plot="(.*?)(?:&quot;template&quot;|")', html)
        if any(map(_MAPS.search, figures)):
            yield f"{name} has a map, which plotly loads from another host"
