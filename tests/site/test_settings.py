"""The settings file, and the flags that win over it."""

import re
import shutil
from pathlib import Path

import pytest

from hanbun import cli
from hanbun.site import colours, notebooks
from hanbun.site.errors import SiteError
from hanbun.widgets.runtime.assets import STATIC

MANUAL = Path(__file__).parents[2] / "docs" / "publishing.md"
CARDS = Path(__file__).parents[1] / "data" / "formats" / "cards-1.csv"


@pytest.fixture
def chosen(tmp_path):
    def chosen(text, *flags, encoding="utf-8"):
        shutil.copy(STATIC / "motifs" / "owl.svg", tmp_path / "logo.svg")
        (tmp_path / "mine.toml").write_bytes(text.encode(encoding))
        arguments = ["publish", "site", f"--settings={tmp_path / 'mine.toml'}", *flags]
        return cli._settings(cli._parser().parse_args(arguments))

    return chosen


def test_the_manuals_file_is_read_whole(chosen, tmp_path):
    site = chosen(re.search("```toml\n(.*?)```", MANUAL.read_text("utf-8"), re.DOTALL)[1])
    assert (site.branding.title, site.branding.address) == (
        "Tuesday games",
        "https://example.org/games/",
    )
    assert (site.branding.logo, site.notebooks) == (tmp_path / "logo.svg", notebooks.shipped())
    assert (site.for_panels.games, site.for_panels.switches) == (["hanbunko"], {"one_more": False})
    assert "hanbunko-play" in site.for_panels.left_out
    assert site.branding.footer.keys() == {"en", "ja"}
    assert (
        "--hb-accent: var(--hb-light, #1a6b54) var(--hb-dark, #7fd8b8)"
        in site.branding.colours.style()
    )


def test_a_flag_wins_over_the_file(chosen):
    text = """title = "File"\naddress = "https://a.example"\nlanguages = ["en"]
        pages = ["hanbunko"]\n[switches]\nties = "nobody"\nrounds = 5\none_more = false"""
    flags = ["--title=Flag", "--address=http://b.example/x", "--language=ja", "--game=kemono"]
    site = chosen(text, *flags, "--switch=rounds=3")
    assert (site.branding.title, site.branding.address) == ("Flag", "http://b.example/x/")
    assert site.languages == ["ja"]
    assert site.for_panels.switches == {"ties": "nobody", "rounds": 3}
    assert "hanbunko" in site.for_panels.left_out
    assert "kemono-play" not in site.for_panels.left_out


def test_the_file_is_found_beside_the_notebooks_and_they_beside_it(tmp_path):
    (tmp_path / "en").mkdir()
    (tmp_path / "en/index.ipynb").touch()
    shutil.copy(CARDS, tmp_path / "cards.csv")
    (tmp_path / "hanbun.toml").write_text('title = "Beside"\ncards = "cards.csv"')
    for flag in (f"--notebooks={tmp_path}", f"--settings={tmp_path / 'hanbun.toml'}"):
        site = cli._settings(cli._parser().parse_args(["publish", "site", flag]))
        assert (site.branding.title, site.notebooks) == ("Beside", tmp_path)
        assert site.for_panels.cards


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
def test_the_file_is_utf_8_with_or_without_its_mark(chosen, encoding):
    assert chosen('title = "Zoëさん"\r\n', encoding=encoding).branding.title == "Zoëさん"


@pytest.mark.parametrize("encoding", ["utf-16", "cp932"])
def test_a_file_in_another_encoding_is_refused(chosen, encoding):
    with pytest.raises(SiteError, match="isn't text in UTF-8"):
        chosen('title = "火曜のゲーム会"', encoding=encoding)


def test_a_file_from_release_0_1_is_read_whole(chosen):
    site = chosen((CARDS.parent / "hanbun-1.toml").read_text("utf-8"))
    assert (site.branding.title, site.for_panels.switches) == ("Tuesday games", {"one_more": False})
    assert (site.for_panels.games, site.branding.footer.keys()) == (["hanbunko"], {"en", "ja"})


WRONG = {
    'titel = "x"': "there is no key 'titel'. Did you mean 'title'?",
    "title = 3": "title: expected some text in quotes, not 3",
    'address = "example.org"': "address: expected an address such as",
    'logo = "mine.toml"': "logo: expected a file ending in .png",
    'picture = "missing.png"': "picture: there is no file",
    'pages = ["hanbunko-tech"]': "pages: there is no page 'hanbunko-tech'. Did you mean",
    'games = "kemono"': "games: expected a list",
    'languages = ["fr"]': "languages: there is no language 'fr'. Choose from en, ja.",
    'encoding = "cp1252"': "encoding: it is that of a card file",
    'footer.de = "x"': "footer: there is no key 'de'",
    'switches.ties = "maybe"': "switches.ties: choose from next, nobody, not 'maybe'",
    'colours.link = "red; x"': "colours.link: expected a colour",
    'colours.cards = "x"': "'cards' belongs at the top",
    'colours.ink = "#777"': "in the light scheme, ink (#777) on a wrong answer's box",
    'colours.dark.accent = "#1a6b54"': "dark scheme, accent (#1a6b54) on a seat's name plate",
}


def test_every_fault_is_named_at_once_and_before_any_work(chosen, tmp_path):
    with pytest.raises(SiteError):
        chosen("\n".join(WRONG))
    with pytest.raises(SystemExit) as stopped:
        cli.main(["publish", str(tmp_path / "site"), f"--settings={tmp_path / 'mine.toml'}"])
    assert [cause for cause in WRONG.values() if cause not in str(stopped.value)] == []
    assert re.search(r"contrast of 2\.\d+:1, and text needs 4\.5:1", str(stopped.value))
    assert not (tmp_path / "site").exists()


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("\ntitle = Club", "isn't TOML .* line 2"),
        ('address = "javascript:alert(1)"', "expected an address"),
        ('address = "https://example.org/?a"', "expected an address"),
        ('address = "https://me:secret@example.org"', "expected an address"),
        ('address = "https://example.org:port"', "address: Port"),
        ("colours = 3", r"expected a table headed \[colours\]"),
        pytest.param("a = " + "[" * 100_000, "isn't TOML", id="deep"),
        pytest.param("#" * 2_000_000, "1 MB", id="long"),
    ],
)
def test_a_file_that_cannot_be_used_is_refused(chosen, text, cause):
    with pytest.raises(SiteError, match=cause):
        chosen(text)


def test_contrast_is_wcags_and_the_theme_has_enough():
    assert colours.contrast("#000", "#ffffff") == pytest.approx(21)
    assert colours.contrast("#767676", "#fff") == pytest.approx(4.54, abs=0.005)
    assert list(colours.Colours().faults()) == []
