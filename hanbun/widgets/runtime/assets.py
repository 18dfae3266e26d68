"""The script and style that panels need, each bundled into one text."""

import re
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from urllib.parse import quote

from hanbun.widgets.runtime.site_settings import on_site, site_settings

STATIC = Path(__file__).parents[1] / "static"
# Our pages hold each panel already, and need only its model. One inside a stock widget has a view.
PAGE_STUB = "export default { initialize: window.hanbun.connect, render: window.hanbun.render };"

# In dependency order, since bundling only joins them.
SCRIPTS = (
    "storage.js",
    "patch.js",
    "motion.js",
    "steady.js",
    "taps.js",
    "arrows.js",
    "awake.js",
    "charts.js",
    "dialog.js",
    "host.js",
)
# These come first, so that any other sheet can override them.
BASE_STYLES = ("theme.css", "controls.css", "cards.css", "felt.css", "panels.css")


def page_link(name: str, anchor: str = "") -> str | None:
    """Nothing, if the site leaves that page out."""
    if name in site_settings().left_out:
        return None
    return name + (".html" if on_site() else ".ipynb") + (f"#{anchor}" if anchor else "")


def join_scripts(paths: list[Path]) -> str:
    """One module from several. A widget's module is a blob, which can't import its neighbours."""
    text = "\n".join(path.read_text(encoding="utf-8") for path in paths)
    return re.sub(r"^import .*;\n", "", text, flags=re.MULTILINE)


@cache
def script() -> str:
    return join_scripts([STATIC / name for name in (*SCRIPTS, "notebook.js")])


@cache
def style() -> str:
    def inline(match: re.Match[str]) -> str:
        svg = " ".join((STATIC / match[1]).read_text(encoding="utf-8").split())
        return f'url("data:image/svg+xml,{quote(svg, safe=" /=:,")}")'

    games = sorted(STATIC.parents[1].glob("*/ui/style.css"))
    base = [STATIC / name for name in BASE_STYLES]
    sheets = [*base, *sorted({*STATIC.glob("*.css")} - {*base}), *games]
    text = "\n".join(sheet.read_text(encoding="utf-8") for sheet in sheets)
    return re.sub(r"url\((motifs/[\w-]+\.svg)\)", inline, text)


def plotly_path() -> Path:
    """plotly.py's copy of plotly.js, found without the cost of importing it."""
    spec = find_spec("plotly")
    assert spec
    assert spec.origin
    return Path(spec.origin).parent / "package_data" / "plotly.min.js"
