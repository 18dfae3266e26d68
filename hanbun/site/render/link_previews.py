"""What a chat or a search engine is told of a site: Open Graph's tags, and the sitemap."""

from collections.abc import Sequence
from pathlib import Path
from urllib.parse import quote

from hanbun.widgets.runtime.html import Child, tag


def url_of(address: str, page: Path) -> str:
    return address + quote(page.with_suffix(".html").as_posix())


def tags(site_name: str, title: str, description: str, url: str, picture: str) -> Child:
    """Open Graph takes only whole addresses, so `url` and `picture` are empty without one."""
    facts = {"title": title, "description": description, "site_name": site_name}
    facts |= {"type": "website", "url": url, "image": picture}
    return (
        (tag("meta", property=f"og:{name}", content=text) for name, text in facts.items() if text),
        tag("meta", name="twitter:card", content="summary_large_image") if picture else None,
        tag("link", rel="canonical", href=url) if url else None,
    )


def sitemap(address: str, pages: Sequence[Path]) -> str:
    urls = (tag("url", tag("loc", url_of(address, page))) for page in pages)
    listed = tag("urlset", urls, xmlns="http://www.sitemaps.org/schemas/sitemap/0.9")
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{listed.text}\n'
