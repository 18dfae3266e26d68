"""Notebooks as an author would write them."""

import re
import shutil
from pathlib import Path

import nbformat
from nbformat.v4 import new_code_cell as code
from nbformat.v4 import new_markdown_cell as markdown

from hanbun.site import notebooks
from hanbun.site.render.bundle import STATIC, Bundle
from hanbun.site.render.page import Site
from hanbun.site.settings import read_settings
from hanbun.site.settings_file import Choices

KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}
MANUAL = Path(__file__).parents[2] / "docs" / "authoring.md"


def write(folder, name, *cells):
    """A notebook in `en`, beside a home page. A text is a code cell."""
    (folder / "en").mkdir(parents=True, exist_ok=True)
    made = [code(cell) if isinstance(cell, str) else cell for cell in cells]
    for stem, content in {"index": [markdown("# Home")], name: made}.items():
        notebook = nbformat.v4.new_notebook(cells=content, metadata={"kernelspec": KERNEL})
        nbformat.write(notebook, folder / "en" / f"{stem}.ipynb")


def only(folder, *names):
    """The flags for a site of a few of our English pages, which is quick to build."""
    (folder / "en").mkdir(parents=True)
    for name in ("index", *names):
        shutil.copy(notebooks.shipped() / "en" / f"{name}.ipynb", folder / "en")
    return [f"--notebooks={folder}", "--language=en"]


def site_of(*pages):
    """With the usual settings, and no Python behind it."""
    settings = read_settings(None, Choices(), lambda *_: None)
    return Site(settings, Bundle(STATIC / "place.js", b"", settings.branding), pages)


def tagged(cell, *tags):
    cell.metadata.tags = list(tags)
    return cell


def from_the_manual():
    blocks = re.findall(r"```(markdown|python)\n(.*?)\n```", MANUAL.read_text("utf-8"), re.DOTALL)
    return [(markdown if kind == "markdown" else code)(source) for kind, source in blocks]
