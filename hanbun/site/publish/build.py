"""Builds the site in memory, and only then writes it."""

import json
import posixpath
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from html import unescape
from pathlib import Path
from urllib.parse import unquote

from hanbun.site.pages.bundle import Bundle, versioned
from hanbun.site.pages.page import Site
from hanbun.site.publish import cells, decoder, folder, runtime, shell, sources
from hanbun.site.publish.pages import Printer
from hanbun.widgets.runtime.site_settings import SiteSettings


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
    pyodide, plotly = (
        runtime.files_of(package, say) for package in (runtime.PYODIDE, runtime.PLOTLY)
    )
    # Cells may read files too.
    pyodide["python_stdlib.zip"] = decoder.added_to(pyodide["python_stdlib.zip"])
    run = cells.run(chosen, settings.encode(), pyodide, say)

    bundle = Bundle(shell.STATIC / "static-site.js", plotly["plotly-basic.min.js"])
    files = {f"assets/{name}": content for name, content in bundle.files.items()}
    job = {"settings": settings.encode(), **_add_python(files, pyodide, run)}

    site = Site(
        bundle, [source.path for source in chosen], title, settings, shell.head(), published=True
    )
    files |= {name: html.encode() for name, html in _pages(Printer(site, job), chosen, run)}
    files |= sources.pictures(notebooks, chosen)
    files |= shell.files(site, languages, plotly["LICENSE"].decode())
    for warning in _warnings(files):
        say(f"Warning: {warning}")
    files |= shell.for_offline(files)
    if (target / shell.NOT_FOUND).exists() and shell.NOT_FOUND not in folder.ours(target):
        del files[shell.NOT_FOUND]  # the publisher has added their own
    files[".nojekyll"] = b""
    folder.write(target, files)
    say(f"Wrote {len(files)} files ({sum(map(len, files.values())) / 1e6:.1f} MB) to {target}")


def _add_python(
    files: dict[str, bytes], pyodide: Mapping[str, bytes], run: cells.Run
) -> dict[str, object]:
    """Adds what the worker loads, and returns where a page finds it."""

    def add(name: str, content: bytes) -> str:
        files[f"assets/{name}"] = content
        return f"../assets/{name}"

    # Not `.mjs`: many hosts don't know its type, and browsers then refuse to run it.
    scripts = {
        "worker": (shell.STATIC / "worker.js").read_bytes(),
        "loader": pyodide["pyodide.mjs"],
        "runtime": pyodide["pyodide.asm.mjs"],
    }
    archives = {"stdlib": run.stdlib, "hanbun": run.hanbun, "decoder": decoder.added_to()}
    binaries = {key: (versioned(f"{key}.zip", data), data) for key, data in archives.items()}
    wasm = "pyodide.asm.wasm"
    binaries["wasm"] = (f"pyodide-{runtime.PYODIDE.version}/{wasm}", pyodide[wasm])
    return {
        "scripts": {key: add(versioned(f"{key}.js", data), data) for key, data in scripts.items()},
        "files": {
            key: {"url": add(name, data), "size": len(data)}
            for key, (name, data) in binaries.items()
        },
        # The site has none of the packages that Pyodide lists.
        "lock": json.loads(pyodide["pyodide-lock.json"]) | {"packages": {}},
    }


def _pages(
    printer: Printer, chosen: list[sources.Source], run: cells.Run
) -> Iterator[tuple[str, str]]:
    embedded: dict[str, dict[str, str]] = {}
    for source, outputs in zip(chosen, run.outputs, strict=True):
        yield source.path.with_suffix(".html").as_posix(), printer.page(source, outputs)
        embedded.setdefault(source.path.parts[0], {}).update(printer.embeds(source, outputs))
    for language, pages in embedded.items():
        yield from ((f"{language}/embed-{key}.html", html) for key, html in pages.items())
        yield f"{language}/embedding.html", printer.snippets(language, list(pages))


def _warnings(files: Mapping[str, bytes]) -> Iterator[str]:
    """What an edited notebook can get wrong without failing."""
    for name in (name for name in files if name.endswith(".html")):
        found = re.findall(r'<\w+ [^<>]*?\b(href|src)="([^"#?]+)', files[name].decode())
        for attribute, link in dict.fromkeys(found):
            if re.match("(https?:)?//", link):
                if attribute == "src":
                    yield f"{name} loads {link} from another host, which won't work offline"
            elif ":" not in link:
                path = posixpath.join(posixpath.dirname(name), unquote(unescape(link)))
                if posixpath.normpath(path) not in files:
                    yield f"{name} links to {link}, which isn't in the site"
