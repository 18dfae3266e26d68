"""The routes of the app: its pages, their files, and nothing else."""

import mimetypes
from pathlib import Path
from typing import Any

import nbformat
from tornado.web import HTTPError, RequestHandler
from voila.tornado.handler import TornadoVoilaHandler
from voila.tornado.kernel_websocket_handler import VoilaKernelWebsocketHandler

from hanbun.site.page import Page, Site, prose, section
from hanbun.widgets.html import tag
from hanbun.wording import LANGUAGES, Words

YEAR = 365 * 24 * 60 * 60
FULL = 503
RETRY_SECONDS = 5
NOTICES = {404: "site.missing", FULL: "site.full"}


def _wanted_language(handler: RequestHandler) -> str:
    asked = handler.request.headers.get("Accept-Language", "").lower().split(",")
    return next((code for item in asked if (code := item.strip()[:2]) in LANGUAGES), LANGUAGES[0])


def write_notice(handler: RequestHandler, status: int) -> None:
    """A small page that says, in every language, why there is no page."""
    site: Site = handler.settings["site"]
    base, key = handler.settings["base_url"], NOTICES.get(status, "site.broken")
    lines = (
        tag("p", words(key), " ", tag("a", words("site.home"), href=base), lang=words.language)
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
    def write_error(self, status_code: int, **kwargs: Any) -> None:
        write_notice(self, status_code)


class Channels(Plain, VoilaKernelWebsocketHandler):  # type: ignore[misc]
    """Jupyter's own error page can't be made here, and a culled kernel's page would ask for it."""


class Missing(Plain):
    def prepare(self) -> None:
        raise HTTPError(404)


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


class NotebookPage(TornadoVoilaHandler):  # type: ignore[misc]
    async def get(self, language: str, name: str) -> None:
        site: Site = self.settings["site"]
        if not site.has(language, name):
            raise HTTPError(404)
        path = f"{language}/{name}.ipynb"
        notebook = nbformat.read(Path(self.contents_manager.root_dir, path), 4)  # type: ignore[no-untyped-call]
        self.page = Page(site, language, name, notebook.cells)
        if not self.page.needs_python:
            self.finish(self.page.whole())
            return
        if not self.settings["seats"].take(self, len(self.kernel_manager)):
            self.set_status(FULL)
            self.set_header("Retry-After", RETRY_SECONDS)
            write_notice(self, FULL)
            return
        # Reading the token sets its cookie, without which a closing tab can't free its kernel.
        _ = self.xsrf_token
        try:
            await super().get(path)
        finally:
            self.settings["seats"].settle(self)

    def write(self, chunk: Any) -> None:
        # Voila writes nothing until the kernel is running, and so is counted.
        self.settings["seats"].settle(self)
        super().write(chunk)

    def write_error(self, status_code: int, **kwargs: Any) -> None:
        write_notice(self, status_code)


def dress(handler: NotebookPage, notebook: Any, cwd: str) -> None:
    """Hand the template its HTML, by the only way in that Voila offers: the notebook."""
    notebook.metadata.page = {"top": handler.page.top(), "bottom": handler.page.bottom()}
    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            cell.metadata.html = section(cell.id, prose(cell.source))
