"""The files at the top of a site: its front door, manifest, licences and service worker."""

import hashlib
import json
import sysconfig
from collections.abc import Mapping, Sequence
from pathlib import Path
from urllib.parse import quote

from hanbun.site.publish import libraries
from hanbun.site.publish.runtime import PLOTLY, PYODIDE
from hanbun.site.render.page import Site
from hanbun.widgets.runtime.html import Html, join, tag
from hanbun.wording import Words

STATIC = Path(__file__).parent / "static"
ICONS = (192, 512)
NOT_FOUND = "404.html"

_NOTICES = """This site bundles the following software.

Pyodide {pyodide.version}, by the Pyodide contributors and Mozilla,
under the Mozilla Public License 2.0.
Licence: https://mozilla.org/MPL/2.0/
Source: https://github.com/pyodide/pyodide
Its code is unchanged, except that parts of the standard library are compiled to bytecode.

Pyodide contains Python. Copyright (c) 2001 Python Software Foundation; All Rights Reserved.
Licence, with those of the software that Python incorporates: https://docs.python.org/3/license.html

plotly.js {plotly.version} (basic bundle), under this licence:

{plotly_licence}
{decoder}
{others}"""


def head() -> Html:
    """What makes a page installable."""
    return join(
        tag("link", rel="manifest", href="../manifest.webmanifest"),
        tag("link", rel="apple-touch-icon", href=f"../icon-{ICONS[0]}.png"),
    )


def _front_door(site: Site, languages: Sequence[str], missing: bool) -> str:
    every = list(map(Words, languages))
    links = (
        tag(
            "p",
            tag("a", w("site.language"), href=f"{w.language}/index.html"),
            f": {w('site.tagline')}",
            lang=w.language,
        )
        for w in every
    )
    top = tag(
        "head",
        tag("meta", charset="utf-8"),
        tag("meta", name="viewport", content="width=device-width, initial-scale=1"),
        tag("title", site.title),
        tag("meta", name="description", content=every[0]("site.tagline")),
        None if missing else site.preview(site.title, every[0]("site.tagline"), None, None),
        tag("link", rel="icon", href=f"assets/{site.bundle.names['icon.svg']}"),
        tag("link", rel="stylesheet", href=f"assets/{site.bundle.names['page.css']}"),
    )
    apology = (tag("p", tag("b", w("site.missing"), lang=w.language)) for w in every)
    main = tag(
        "main",
        tag("h1", site.title),
        tag("div", apology, id="missing", hidden=not missing),
        links,
        tag("p", every[0]("site.unofficial")),
    )
    script = Html((STATIC / "front-door.js").read_text(encoding="utf-8"))
    body = tag("body", main, tag("script", script, type="module"))
    return "<!doctype html>" + tag("html.page", top, body, lang=languages[0]).text


def files(
    site: Site, languages: Sequence[str], paper: str, plotly_licence: str, others: Sequence[str]
) -> dict[str, bytes]:
    """`others` is the notices of what only some pages load."""
    # No `id`: it is relative to the origin, so it would make two sites there one app.
    manifest = {
        "name": site.title,
        "short_name": site.title,
        "description": Words(languages[0])("site.tagline"),
        "lang": languages[0],
        "start_url": "./",
        "scope": "./",
        "display": "standalone",
        "background_color": paper,
        "theme_color": paper,
        "categories": ["games", "education"],
        "icons": [
            {"src": f"icon-{n}.png", "sizes": f"{n}x{n}", "type": "image/png", "purpose": purpose}
            for purpose in ("any", "maskable")
            for n in ICONS
        ],
    }
    notices = _NOTICES.format(
        pyodide=PYODIDE,
        plotly=PLOTLY,
        plotly_licence=plotly_licence,
        decoder=libraries.notice(libraries.DECODER),
        others="\n".join(others),
    )
    python_licence = Path(sysconfig.get_path("stdlib"), "LICENSE.txt")
    if python_licence.is_file():
        notices += f"\nPython's licence:\n\n{python_licence.read_text(encoding='utf-8')}"
    copied = ("embed.js", *(f"icon-{size}.png" for size in ICONS))
    return {
        "index.html": _front_door(site, languages, missing=False).encode(),
        NOT_FOUND: _front_door(site, languages, missing=True).encode(),
        "manifest.webmanifest": json.dumps(manifest, indent=1).encode(),
        "licences.txt": notices.encode(),
        **{name: (STATIC / name).read_bytes() for name in copied},
    }


def for_offline(
    site_files: Mapping[str, bytes], extras: Mapping[str, Sequence[str]]
) -> dict[str, bytes]:
    """The service worker, and the pages with the stamps by which it knows them.

    Every change to the site changes the service worker, which is how browsers learn of it.
    `extras` names, for a page, the files that are kept only for those who visit it.
    """
    script = (STATIC / "offline.js").read_bytes()
    edition, stamped = hashlib.sha256(script), {}
    proofs: dict[str, dict[str, str | int]] = {}
    for name, content in sorted(site_files.items()):
        if name == NOT_FOUND:  # some hosts refuse to serve it by name
            continue
        digest = hashlib.sha256(content).hexdigest()[:12]
        edition.update(f"{name} {digest}".encode())
        # Not a hash of what arrives, since hosts minify text and add their own scripts to pages.
        proof = proofs[quote(name)] = {}
        if name.lower().endswith((".html", ".htm")):
            proof["stamp"] = digest
            stamp = tag("meta", name="hanbun-stamp", content=digest).text
            before, end, after = content.partition(b"</head>")  # an author's file may have none
            stamped[name] = before + stamp.encode() + end + after
        elif name.endswith((".wasm", ".zip", ".bin")):
            proof["size"] = len(content)
    facts = f'const EDITION = "{edition.hexdigest()[:12]}";\nconst FILES = {json.dumps(proofs)};\n'
    by_page = {quote(page): list(map(quote, names)) for page, names in extras.items() if names}
    facts += f"const EXTRAS = {json.dumps(by_page)};\n"
    return stamped | {"offline.js": facts.encode() + script}
