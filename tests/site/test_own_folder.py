"""What a site is made of, for each way in which an author may have laid out a folder."""

from pathlib import Path

import nbformat
import plotly.graph_objects as go
import pytest
from nbformat.v4 import new_output

from hanbun import cli
from hanbun.site import contents, notebooks
from hanbun.site.assets.archives import Archives
from hanbun.site.build import Build
from hanbun.site.errors import SiteError
from hanbun.site.render import outputs
from hanbun.site.render.page import Page, opening
from hanbun.site.render.prose import parsed
from hanbun.site.run.result import Run
from tests.site.authors import code, markdown, site_of

CREDITS = {"en/hanbunko-credits.html", "en/kemono-credits.html"}


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def save(name, *content):
    (file := Path(name)).parent.mkdir(exist_ok=True)
    nbformat.write(nbformat.v4.new_notebook(cells=list(content or [markdown("# Mine")])), file)
    return file


def publication(*flags, settings=None):
    if settings is not None:
        Path("hanbun.toml").write_text(settings)
    return cli._settings(cli._parser().parse_args(["publish", "site", *flags]))


def pages(*flags, settings=None):
    found = contents.chosen(publication(*flags, settings=settings))
    return {source.page: source for source in found}


def test_the_settings_file_here_is_read_unless_the_notebooks_have_their_own():
    site = publication(settings='title = "Here"')
    assert (site.branding.title, site.notebooks) == ("Here", notebooks.shipped())
    assert site.account == ["Building from hanbun's notebooks, with the settings in hanbun.toml"]
    save("book/mine.ipynb")
    Path("book/hanbun.toml").write_text('title = "Beside"')
    assert publication("--notebooks=book").branding.title == "Beside"


@pytest.mark.parametrize("command", [["serve"], ["preview"], ["publish", "site"]])
def test_every_command_looks_for_the_notebooks_in_the_same_places(command):
    def folder(*flags):
        return cli._settings(cli._parser().parse_args([*command, *flags])).notebooks

    assert folder() == notebooks.shipped()
    save("hanbun-notebooks/mine.ipynb")
    assert folder() == Path("hanbun-notebooks")
    Path("other.toml").touch()
    assert folder("--settings=other.toml") == notebooks.shipped()
    save("book/mine.ipynb")
    assert folder("--notebooks=book") == Path("book")
    Path("hanbun.toml").write_text('notebooks = "book"')
    assert folder() == Path("book")


def test_one_notebook_in_a_plain_folder_gets_a_home_page_and_the_credits():
    save("mine.ipynb")
    save(".~mine.ipynb")
    assert pages("--notebooks=.").keys() == {"en/index.html", "en/mine.html", *CREDITS}
    assert "ja/mine.html" in pages("--notebooks=.", "--language=ja")
    assert "hanbunko" in publication("--notebooks=.").for_panels.left_out


def test_a_notebook_named_index_is_the_home_page():
    save("index.ipynb")
    assert opening(pages("--notebooks=.", "--title=Club")["en/index.html"].cells)[0] == "Mine"


def test_a_list_of_pages_mixes_ours_with_the_authors_whose_copy_wins():
    for name in ("en/mine", "en/draft", "en/hanbunko", "stray"):
        save(f"{name}.ipynb")
    site = publication(settings='pages = ["mine", "hanbunko"]')
    assert [(page.as_posix(), file) for page, file in site.files.items()][:3] == [
        ("en/mine.ipynb", Path("en/mine.ipynb")),
        ("en/hanbunko.ipynb", Path("en/hanbunko.ipynb")),
        ("ja/hanbunko.ipynb", notebooks.shipped() / "ja/hanbunko.ipynb"),
    ]
    assert [line.partition(":")[0] for line in site.account[1:]] == [
        "Leaving out stray.ipynb",
        "Leaving out draft.ipynb",
    ]


def test_the_home_page_of_a_smaller_site_promises_no_more_than_it_has():
    def welcome(*flags):
        return opening(pages("--language=en", *flags)["en/index.html"].cells)

    heading, promise = welcome("--title=Club")
    assert promise
    assert welcome("--game=kemono") == (heading, "")
    assert welcome("--game=kemono", "--title=<b> *$1* $2") == ("<b> *$1* $2", "")


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--notebooks=en/mine.ipynb"], "is a file. Name the folder"),
        (["--notebooks=.", "--language=ja"], "has no page for the games and languages"),
    ],
)
def test_a_folder_that_gives_no_site_is_refused(flags, cause):
    save("en/mine.ipynb")
    with pytest.raises(SiteError, match=cause):
        publication(*flags)


@pytest.mark.parametrize(
    ("trace", "warned"),
    [(go.Scattergeo(), 1), (go.Choropleth(), 1), (go.Scattermap(), 1), (go.Heatmap(), 0)],
)
def test_a_map_is_warned_of_since_it_loads_from_another_host(trace, warned):
    figure = go.Figure([go.Bar(name='"template"'), trace]).to_plotly_json()
    save("mine.ipynb", code("figure"))
    settings, run = (
        publication("--notebooks=."),
        Run([[new_output("display_data", {outputs.FIGURE: figure})]]),
    )
    site = Build(settings, [(pages("--notebooks=.")["en/mine.html"], run)], Archives(print))
    assert ["has a map" in line for line in site.warnings("en/mine.html")] == [True] * warned


def test_the_home_pages_entry_keeps_a_pages_maths_and_drops_its_links_and_pictures():
    written = [markdown("# A &lt;b>\n\n[Of](#x) $2^4$ ![](a.png)")]
    mine = notebooks.Notebook(Path("en/mine.ipynb"), Path(), written)
    home = Page(site_of(mine), "en", "index", [])
    assert home.needs_maths
    found = parsed(home.bottom()).select_one(".hb-added")
    assert [(link["href"], link.text) for link in found.select("a")] == [("mine.html", "A <b>")]
    assert found.select_one(".hb-maths").text == "$2^4$"
    assert not found.img


@pytest.mark.slow
def test_a_loose_notebook_is_published_with_its_picture_and_its_lesson_by_title(capsys):
    lesson = code("from hanbun.widgets import Book\nBook('hanbunko').lesson('halving')")
    save("mine.ipynb", markdown("# Mine\n\nWhy.\n\n![](a.png) ![](gone.png)"), lesson)
    Path("a.png").write_bytes(b"picture")
    cli.main(["publish", "site", "--notebooks=."])
    assert Path("site/en/a.png").read_bytes() == b"picture"
    warned = [line for line in capsys.readouterr().out.splitlines() if "Warning" in line]
    assert warned == ["Warning: en/mine.html links to gone.png, which isn't in the site"]
    home, embedding = (
        parsed(Path(f"site/en/{name}.html").read_text("utf-8")) for name in ("index", "embedding")
    )
    assert list(home.select_one(".hb-added").stripped_strings) == ["Mine", "Why."]
    assert [e.text for e in embedding.select("main :is(h2, a)")] == ["Mine", "Losing half"]
