"""The script, style and icon of pages that Voila serves."""

from functools import cache
from pathlib import Path

from hanbun.site.render.bundle import Bundle
from hanbun.widgets.runtime import assets


@cache
def for_voila() -> Bundle:
    bundle = Bundle(Path(__file__).with_name("voila.js"), assets.plotly_path().read_bytes())
    bundle.add_rich()
    bundle.add("extension.js", Path(__file__).with_name("extension.js").read_bytes())
    return bundle
