"""The files at the top of a site: its front door, manifest, licences and service worker."""

import hashlib
import json
import sysconfig
from collections.abc import Mapping, Sequence
from pathlib import Path
from urllib.parse import quote

from hanbun.site.page import Site
from hanbun.site.publish import decoder
from hanbun.site.publish.pages import script_data
from hanbun.site.publish.runtime import PLOTLY, PYODIDE
from hanbun.widgets.html import Html, tag
from hanbun.wording import Words

STATIC = Path(__file__).parent / "static"
ICONS = (192, 512)
PAPER = "#faf5ea"

_CHOOSE_LANGUAGE = """const offered = %s;
const asked = navigator.languages.map((code) => code.slice(0, 2));
const wanted = asked.find((code) => offered.includes(code));
location.replace(`${wanted ?? offered[0]}/index.html`);"""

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
"""


def head() -> Html:
    """What makes a page installable."""
    return Html(
        tag("link", rel="manifest", href="../manifest.webmanifest").text
        + tag("link", rel="apple-touch-icon", href=f"../icon-{ICONS[0]}.png").text
    )


def _front_door(site: Site, languages: Sequence[str]) -> str:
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
        tag("script", Html(_CHOOSE_LANGUAGE % script_data(list(languages)))),
        tag("link", rel="icon", href=f"assets/{site.bundle.names['icon.svg']}"),
        tag("link", rel="stylesheet", href=f"assets/{site.bundle.names['page.css']}"),
    )
    body = tag(
        "body", tag("main", tag("h1", site.title), links, tag("p", every[0]("site.unofficial")))
    )
    return "<!doctype html>" + tag("html.page", top, body, lang=languages[0]).text


def files(site: Site, languages: Sequence[str], plotly_licence: str) -> dict[str, bytes]:
    manifest = {
        "name": site.title,
        "description": Words(languages[0])("site.tagline"),
        "lang": languages[0],
        "start_url": "./",
        "scope": "./",
        "display": "standalone",
        "background_color": PAPER,
        "theme_color": PAPER,
        "icons": [
            {"src": f"icon-{n}.png", "sizes": f"{n}x{n}", "type": "image/png"} for n in ICONS
        ],
    }
    notices = _NOTICES.format(
        pyodide=PYODIDE, plotly=PLOTLY, plotly_licence=plotly_licence, decoder=decoder.notice()
    )
    python_licence = Path(sysconfig.get_path("stdlib"), "LICENSE.txt")
    if python_licence.is_file():
        notices += f"\nPython's licence:\n\n{python_licence.read_text(encoding='utf-8')}"
    copied = ("embed.js", *(f"icon-{size}.png" for size in ICONS))
    return {
        "index.html": _front_door(site, languages).encode(),
        "manifest.webmanifest": json.dumps(manifest, indent=1).encode(),
        "licences.txt": notices.encode(),
        **{name: (STATIC / name).read_bytes() for name in copied},
    }


def service_worker(site_files: Mapping[str, bytes]) -> bytes:
    """Any change to the site changes this file, which is how browsers learn of it."""
    edition = hashlib.sha256()
    for name, content in sorted(site_files.items()):
        edition.update(name.encode() + hashlib.sha256(content).digest())
    names = json.dumps(sorted(map(quote, site_files)), indent=1)
    facts = f'const EDITION = "{edition.hexdigest()[:12]}";\nconst FILES = {names};\n\n'
    return facts.encode() + (STATIC / "offline.js").read_bytes()
