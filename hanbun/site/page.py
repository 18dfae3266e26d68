"""The HTML around a notebook's cells: head, navigation, prose and footer."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from html import escape, unescape
from pathlib import Path
from typing import Any

import mistune

from hanbun.site.bundle import Bundle
from hanbun.widgets.html import Child, Html, join, tag
from hanbun.widgets.kits import KITS
from hanbun.wording import LANGUAGES, Words

# A game's tabs, each with what its notebook's name adds to the game's.
TABS = {
    "learn": "",
    "game": "-game",
    "odds": "-odds",
    "table": "-table",
    "summary": "-summary",
    "reference": "-reference",
}

_markdown = mistune.create_markdown(escape=False, plugins=["table"])


def prose(source: str) -> str:
    """A Markdown cell, whose links to other notebooks now lead to their pages."""
    return re.sub(r'(href="[\w./-]+)\.ipynb(?=["#])', r"\1.html", str(_markdown(source)))


def section(cell_id: str, content: str) -> str:
    return tag("section.cell", Html(content), id=f"cell-{cell_id}").text


def _first_text(element: str, html: str) -> str:
    match = re.search(f"<{element}>(.*?)</{element}>", html, flags=re.DOTALL)
    return " ".join(unescape(re.sub("<[^>]+>", "", match[1])).split()) if match else ""


@dataclass(frozen=True)
class Site:
    bundle: Bundle
    pages: Sequence[Path]
    title: str = "hanbun"

    def has(self, language: str, name: str) -> bool:
        return Path(language, f"{name}.ipynb") in self.pages


@dataclass(frozen=True)
class Page:
    site: Site
    language: str
    name: str
    cells: Sequence[Mapping[str, Any]]

    @property
    def game(self) -> str | None:
        game = self.name.partition("-")[0]
        return game if game in KITS else None

    @property
    def needs_python(self) -> bool:
        return any(cell["cell_type"] == "code" for cell in self.cells)

    def top(self) -> str:
        words = Words(self.language)
        body = join(
            tag("a.skip", words("site.skip"), href="#content"),
            self._header(words),
            tag("noscript", tag("p.hint", words("site.no-script"))) if self.needs_python else None,
        )
        return (
            f'<!doctype html>\n<html lang="{self.language}" class="hb-page">'
            f'{self._head(words).text}<body data-page="{escape(self.name)}">'
            f'{body.text}<main id="content">'
        )

    def bottom(self) -> str:
        words = Words(self.language)
        credits_ = None
        if self.game and self.site.has(self.language, f"{self.game}-reference"):
            credits_ = tag("a", words("site.credits"), href=f"{self.game}-reference.html#credits")
        status = tag(
            "div.status",
            tag("span.starting", words("site.starting")),
            tag("span.lost", words("site.lost"), tag("button.button", words("site.reconnect"))),
            role="status",
        )
        footer = tag("footer", words("site.unofficial"), " ", credits_)
        script = tag("script", type="module", src=self.site.bundle.url("page.js"))
        return "</main>" + join(footer, status, script).text

    def whole(self) -> str:
        """A page of prose alone."""
        cells = (section(cell["id"], prose(cell["source"])) for cell in self.cells)
        return f"{self.top()}{''.join(cells)}{self.bottom()}</body></html>"

    def _other_languages(self) -> list[str]:
        others = (language for language in LANGUAGES if language != self.language)
        return [language for language in others if self.site.has(language, self.name)]

    def _head(self, words: Words) -> Html:
        first = next((cell for cell in self.cells if cell["cell_type"] == "markdown"), None)
        opening, url = prose(first["source"]) if first else "", self.site.bundle.url
        title = " · ".join(filter(None, [_first_text("h1", opening), self.site.title]))
        return tag(
            "head",
            tag("meta", charset="utf-8"),
            tag("meta", name="viewport", content="width=device-width, initial-scale=1"),
            tag("title", title),
            tag(
                "meta",
                name="description",
                content=_first_text("p", opening) or words("site.tagline"),
            ),
            tag("meta", name="hanbun-plotly", content=url("plotly.js")),
            tag("link", rel="icon", href=url("icon.svg")),
            tag("link", rel="stylesheet", href=url("page.css")),
            (
                tag("link", rel="alternate", hreflang=other, href=f"../{other}/{self.name}.html")
                for other in self._other_languages()
            ),
        )

    def _header(self, words: Words) -> Html:
        languages = (
            tag(
                "a.language",
                Words(other)("site.language"),
                href=f"../{other}/{self.name}.html",
                lang=other,
                hreflang=other,
            )
            for other in self._other_languages()
        )
        brand = tag("a.brand", self.site.title, href="index.html")
        game = tag("span.game", words(f"{self.game}.title")) if self.game else None
        return join(tag("header.masthead", brand, game, languages), self._tabs(words))

    def _tabs(self, words: Words) -> Child:
        names = {tab: f"{self.game}{suffix}" for tab, suffix in TABS.items()}
        links = [
            tag(
                "a",
                words(f"site.page.{tab}"),
                href=f"{name}.html",
                aria_current="page" if name == self.name else None,
            )
            for tab, name in names.items()
            if self.site.has(self.language, name)
        ]
        return tag("nav.tabs", links, aria_label=words("site.pages")) if links else None
