"""A site made with a settings file: its pages, its looks, and what it tells other sites."""

import json
import re
import shutil
import struct
from contextlib import redirect_stdout
from io import StringIO
from xml.etree import ElementTree

import pytest
from bs4 import BeautifulSoup

from hanbun import cli
from hanbun.games import GAMES
from hanbun.site.assets import posters
from hanbun.site.colours import Colours
from hanbun.site.render import links
from hanbun.widgets.runtime.assets import STATIC, page_link
from hanbun.widgets.runtime.site_settings import VARIABLE, SiteSettings

pytestmark = pytest.mark.slow

ADDRESS = "https://example.org/a&b/"
SETTINGS = f"""
title = "<Club> 夜"
logo = "owl.svg"
footer = "<b>Ours</b>"
address = "{ADDRESS}"
languages = ["ja"]
pages = ["kemono-odds", "kemono-summary", "kemono", "hanbunko-summary"]
colours.paper = "#fff"
"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("own")
    shutil.copy(STATIC / "motifs" / "owl.svg", folder)
    (folder / "mine.toml").write_text(SETTINGS, encoding="utf-8")
    with redirect_stdout(StringIO()) as said:
        cli.main(["publish", str(folder / "site"), f"--settings={folder / 'mine.toml'}"])
    assert "Warning" not in said.getvalue()
    return folder / "site"


def page(site, name):
    return BeautifulSoup((site / f"{name}.html").read_text("utf-8"), "html.parser")


def facts(soup):
    return {meta["property"]: meta["content"] for meta in soup.select("meta[property]")}


def test_no_link_is_dead_and_every_page_keeps_its_credits(site):
    for file in site.glob("ja/*.html"):
        html = file.read_text("utf-8")
        addresses = re.findall('<\\w[^>]* (?:href|src)="([^"]+)"', html)
        paths = (links.path_of(address, f"ja/{file.name}") for address in addresses)
        assert [path for path in paths if path and not (site / path).exists()] == []
        assert "非公式" in html
        assert "-credits.html#credits" in html or file.name.startswith("embed-")
    assert "Toydrop" in page(site, "ja/hanbunko-credits").main.text
    assert not (site / "ja/kemono-play.html").exists()


def test_a_panel_makes_no_link_to_a_page_that_is_left_out(monkeypatch):
    monkeypatch.setenv(VARIABLE, SiteSettings(left_out=["records"]).encode())
    assert (page_link("records"), page_link("kemono")) == (None, "kemono.html")


def test_tabs_and_games_come_in_the_order_given(site):
    rulebook = page(site, "ja/kemono")
    rows = [[link["href"] for link in row.select("a")] for row in rulebook.select("nav")]
    assert rows == [
        ["kemono-odds.html", "kemono-summary.html"],
        ["kemono-summary.html", "kemono.html"],
    ]
    cells = [cell["id"] for cell in page(site, "ja/index").select(".hb-cell")]
    assert cells == ["cell-title", "cell-kemono", "cell-hanbunko"]


def test_the_title_logo_footer_and_colours_are_the_publishers(site):
    home = page(site, "ja/index")
    assert (home.select_one(".hb-brand").text, home.footer.p.text) == ("<Club> 夜", "<b>Ours</b>")
    logo = site / "ja" / home.select_one(".hb-logo")["src"]
    assert logo.read_bytes() == (STATIC / "motifs" / "owl.svg").read_bytes()
    assert "--hb-paper: var(--hb-light, #fff)" in next(site.glob("assets/page.*.css")).read_text()
    assert json.loads((site / "manifest.webmanifest").read_text())["theme_color"] == "#fff"


def test_each_page_has_a_preview_and_is_in_the_sitemap(site):
    listed = [loc.text for loc in ElementTree.parse(site / "sitemap.xml").iterfind(".//{*}loc")]
    names = [file.stem for file in site.glob("ja/*.html") if not file.stem.startswith("embed")]
    assert sorted(listed) == sorted(f"{ADDRESS}ja/{name}.html" for name in names)
    pictures = set()
    for name in ("index", *(f"ja/{name}" for name in names)):
        told = facts(page(site, name))
        assert told["og:url"] == ADDRESS + (f"{name}.html" if "/" in name else "")
        assert told["og:title"].endswith("<Club> 夜")
        pictures.add((site / told["og:image"].removeprefix(ADDRESS)).read_bytes())
    assert [struct.unpack(">II", png[16:24]) for png in pictures] == [(1200, 630)] * 3
    assert "link-preview" not in (site / "offline.js").read_text()


@pytest.mark.parametrize("game", GAMES)
def test_a_previews_picture_needs_no_font(game):
    picture = ElementTree.fromstring(posters.poster([game], Colours().palette("light")))
    assert not "".join(picture.itertext()).strip()
    assert len(picture.findall(".//{*}path[@stroke-width='2.6']")) >= 2


def test_without_an_address_no_tag_pretends_to_have_one(published_folder):
    told = facts(page(published_folder, "en/kemono"))
    assert told.keys() == {"og:title", "og:description", "og:site_name", "og:type"}
    assert not (published_folder / "sitemap.xml").exists()
