"""A published notebook's HTML: its page, and a page for each panel that can be embedded."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from html import escape
from pathlib import Path
from urllib.parse import quote

from nbformat import NotebookNode

from hanbun.site.publish.downloads import Downloads
from hanbun.site.publish.sources import Source
from hanbun.site.render import outputs, prose
from hanbun.site.render.cells import Sections, routine_code, script_data, shown_outputs
from hanbun.site.render.markup import Uses
from hanbun.site.render.page import Page, Site, opening, section
from hanbun.widgets.runtime.html import Child, Html, join, tag
from hanbun.wording import Words

EMBEDDABLE = re.compile("-(lesson|odds|switch|strategy)-|-(first-game|quiz)$|-train(-|$)")
OPENS_ON_A_LINK = re.compile("-odds-|-train(-|$)")


class _Frozen(Sections):
    """Says under each control that it does nothing."""

    def __init__(self, page: Page, source: Source) -> None:
        super().__init__(page, source.models)
        self._note = tag("p.small.frozen", Words(source.path.parts[0])("site.frozen"))

    def output(self, output: NotebookNode) -> str:
        before = self.uses.controls, self.uses.still_panels
        drawn = self.outputs.drawn(output)
        controls = before != (self.uses.controls, self.uses.still_panels)
        return tag("section.shown", self._note if controls else None, drawn).text


@dataclass(frozen=True)
class _Embed:
    source: Source
    # How many code cells it takes to make the panel.
    cells: int
    output: NotebookNode

    @property
    def title(self) -> str:
        """The panel's own, or else the heading that it stands under."""
        if own := prose.parsed(self.output.data["text/html"]).select_one(".hb-kicker b"):
            return own.get_text()
        above = self.source.cells[: self.source.cells.index(self.source.code[self.cells - 1])]
        headings = [heading for cell in above for heading in prose.headings(cell)]
        return headings[-1] if headings else self.source.name


def _key(panel: NotebookNode) -> str:
    key: str = panel.data["text/html"].split('"')[1]
    return key


def embeds_in(sources: Sequence[Source]) -> dict[str, dict[str, _Embed]]:
    """By language and key. A preset gives way to the panel as it comes."""
    embeds: dict[str, dict[str, _Embed]] = {}
    for source in sources:
        language, routine = source.path.parts[0], routine_code(source.cells)
        for count, cell in enumerate(() if source.stock or source.frozen else source.code, 1):
            for output in filter(outputs.is_panel, shown_outputs(cell)):
                key, taken = _key(output), embeds.get(language, ())
                if EMBEDDABLE.search(key) and (cell.source in routine or key not in taken):
                    embeds.setdefault(language, {})[key] = _Embed(source, count, output)
    return embeds


def _with_attribute(panel: str, name: str, value: str) -> str:
    return panel.replace(" data-model=", f' {name}="{escape(value)}" data-model=', 1)


class _Live(Sections):
    """Tells each panel where its page for embedding is, if it has one."""

    def __init__(self, page: Page, source: Source, embedded_at: Mapping[str, str]) -> None:
        super().__init__(page, source.models)
        self._embedded_at = embedded_at

    def panel(self, output: NotebookNode) -> str:
        html, address = super().panel(output), self._embedded_at.get(_key(output))
        return _with_attribute(html, "data-embed", address) if address else html


@dataclass(frozen=True)
class Printer:
    site: Site
    # By notebook, since a preview runs each apart from the rest.
    downloads: Mapping[Path, Downloads]
    sources: Sequence[Source]
    embeds: Mapping[str, Mapping[str, _Embed]]

    def _job(self, source: Source, cells: Sequence[NotebookNode]) -> str:
        job = {**self.downloads[source.path].job(source), "cells": [cell.source for cell in cells]}
        script = tag("script", script_data(job), type="application/json", id="hanbun-job")
        # So that the frames come with the page's script, and not after it.
        early = tag("link", rel="preload", href=job.get("frames"), as_="fetch", crossorigin=True)
        return (early.text if job.get("frames") else "") + script.text

    def _sections(self, page: Page, source: Source) -> Sections:
        folder = self.site.address and f"{self.site.address}{page.language}/"
        keys = self.embeds.get(page.language, ())
        embedded_at = {key: f"{folder}embed-{key}.html" for key in keys}
        return _Frozen(page, source) if source.frozen else _Live(page, source, embedded_at)

    def page(self, source: Source) -> tuple[str, Uses]:
        page = Page(self.site, source.language, source.name, source.cells)
        sections, downloads = self._sections(page, source), self.downloads[source.path]
        body, uses = "".join(map(sections.of, source.cells)), sections.uses
        if live := ' data-model="' in body:
            body += self._job(source, source.code)
        plots = uses.figures or (live and downloads.may_plot(source))
        rich = plots or (live and source.stock) or bool(uses.still_panels)
        if rich:
            downloads.add_rich(source)
        plotly = downloads.all_of_plotly(source) if plots else "plotly.js"
        page = replace(page, rich=rich, plotly=plotly, maths=uses.maths or (live and source.stock))
        if page.needs_maths:
            downloads.add_maths(source)
        return f"{page.top()}{body}{page.bottom()}</body></html>", uses

    def for_embedding(self) -> dict[str, Callable[[], str]]:
        """What draws each panel's own page, and each language's list of them, by their names."""
        pages: dict[str, Callable[[], str]] = {}
        for language, embeds in self.embeds.items():
            for key, embed in embeds.items():
                pages[f"{language}/embed-{key}.html"] = partial(self._embed_page, key, embed)
            pages[f"{language}/embedding.html"] = partial(self._snippets, language, embeds)
        return pages

    def _embed_page(self, key: str, embed: _Embed) -> str:
        source, language = embed.source, embed.source.path.parts[0]
        page = Page(self.site, language, f"embed-{key}", source.cells)
        whole = f"{quote(source.path.stem)}.html#{key}"
        link = tag("a", Words(language)("site.open-whole"), href=whole)
        panel = Sections(page).panel(embed.output)
        if OPENS_ON_A_LINK.search(key):
            panel = _with_attribute(panel.replace(" data-linked", "", 1), "data-linked", "kept")
        body = panel + self._job(source, source.code[: embed.cells]) + page.bottom(link)
        return f"{page.bare_top()}{body}</body></html>"

    def _snippets(self, language: str, embeds: Mapping[str, _Embed]) -> str:
        words, site = Words(language), self.site.address or "SITE/"

        def snippet(key: str) -> Html:
            title = embeds[key].title
            frame = tag(
                "iframe",
                src=f"{site}{language}/embed-{key}.html",
                title=title,
                style="width:100%;height:640px;border:0",
                loading="lazy",
                data_hanbun=True,
            )
            code = frame.text + tag("script", src=f"{site}embed.js", async_=True).text
            field = tag(
                "textarea.text", code, readonly=True, rows=1, data_snippet=True, aria_label=title
            )
            return tag("div.field", tag("a", title, href=f"embed-{key}.html"), field)

        def of_page(source: Source) -> Child:
            keys = [key for key, embed in embeds.items() if embed.source is source]
            if not keys:
                return None
            heading = tag("h2", opening(source.cells)[0] or source.path.stem)
            return heading, tag("div.panel", map(snippet, keys))

        intro = f"# {words('site.embed')}\n\n{words('site.embed-how')}"
        cell = NotebookNode(id="title", cell_type="markdown", source=intro, metadata={})
        page = Page(self.site, language, "embedding", [cell])
        body = Sections(page).of(cell) + section("snippets", join(map(of_page, self.sources)).text)
        return f"{page.top()}{body}{page.bottom()}</body></html>"
