"""A published notebook's HTML: its page, and a page for each panel that can be embedded."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from urllib.parse import quote

from nbformat import NotebookNode

from hanbun.site.pages import outputs
from hanbun.site.pages.cells import Sections, routine_code, script_data, shown_outputs
from hanbun.site.pages.page import Page, Site
from hanbun.site.publish.downloads import Downloads
from hanbun.site.publish.sources import Source
from hanbun.widgets.runtime.html import Html, tag
from hanbun.wording import Words

EMBEDDABLE = re.compile("-(lesson|odds|switch|strategy)-|-(first-game|quiz)$")


class _Frozen(Sections):
    """Says under each control that it does nothing."""

    def __init__(self, source: Source) -> None:
        super().__init__(source.cells, source.models)
        self._note = tag("p.small.frozen", Words(source.path.parts[0])("site.frozen"))

    def output(self, output: NotebookNode) -> str:
        drawn = outputs.drawn(output, self._models)
        controls = outputs.model_id(output) and re.search('class="hb-(setting|still)"', drawn.text)
        return tag("section.shown", self._note if controls else None, drawn).text


@dataclass(frozen=True)
class Printer:
    site: Site
    downloads: Downloads
    sources: Sequence[Source]

    def _job(self, source: Source, cells: Sequence[NotebookNode]) -> str:
        job = {**self.downloads.job(source), "cells": [cell.source for cell in cells]}
        return tag("script", script_data(job), type="application/json", id="hanbun-job").text

    def page(self, source: Source) -> str:
        language, name = source.path.parts[0], source.path.stem
        sections = _Frozen(source) if source.frozen else Sections(source.cells, source.models)
        body = "".join(map(sections.of, source.cells))
        if live := ' data-model="' in body:
            body += self._job(source, source.code)
        plots = "<hanbun-figure" in body or (live and self.downloads.may_plot(source))
        rich = plots or (live and source.stock) or 'class="hb-still"' in body
        if rich:
            self.downloads.add_rich(source)
        plotly = self.downloads.all_of_plotly(source) if plots else "plotly.js"
        page = Page(self.site, language, name, source.cells, rich, plotly)
        return f"{page.top()}{body}{page.bottom()}</body></html>"

    def embeds(self, language: str) -> Mapping[str, str]:
        """Each embeddable panel's page, by its key. A preset gives way to the panel as it comes."""
        pages: dict[str, str] = {}
        for source in self.sources:
            if source.path.parts[0] == language and not (source.stock or source.frozen):
                routine = routine_code(source.cells)
                for cell, key, html in self._embeds(source):
                    if cell.source in routine or key not in pages:
                        pages[key] = html
        return pages

    def _embeds(self, source: Source) -> Iterator[tuple[NotebookNode, str, str]]:
        language, words = source.path.parts[0], Words(source.path.parts[0])
        for count, cell in enumerate(source.code, 1):
            for output in filter(outputs.is_panel, shown_outputs(cell)):
                key = output.data["text/html"].split('"')[1]
                if EMBEDDABLE.search(key):
                    page = Page(self.site, language, f"embed-{key}", source.cells)
                    whole = f"{quote(source.path.stem)}.html#{key}"
                    link = tag("a", words("site.open-whole"), href=whole)
                    job = self._job(source, source.code[:count])
                    body = Sections([]).panel(output) + job + page.bottom(link)
                    yield cell, key, f"{page.bare_top()}{body}</body></html>"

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
        cell = NotebookNode(id="title", cell_type="markdown", source=intro, metadata={})
        page = Page(self.site, language, "embedding", [cell])
        body = Sections([]).of(cell) + tag("div.panel", map(snippet, keys)).text
        return f"{page.top()}{body}{page.bottom()}</body></html>"
