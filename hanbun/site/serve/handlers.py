"""The app's routes, besides its pages: their files, their kernels, and nothing else."""

import mimetypes
import re

import segno
from tornado.web import HTTPError, RequestHandler
from voila.tornado.kernel_websocket_handler import VoilaKernelWebsocketHandler

from hanbun.site.render.page import Site
from hanbun.widgets.runtime.html import tag
from hanbun.wording import LANGUAGES, Words

YEAR = 365 * 24 * 60 * 60
FULL = 503
RETRY_SECONDS = 5
NOTICES = {404: "site.missing", FULL: "site.full"}


def _wanted_language(handler: RequestHandler) -> str:
    offered: list[str] = handler.settings["site"].settings.languages
    asked = handler.request.headers.get("Accept-Language", "").lower().split(",")
    return next((code for item in asked if (code := item.strip()[:2]) in offered), offered[0])


def write_notice(handler: RequestHandler, status: int) -> None:
    """A small page that says, in every language, why there is no page."""
    site: Site = handler.settings["site"]
    base, key = handler.settings["base_url"], NOTICES.get(status, "site.broken")
    way_on, address = ("site.home", base) if status in NOTICES else ("site.retry", "")
    lines = (
        tag("p", words(key), " ", tag("a", words(way_on), href=address), lang=words.language)
        for words in map(Words, LANGUAGES)
    )
    head = tag(
        "head",
        tag("meta", name="viewport", content="width=device-width, initial-scale=1"),
        tag("title", site.title),
        tag("meta", http_equiv="refresh", content=RETRY_SECONDS) if status == FULL else None,
        tag("link", rel="stylesheet", href=f"{base}assets/{site.bundle.names['page.css']}"),
    )
    body = tag("body", tag("main", tag("h1", site.title), lines))
    handler.set_header("Content-Type", "text/html; charset=utf-8")
    handler.finish("<!doctype html>" + tag("html.page", head, body, lang=LANGUAGES[0]).text)


class Plain(RequestHandler):
    def write_error(self, status_code: int, **kwargs: object) -> None:
        write_notice(self, status_code)


class Channels(Plain, VoilaKernelWebsocketHandler):  # type: ignore[misc]
    """Jupyter's own error page can't be made here, and a culled kernel's page would ask for it."""


class Missing(Plain):
    def prepare(self) -> None:
        raise HTTPError(404)


class DoubledSlash(Plain):
    def get(self) -> None:
        """From such an address, every relative link would miss."""
        path, query = re.sub(r"[/\\]+", "/", self.request.path), self.request.query
        self.redirect(f"{path}?{query}" if query else path)


class Home(Plain):
    def get(self, language: str | None = None) -> None:
        self.set_header("Vary", "Accept-Language")
        self.redirect(f"{self.settings['base_url']}{language or _wanted_language(self)}/index.html")


class Asset(Plain):
    def get(self, name: str) -> None:
        site: Site = self.settings["site"]
        if name not in site.bundle.files:
            raise HTTPError(404)
        self.set_header("Content-Type", f"{mimetypes.guess_type(name)[0]}; charset=utf-8")
        self.set_header("Cache-Control", f"max-age={YEAR}, immutable")
        self.finish(site.bundle.files[name])


class QrCode(Plain):
    def get(self) -> None:
        try:
            code = segno.make_qr(self.get_argument("text"), error="M")
        except segno.DataOverflowError as error:
            raise HTTPError(400) from error
        self.set_header("Content-Type", "image/svg+xml")
        self.finish(code.svg_inline(light="#fff", omitsize=True))


class Robots(Plain):
    def get(self) -> None:
        """Each page that a crawler fetched would start a kernel."""
        self.set_header("Content-Type", "text/plain; charset=utf-8")
        self.finish(f"User-agent: *\nDisallow: {self.settings['base_url']}\n")


class Claim(Plain):
    def get(self, kernel_id: str) -> None:
        self.set_header("Cache-Control", "no-store")
        self.set_status(204 if self.settings["kernel_manager"].claim(kernel_id) else 404)


class Farewell(Plain):
    def post(self, kernel_id: str) -> None:
        if visit := self.settings["kernel_manager"].visits.get(kernel_id):
            visit.left = True
        self.set_status(204 if visit else 404)
