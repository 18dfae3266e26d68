"""A published notebook's HTML: its page, and a page for each panel that can be embedded."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from urllib.parse import quote

from hanbun.site.pages import notebooks
from hanbun.site.pages.page import Page, Site, prose, section
from hanbun.site.publish.sources import Source
from hanbun.widgets.runtime.html import Html, join, tag
from hanbun.wording import Words

Outputs = Sequence[Sequence[Mapping[str, str]]]
EMBEDDABLE = re.compile("-(lesson|odds|switch|strategy)-|-(first-game|quiz)$")


def script_data(value: object) -> str:
    return json.dumps(value, ensure_ascii=False).replace("<", "\\u003c")


@dataclass(frozen=True)
class Printer:
    site: Site
    # What the worker needs to start Python.
    job: Mapping[str, object]

    def _job(self, sources: Sequence[str]) -> str:
        data = Html(script_data({**self.job, "cells": sources}))
        return tag("script", data, type="application/json", id="hanbun-job").text

    def page(self, source: Source, outputs: Outputs) -> str:
        page = Page(self.site, source.path.parts[0], source.path.stem, source.cells)
        results, sections = iter(outputs), []
        for cell in source.cells:
            if cell["cell_type"] == "markdown":
                sections.append(section(cell["id"], prose(cell["source"])))
            elif shown := next(results):
                parts = (out["html"] if "html" in out else prose(out["markdown"]) for out in shown)
                sections.append(section(cell["id"], "".join(parts)))
        if page.name == "index":
            sections.append(self._added_pages(page.language))
        job = self._job([cell["source"] for cell in source.code]) if source.code else ""
        return f"{page.top()}{''.join(sections)}{job}{page.bottom()}</body></html>"

    def _added_pages(self, language: str) -> str:
        """A publisher's new notebooks, which nothing else links to."""
        shipped = notebooks.pages(notebooks.shipped())
        names = [p.stem for p in self.site.pages if p.parts[0] == language and p not in shipped]
        links = (tag("li", tag("a", name, href=f"{quote(name)}.html")) for name in names)
        listing = join(tag("h2", Words(language)("site.more-pages")), tag("ul", links))
        return section("added", listing.text) if names else ""

    def embeds(self, source: Source, outputs: Outputs) -> Iterator[tuple[str, str]]:
        """Each embeddable panel's key and page."""
        language, words = source.path.parts[0], Words(source.path.parts[0])
        for count, shown in enumerate(outputs, 1):
            for output in (out for out in shown if EMBEDDABLE.search(out.get("panel", ""))):
                key = output["panel"]
                page = Page(self.site, language, f"embed-{key}", source.cells)
                link = tag(
                    "a", words("site.open-whole"), href=f"{quote(source.path.stem)}.html#{key}"
                )
                job = self._job([cell["source"] for cell in source.code[:count]])
                body = output["html"] + job + page.bottom(link)
                yield key, f"{page.bare_top()}{body}</body></html>"

    def snippets(self, language: str, keys: Sequence[str]) -> str:
        words = Words(language)

        def snippet(key: str) -> Html:
            frame = tag(
                "iframe",
                src=f"SITE/{language}/embed-{key}.html",
                title=f"{self.site.title}: {key}",
                style="width:100%;height:640px;border:0",
                loading="lazy",
                data_hanbun=True,
            )
            code = frame.text + tag("script", src="SITE/embed.js", async_=True).text
            field = tag(
                "textarea.text", code, readonly=True, rows=3, data_snippet=True, aria_label=key
            )
            return tag("div.field", tag("a", key, href=f"embed-{key}.html"), field)

        intro = f"# {words('site.embed')}\n\n{words('site.embed-how')}"
        page = Page(self.site, language, "embedding", [{"cell_type": "markdown", "source": intro}])
        body = section("title", prose(intro)) + tag("div.panel", map(snippet, keys)).text
        return f"{page.top()}{body}{page.bottom()}</body></html>"
