"""Stands in for Jupyter under Pyodide, both at build time and in the browser.

It runs a notebook's cells, and passes messages between the page and each panel's `Host`. Because
the build runs the cells this same way, a notebook that builds also works for readers. A page that
needs more than panels has `stock_bridge` in its place.
"""

from __future__ import annotations

import json
import os
from typing import TYPE_CHECKING

from hanbun.site.publish import ipython

if TYPE_CHECKING:  # the widgets may be imported only after `install`
    from hanbun.widgets.runtime.hosted import HostedPanel


class PanelWidget:
    """In place of the anywidget, which would bring megabytes of Jupyter with it."""

    def __init__(self, hosted: HostedPanel) -> None:
        self.host, self.panel, self.about = hosted.host, hosted.host.panel, hosted.about

    def _repr_mimebundle_(self, **options: object) -> dict[str, object]:
        view = {"model_id": self.register()}
        return {"text/html": self.host.page(), "application/vnd.jupyter.widget-view+json": view}

    def register(self) -> str:
        """The name that messages reach it by, which two panels of one kind don't share."""
        name = self.panel.key
        while panels.setdefault(name, self) is not self:
            name += "+"
        return name


class _ForPanels(ipython.Unseen):
    def show(self, thing: object, raw: bool) -> None:
        if isinstance(thing, PanelWidget):
            thing.register()


panels: dict[str, PanelWidget] = {}


def install(settings: str) -> None:
    ipython.stand_in("hanbun.widgets.runtime.widget", PanelWidget=PanelWidget)
    choose(settings)
    ipython.install()


def choose(settings: str) -> None:
    from hanbun.widgets.runtime.site_settings import VARIABLE

    os.environ[VARIABLE] = settings


def new_page() -> dict[str, object]:
    panels.clear()
    return {"__name__": "__main__"}


def render_cell(source: str, names: dict[str, object]) -> str:
    """At build time: a cell's outputs, or its error, as JSON."""
    try:
        ipython.run(source, names, area := ipython.Area())
        return json.dumps({"outputs": area.outputs})
    except BaseException as error:
        return json.dumps({"error": f"{type(error).__name__}: {error}"})


def models() -> str:
    """At build time: what the page may know of each panel before Python starts, as JSON."""
    from hanbun.site.publish.frames import foresee

    return json.dumps({key: foresee(widget.host) for key, widget in panels.items()})


def open_page(sources: str, post: object) -> None:
    """In the browser: run the cells again, for their panels."""
    names = new_page()
    for source in json.loads(sources):
        ipython.run(source, names, _ForPanels())


def _not_downloaded(error: Exception) -> list[str]:
    """The packages that a page starts without, if the lack of one is the cause."""
    from hanbun.games import GAMES

    if isinstance(error, ModuleNotFoundError):
        if error.name == "charset_normalizer":
            return ["decoder"]
        if (game := str(error.name).removeprefix("hanbun.")) in GAMES:
            return [game, f"{game}-tables"]
    return []


def receive(key: str, text: str) -> str:
    message = json.loads(text)
    try:
        return json.dumps(panels[key].host.receive(message))
    except Exception as error:
        from hanbun.widgets.runtime.host import apology

        panel = panels[key].panel
        frame = apology(panel, message)
        if needs := _not_downloaded(error):
            # The worker downloads them and asks again. This is the answer if it can't.
            words = "site.no-decoder" if needs == ["decoder"] else "site.no-download"
            frame |= {"needs": needs, "refusal": panel.words(words)}
        else:
            frame["fault"] = repr(error)
        return json.dumps(frame)
