"""The one widget that hosts every panel."""

import secrets
from pathlib import Path
from typing import TYPE_CHECKING, Any

import anywidget
import traitlets

from hanbun.widgets.runtime import assets
from hanbun.widgets.runtime.host import apology
from hanbun.widgets.runtime.hosted import HostedPanel
from hanbun.widgets.runtime.protocols import METADATA
from hanbun.widgets.runtime.site_settings import on_site

if TYPE_CHECKING:
    from plotly.graph_objects import Figure


def _surroundings() -> dict[str, object]:
    folder = Path.cwd()
    return {
        "home": Path.home().as_posix(),
        "folder": folder.as_posix(),
        "notebooks": sorted(path.name for path in folder.glob("*.ipynb")),
    }


class PanelWidget(anywidget.AnyWidget):
    # Our own pages load the script and style once, as cached files, and not once a widget.
    _esm = assets.PAGE_STUB if on_site() else assets.script()
    _css = "" if on_site() else assets.style()
    key = traitlets.Unicode().tag(sync=True)
    page = traitlets.Unicode().tag(sync=True)
    instance = traitlets.Unicode().tag(sync=True)
    surroundings = traitlets.Dict().tag(sync=True)
    value = traitlets.Instance(object, allow_none=True, read_only=True)

    def __init__(self, hosted: HostedPanel) -> None:
        self.hosted, self._host = hosted, hosted.host
        super().__init__(
            key=hosted.about["key"],
            page=self._host.page(),
            instance=f"{hosted.about['key']}:{secrets.token_hex(4)}",
            surroundings={} if on_site() else _surroundings(),
        )
        self.update_value()
        self.on_msg(self._receive)

    def update_value(self) -> None:
        self.set_trait("value", self._host.value)

    @property
    def figures(self) -> list["Figure"]:
        """The charts on show, as plotly figures."""
        from plotly.graph_objects import Figure

        return [Figure(figure) for figure in self._host.drawing.figures]

    def set_state(self, sync_data: object) -> None:
        """Ignore the browser's attempts to set traits: it may only send messages."""

    def _receive(self, widget: object, message: object, buffers: object) -> None:
        if message == {"kind": "plotly"}:
            self.send({"plotly": assets.plotly_path().read_text(encoding="utf-8")})
            return
        try:
            frame = self._host.receive(message)
        except Exception:
            self.send(apology(self._host.panel, message))
            raise
        if frame:
            self.send(frame)
            # After the answer, so that a slow or failing observer can't hold up the tap.
            self.update_value()

    def _repr_mimebundle_(self, **kwargs: Any) -> tuple[dict[str, object], dict[str, object]]:
        data, metadata = super()._repr_mimebundle_(**kwargs) or ({}, {})
        # An export shows this without the widget, and so without the widget's style.
        style = "" if on_site() else f"<style>{assets.style()}</style>"
        html = style + self._host.page()
        return {**data, "text/html": html}, {**metadata, METADATA: self.hosted.about}

    def __repr__(self) -> str:
        return f"<hanbun panel {self._host.panel.key}>"
