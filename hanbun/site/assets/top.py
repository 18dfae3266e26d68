"""The files at the top of a site: its front door, manifest and licences."""

import json
import sysconfig
from collections.abc import Sequence
from pathlib import Path

from hanbun.site.assets.npm import PYODIDE
from hanbun.site.render.page import Site
from hanbun.widgets.runtime.html import Html, join, tag
from hanbun.wording import Words

STATIC = Path(__file__).parents[1] / "browser" / "static"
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
"""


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


def files(site: Site) -> dict[str, bytes]:
    languages, paper = (
        site.settings.languages,
        site.settings.branding.colours.palette("light")["paper"],
    )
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
    copied = ("embed.js", *(f"icon-{size}.png" for size in ICONS))
    return {
        "index.html": _front_door(site, languages, missing=False).encode(),
        NOT_FOUND: _front_door(site, languages, missing=True).encode(),
        "manifest.webmanifest": json.dumps(manifest, indent=1).encode(),
        **{name: (STATIC / name).read_bytes() for name in copied},
    }


def licences(notices: Sequence[str]) -> bytes:
    texts = [_NOTICES.format(pyodide=PYODIDE), *notices]
    if (python := Path(sysconfig.get_path("stdlib"), "LICENSE.txt")).is_file():
        texts.append(f"Python's licence:\n\n{python.read_text(encoding='utf-8')}")
    return "\n".join(texts).encode()
