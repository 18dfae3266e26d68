"""The HTML around a notebook's cells: head, navigation, prose and footer."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from html import escape
from pathlib import Path
from urllib.parse import quote

from bs4 import Tag
from nbformat import NotebookNode

from hanbun.games import GAMES
from hanbun.site import notebooks
from hanbun.site.render import link_previews, navigation
from hanbun.site.render.bundle import STATIC, Bundle
from hanbun.site.render.cells import Sections, is_removed, section
from hanbun.site.render.prose import HEADING, as_written, parsed, prose, words_and_maths
from hanbun.widgets.parts.switches import setting_text
from hanbun.widgets.runtime.html import Child, Html, join, tag
from hanbun.widgets.runtime.site_settings import SiteSettings
from hanbun.wording import LANGUAGES, Words

_OUR_OTHER_PAGES = ("index", "records", "embedding")
_GUARD = Html((STATIC / "guard.js").read_text(encoding="utf-8"))
# Some hosts redirect `en/index.html` to `en`, from where every relative link would miss.
_RESTORE_SLASH = Html(
    r"if (!/\/(index(\.html)?)?$/.test(location.pathname))"
    ' history.replaceState(null, "", location.pathname + "/" + location.search + location.hash)'
)


def _first_elements(cells: Sequence[NotebookNode]) -> tuple[Tag | None, Tag | None]:
    heading = paragraph = None
    for cell in cells:
        if cell.cell_type == "markdown" and not is_removed(cell) and not heading:
            soup = parsed(prose(cell.source))
            heading, paragraph = soup.find(HEADING), paragraph or soup.p
    return heading, paragraph


def opening(cells: Sequence[NotebookNode]) -> tuple[str, str]:
    """A notebook's first heading and its first paragraph, either of which may be empty."""
    title, summary = (" ".join(as_written(e).split()) if e else "" for e in _first_elements(cells))
    return title, summary


def _entry(page: Path, cells: Sequence[NotebookNode]) -> Html:
    title, summary = (Html(words_and_maths(e)) if e else None for e in _first_elements(cells))
    return tag("li", tag("a", title or page.stem, href=f"{quote(page.stem)}.html"), summary)


def added_pages(
    pages: Sequence[Path], cells: Callable[[Path], Sequence[NotebookNode]]
) -> dict[Path, Html]:
    shipped = notebooks.pages(notebooks.shipped())
    credits = [f"{game}-credits" for game in GAMES]
    added = (page for page in pages if page not in shipped and page.stem not in credits)
    return {page: _entry(page, cells(page)) for page in added}


@dataclass(frozen=True)
class Site:
    bundle: Bundle
    pages: Sequence[Path]
    title: str = "hanbun"
    settings: SiteSettings = field(default_factory=SiteSettings)
    head: Child = None
    published: bool = False
    # The home page's entries for an author's new pages, which nothing else links to.
    added: Mapping[Path, Html] = field(default_factory=dict)
    # Where the site will be, and there the picture for links to each game's pages, and to others.
    address: str = ""
    pictures: Mapping[str | None, str] = field(default_factory=dict)
    # The publisher's own line, by language.
    footer: Mapping[str, str] = field(default_factory=dict)
    order: Sequence[str] = ()
    # The languages in which it has a panel to embed.
    embedding: Collection[str] = ()

    def preview(self, title: str, description: str, page: Path | None, game: str | None) -> Child:
        """For a link to a page, or else to the site's front door."""
        url = link_previews.url_of(self.address, page) if page and self.address else self.address
        picture = self.address + self.pictures.get(game, "")
        return link_previews.tags(self.title, title, description, url, picture)

    def has(self, language: str, name: str) -> bool:
        return Path(language, f"{name}.ipynb") in self.pages


@dataclass(frozen=True)
class Page:
    site: Site
    language: str
    name: str
    cells: Sequence[NotebookNode]
    # Whether it may show stock widgets or plotly's figures, and the bundle's plotly.js for it.
    rich: bool = False
    plotly: str = "plotly.js"

    @property
    def game(self) -> str | None:
        return notebooks.game_of(self.name)

    @property
    def needs_python(self) -> bool:
        return any(cell["cell_type"] == "code" for cell in self.cells)

    def top(self) -> str:
        words = Words(self.language)
        skip = tag("a.skip", words("site.skip"), href="#content")
        header = (skip, self._header(words))
        # Styles go by a page's name, and an author's `my-table` is no companion.
        styled_as = self.name if self.game or self.name in _OUR_OTHER_PAGES else ""
        return self._opening(words, None, header, styled_as) + self._house_rules(words)

    def bare_top(self) -> str:
        """For a page inside someone else's: no navigation, and links open beside it."""
        head = tag("base", target="_blank"), tag("meta", name="robots", content="noindex")
        return self._opening(Words(self.language), head, None, self.name)

    def _opening(self, words: Words, head: Child, header: Child, styled_as: str) -> str:
        body = join(
            header,
            tag("noscript", tag("p.hint", words("site.no-script"))) if self.needs_python else None,
        )
        return (
            f'<!doctype html>\n<html lang="{self.language}" class="hb-page">'
            f'{self._head(words, head).text}<body data-page="{escape(styled_as)}">'
            f'{body.text}<main id="content">'
        )

    def _house_rules(self, words: Words) -> str:
        switches = GAMES[self.game].switches if self.game else ()
        usual = {switch.name: switch.settings[0] for switch in switches}
        changed = [
            tag(
                "li",
                f"{words(f'{self.game}.switch.{name}.label')} ",
                tag("b", setting_text(words, self.game, name, setting)),
            )
            for name, setting in self.site.settings.switches.items()
            if self.game and setting != usual.get(name, setting)
        ]
        # The companion has no room to spare, and shows its switches in its menu.
        shown = changed and not self.name.endswith("-table")
        return tag("aside.hint", words("site.house"), tag("ul", changed)).text if shown else ""

    def _footer_links(self, words: Words) -> list[Html]:
        links = [
            tag("a", words("site.credits", game=GAMES[game].title), href=f"{name}.html#credits")
            for game in ([self.game] if self.game else GAMES)
            for name in (f"{game}-reference", f"{game}-credits")
            if self.site.has(self.language, name)
        ]
        if self.language in self.site.embedding:
            links.append(tag("a", words("site.embed"), href="embedding.html"))
        if self.site.published:
            links.append(tag("a", words("site.licences"), href="../licences.txt"))
        return links

    def _added_pages(self, words: Words) -> str:
        links = [x for page, x in self.site.added.items() if page.parts[0] == self.language]
        after_games = any(cell.id in GAMES for cell in self.cells)
        heading = tag("h2", words("site.more-pages")) if after_games else None
        listing = join(heading, tag("ul.added", links))
        return section("added", listing.text) if links and self.name == "index" else ""

    def bottom(self, instead_of_links: Child = None) -> str:
        words = Words(self.language)
        status = tag(
            "div.status",
            # The style sheet picks one to show. If that failed to arrive, only the last is true.
            tag("span.starting", words("site.starting"), hidden=True),
            tag(
                "span.lost",
                words("site.lost"),
                tag("button.button", words("site.reconnect")),
                hidden=True,
            ),
            tag("span.failed", words("site.failed"), tag("button.button", words("site.retry"))),
            role="status",
        )
        own = None if instead_of_links else self.site.footer.get(self.language)
        footer = tag(
            "footer",
            tag("p", own) if own else None,
            tag("p", words("site.unofficial")),
            instead_of_links or self._footer_links(words),
        )
        script = tag("script", type="module", src=self.site.bundle.url("page.js"))
        guard = tag("script", _GUARD) if self.needs_python else None
        rich = self.rich and tag("script", type="module", src=self.site.bundle.url("rich.js"))
        return (
            f"{self._added_pages(words)}</main>"
            + join(footer, status, guard, script, rich or None).text
        )

    def whole(self) -> str:
        """A page of prose alone."""
        cells = map(Sections(self.cells).of, self.cells)
        return f"{self.top()}{''.join(cells)}{self.bottom()}</body></html>"

    def _other_languages(self) -> list[str]:
        others = (language for language in LANGUAGES if language != self.language)
        return [language for language in others if self.site.has(language, self.name)]

    def _head(self, words: Words, extra: Child) -> Html:
        (heading, summary), url = opening(self.cells), self.site.bundle.url
        title = " · ".join(dict.fromkeys(filter(None, [heading, self.site.title])))
        description = summary or words("site.tagline")
        path = Path(self.language, f"{self.name}.ipynb")
        return tag(
            "head",
            tag("meta", charset="utf-8"),
            tag("meta", name="viewport", content="width=device-width, initial-scale=1"),
            tag("script", _RESTORE_SLASH) if self.site.published and self.name == "index" else None,
            tag("title", title),
            tag("meta", name="description", content=description),
            tag("meta", name="hanbun-plotly", content=url(self.plotly)),
            self.site.preview(title, description, path, self.game),
            extra,
            self.site.head,
            tag("link", rel="icon", href=url("icon.svg")),
            tag("link", rel="stylesheet", href=url("page.css")),
            tag("link", rel="stylesheet", href=url("rich.css")) if self.rich else None,
            (
                tag(
                    "link",
                    rel="alternate",
                    hreflang=other,
                    href=f"{self.site.address or '../'}{other}/{quote(self.name)}.html",
                )
                for other in self._other_languages()
            ),
        )

    def _header(self, words: Words) -> Html:
        languages = (
            tag(
                "a.language",
                Words(other)("site.language"),
                href=f"../{other}/{quote(self.name)}.html",
                lang=other,
                hreflang=other,
            )
            for other in self._other_languages()
        )
        bundle = self.site.bundle
        logo = tag("img.logo", src=bundle.url("logo"), alt="") if "logo" in bundle.names else None
        brand = tag("a.brand", logo, self.site.title, href="index.html")
        game = tag("span.game", words.say(GAMES[self.game].title)) if self.game else None
        exists = partial(self.site.has, self.language)
        tabs = navigation.tabs(words, self.game, self.name, exists, self.site.order)
        return join(tag("header.masthead", brand, game, languages), tabs)
