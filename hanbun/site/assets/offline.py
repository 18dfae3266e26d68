"""The service worker, and the stamps by which it knows a page."""

import hashlib
import json
from collections.abc import Collection, Iterable, Mapping
from urllib.parse import quote

from hanbun.site.assets.top import STATIC
from hanbun.widgets.runtime.html import tag

WORKER = "offline.js"


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:12]


def is_page(name: str) -> bool:
    return name.lower().endswith((".html", ".htm"))


def stamped(page: bytes) -> bytes:
    before, end, after = page.partition(b"</head>")  # an author's file may have none
    return (
        before + tag("meta", name="hanbun-stamp", content=_digest(page)).text.encode() + end + after
    )


def worker(files: Iterable[tuple[str, bytes]], extras: Mapping[str, Collection[str]]) -> bytes:
    """From the files before stamping. Any change to one changes this, which is how browsers learn.

    `extras` names, for a page, the files that are kept only for those who visit it.
    """
    edition = script = (STATIC / WORKER).read_bytes()
    proofs: dict[str, dict[str, str | int]] = {}
    for name, content in files:
        edition += f"{name} {(digest := _digest(content))}".encode()
        # Not a hash of what arrives, since hosts minify text and add their own scripts to pages.
        binary = name.endswith((".wasm", ".bin"))
        proofs[quote(name)] = (
            {"size": len(content)} if binary else {"stamp": digest} if is_page(name) else {}
        )
    by_page = {quote(page): sorted(map(quote, extras[page])) for page in sorted(extras)}
    facts = {"EDITION": _digest(edition), "FILES": proofs, "EXTRAS": by_page}
    return "".join(f"const {k} = {json.dumps(v)};\n" for k, v in facts.items()).encode() + script
