"""Panels drawn here and put in a page with the site's styles, so that Python needn't start."""

from pathlib import Path

import hanbun.site
from hanbun.widgets.runtime import assets

PAGE_STYLE = Path(hanbun.site.__file__).parent / "render" / "static" / "page.css"


def show(page, panels, name="hanbunko-play"):
    style = assets.style() + PAGE_STYLE.read_text(encoding="utf-8")
    page.set_content(
        f'<!doctype html><html class="hb-page"><style>{style}</style>'
        f'<body data-page="{name}"><main><div class="hb-cell">{panels}'
    )


def load_script(page, *names):
    """What these scripts export becomes global."""
    script = assets.join_scripts([assets.STATIC / name for name in names])
    page.add_script_tag(content=script.replace("export ", ""))
