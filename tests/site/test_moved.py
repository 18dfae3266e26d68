"""A page that the first release named, and that another has replaced."""

from pathlib import Path

from hanbun.site import contents
from hanbun.site.settings import read_settings
from hanbun.site.settings_file import Choices
from tests.site.authors import markdown, site_of, write

OLD = "kemono-workshop-switches"


def chosen(file=None, **flags):
    settings = read_settings(file, Choices(**flags), lambda *_: None)
    return {notebook.path: notebook for notebook in contents.chosen(settings)}


def test_the_old_address_leads_to_the_new_page_and_is_not_listed():
    pages = chosen()
    for language in ("en", "ja"):
        [cell] = pages[Path(language, f"{OLD}.ipynb")].cells
        assert "](kemono-what-if.ipynb)" in cell.source
    assert site_of(*pages.values()).added("en") == {}
    assert Path("en", f"{OLD}.ipynb") not in chosen(games=["hanbunko"])


def test_settings_that_list_the_old_page_get_the_new(tmp_path):
    (file := tmp_path / "hanbun.toml").write_text(f'pages = ["{OLD}"]')
    assert {OLD, "kemono-what-if"} <= {path.stem for path in chosen(file)}


def test_an_authors_copy_of_the_old_page_stays_theirs(tmp_path):
    write(tmp_path, OLD, markdown("# Mine"))
    (file := tmp_path / "hanbun.toml").write_text(f'pages = ["{OLD}", "kemono-what-if"]')
    pages = chosen(file)
    assert pages[Path("en", f"{OLD}.ipynb")].cells[0].source == "# Mine"
