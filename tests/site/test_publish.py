import json
import re
import shutil
from dataclasses import replace
from pathlib import Path

import nbformat
import pytest

from hanbun import cli
from hanbun.site import notebooks, publish
from hanbun.site.assets import npm
from hanbun.site.errors import SiteError
from hanbun.site.run import jupyter
from tests.site.test_frames import members_of

pytestmark = pytest.mark.slow

SMALL = ["--game=kemono", "--language=en"]


def contents(site):
    return {path: path.read_bytes() for path in site.rglob("*") if path.is_file()}


def notebooks_with(tmp_path, *sources):
    """The home page, and a new notebook with a title and these code cells."""
    (tmp_path / "books/en").mkdir(parents=True)
    shutil.copy(notebooks.shipped() / "en/index.ipynb", tmp_path / "books/en")
    written = [nbformat.v4.new_markdown_cell("# Mine"), *map(nbformat.v4.new_code_cell, sources)]
    nbformat.write(nbformat.v4.new_notebook(cells=written), tmp_path / "books/en/my notes.ipynb")
    return ["--notebooks", str(tmp_path / "books"), *SMALL]


def test_every_page_has_its_metadata_and_says_that_it_is_unofficial(published_folder):
    for page in notebooks.pages(notebooks.shipped()):
        html = (published_folder / page.with_suffix(".html")).read_text(encoding="utf-8")
        assert f'<html lang="{page.parts[0]}"' in html
        assert re.search(r'<title>.+ · hanbun</title><meta name="description" content=".{20}', html)
        assert html.count('rel="alternate"') == 1
        assert re.search("(unofficial|非公式).*#credits", html)
    licences = (published_folder / "licences.txt").read_text(encoding="utf-8")
    assert all(name in licences for name in ("Mozilla Public", "Python Software", "MIT License"))


def test_the_same_input_gives_the_same_site_and_no_warning(published_folder, tmp_path, capsys):
    cli.main(["publish", str(tmp_path)])
    assert "Warning" not in capsys.readouterr().out
    assert (tmp_path / "offline.js").read_text() == (published_folder / "offline.js").read_text()


def test_a_publisher_chooses_games_languages_and_a_404_page(tmp_path, capsys):
    publish.write(tmp_path, {"index.html": b"previous"})
    (tmp_path / "404.html").write_text("mine")
    cli.main(["publish", str(tmp_path), *SMALL, "--title", "<Club> night"])
    assert (tmp_path / "404.html").read_text() == "mine"
    assert "Warning" not in capsys.readouterr().out
    # Any page may link to a rule of either game.
    rest = [path for path in contents(tmp_path) if not path.name.startswith("rules-")]
    assert not [path for path in rest if "hanbunko" in path.name or path.parent.name == "ja"]
    home = (tmp_path / "en/index.html").read_text(encoding="utf-8")
    assert "&lt;Club&gt; night" in home
    assert "Hanbunko" not in home


def test_a_new_notebook_is_published_and_linked(tmp_path, capsys):
    code = "import charset_normalizer, hanbun\nprint('<1>')\nhanbun.kemono.Game.new(2, seed=1)"
    cli.main(["publish", str(tmp_path / "site"), *notebooks_with(tmp_path, code, "'</script>'")])
    html = (tmp_path / "site/en/my notes.html").read_text(encoding="utf-8")
    assert ">&lt;1&gt;</pre>" in html
    assert "hb-felt" in html
    assert html.count("</script>") == html.count("<script")
    assert 'href="my%20notes.html"' in (tmp_path / "site/en/index.html").read_text(encoding="utf-8")
    assert "embedding.html" not in html  # it has nothing to embed
    said = capsys.readouterr().out
    assert "Warning" not in said
    assert "hanbun preview" in said


@pytest.mark.parametrize(
    ("code", "cause"),
    [
        ("1 / 0", "ZeroDivisionError"),
        ("while True: pass", "it ran for more than"),
    ],
)
def test_a_bad_cell_is_named_and_the_previous_site_stays(code, cause, tmp_path, monkeypatch):
    publish.write(tmp_path / "site", {"index.html": b"previous"})
    before = contents(tmp_path / "site")
    if "while" in code:
        monkeypatch.setattr(jupyter, "CELL_SECONDS", 3)
    with pytest.raises(SystemExit, match=f"en/my notes.ipynb, cell 3: {cause}"):
        cli.main(["publish", str(tmp_path / "site"), *notebooks_with(tmp_path, "1", code)])
    assert contents(tmp_path / "site") == before


@pytest.mark.parametrize("name", ["embedding", "Embedding", "INDEX"])
def test_a_notebook_never_replaces_a_page_or_is_replaced(name, tmp_path):
    options = notebooks_with(tmp_path)
    (tmp_path / "books/en/my notes.ipynb").rename(tmp_path / f"books/en/{name}.ipynb")
    with pytest.raises(
        SystemExit, match=rf"(?i)en/{name}.ipynb would clash with .* en/{name}.html"
    ):
        cli.main(["publish", str(tmp_path / "site"), *options])


def test_a_folder_that_hanbun_did_not_write_is_left_alone(tmp_path):
    (tmp_path / "index.html").write_text("mine")
    with pytest.raises(SystemExit, match="hanbun didn't write it"):
        cli.main(["publish", str(tmp_path)])
    assert contents(tmp_path) == {tmp_path / "index.html": b"mine"}


def test_writing_again_removes_only_its_own_old_files(tmp_path):
    site = tmp_path / "site"
    publish.write(site, {"a/old.html": b"1", "index.html": b"1"})
    for added in (site / "CNAME", tmp_path / "outside"):
        added.write_text("mine")
    listed = json.loads((site / publish.LEDGER).read_text())["files"]
    (site / publish.LEDGER).write_text(json.dumps({"files": [*listed, "../outside"]}))
    publish.write(site, {"index.html": b"2"})
    assert {path.name for path in contents(tmp_path)} == {
        "CNAME",
        "outside",
        "index.html",
        publish.LEDGER,
    }
    with pytest.raises(SiteError, match="CNAME is in the way"):
        publish.write(site, {"CNAME": b"3"})


def test_a_file_may_become_a_folder_and_back_or_change_its_case(tmp_path):
    for names in (["a", "B"], ["a/b/c", "b"], ["a"]):
        publish.write(tmp_path, dict.fromkeys(names, b""))
        assert contents(tmp_path).keys() == {tmp_path / x for x in [*names, publish.LEDGER]}
    (tmp_path / "mine").touch()
    with pytest.raises(SiteError, match="mine is in the way"):
        publish.write(tmp_path, {"mine/a": b""})


def test_a_full_disk_leaves_the_previous_site_whole(tmp_path, monkeypatch):
    publish.write(tmp_path, {"a": b"1", "b": b"1"})
    before, write = contents(tmp_path), Path.write_bytes

    def until_full(path, data):
        if data == b"too much":
            raise OSError("No space left on device")
        return write(path, data)

    monkeypatch.setattr(Path, "write_bytes", until_full)
    with pytest.raises(OSError, match="No space"):
        publish.write(tmp_path, {"a": b"2", "b": b"too much"})
    assert contents(tmp_path) == before


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--switch=ties=maybe"], "'ties' must be one of 'next', 'nobody'"),
        (["--game=kemono", "--switch=one_more=no"], "must be one of 'ties', 'rounds'"),
        (["--cards=missing.csv"], "missing.csv can't be read"),
        (["--notebooks=missing"], "there is no notebook in missing"),
    ],
)
def test_a_wrong_option_is_named(options, cause, tmp_path):
    with pytest.raises(SystemExit, match=cause):
        cli.main(["publish", str(tmp_path), *options])


def test_without_node_there_is_a_clear_message(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(SystemExit, match=r"needs Node\.js 18"):
        cli.main(["publish", str(tmp_path / "site")])
    assert not (tmp_path / "site").exists()


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        ("echo 'npm error network' >&2; exit 1", "needs a network"),
        ("echo forged > thing-1.tgz", "fails its integrity check"),
    ],
)
def test_a_runtime_that_is_missing_or_forged_is_refused(script, cause, tmp_path, monkeypatch):
    (tmp_path / "npm").write_text(f"#!/bin/sh\n{script}\n")
    (tmp_path / "npm").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    with pytest.raises(SiteError, match=cause):
        npm.files_of(replace(npm.PLOTLY, name="thing", version="1"), print)
    assert list((tmp_path / "hanbun").iterdir()) == []


def test_the_decoder_is_a_download_of_its_own_with_its_licence(published_folder):
    def packages(name):
        members = members_of(next(published_folder.glob(f"assets/{name}.*")))
        return {path.partition("/")[0] for path in members}

    assert packages("decoder") == {"charset_normalizer"}
    assert "charset_normalizer" not in packages("stdlib") | packages("hanbun")
    licences = (published_folder / "licences.txt").read_text(encoding="utf-8")
    assert "Permission is hereby granted" in licences.partition("charset_normalizer")[2]
