"""Links into the first release's pages still arrive: at a heading, a cell or a panel."""

import json
import re
from pathlib import Path

import pytest

from hanbun.wording import LANGUAGES
from tests.site.test_notebooks import cells, text

DATA = Path(__file__).parents[1] / "data/released-anchors.json"
RELEASED = json.loads(DATA.read_text(encoding="utf-8"))


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("name", RELEASED)
def test_every_anchor_is_still_on_its_page(language, name):
    source, released = text(language, name), RELEASED[name]
    ids = {*re.findall(r'id="([^"]+)"', source), *(f"cell-{c.id}" for c in cells(language, name))}
    assert {*released["anchors"], *(f"cell-{cell}" for cell in released["cells"])} <= ids
    # A panel's anchor, and its embedded page's address, come from the call that shows it.
    assert set(released["panels"]) <= set(source.splitlines())
