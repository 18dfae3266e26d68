"""What the README and the docs point a reader to is there."""

import re
import tomllib
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def prose(page):
    return re.sub(r"(?ms)^```.*?^```", "", page.read_text(encoding="utf-8"))


def anchors(page):
    """As GitHub makes them."""
    headings = re.findall(r"(?m)^#+ (.+)", prose(page))
    return {re.sub(r"[^\w\- ]", "", heading).lower().replace(" ", "-") for heading in headings}


def links(page):
    return re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", re.sub("`[^`]*`", "", prose(page)))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_to_a_file_and_its_heading(page):
    for name, anchor in links(page):
        target = page.parent / name if name else page
        assert target.exists()
        assert not anchor or anchor in anchors(target)


def test_the_readme_lists_every_page():
    assert set(PAGES[1:]) <= {ROOT / name for name, _ in links(PAGES[0])}


def test_conda_installs_the_same_dependencies_as_pip():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    for_pip = {re.sub(r"\[.*]", "", x).lower().replace("-", "_") for x in project["dependencies"]}
    listed = re.findall(r"- (\S+)", (ROOT / "environment.yml").read_text(encoding="utf-8"))
    assert for_pip <= {name.replace("-core", "").replace("-", "_") for name in listed}
