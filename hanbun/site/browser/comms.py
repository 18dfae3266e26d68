"""Carries the real ipywidgets' messages to Jupyter's widget manager in `stock.js`, and back."""

import base64
import sys
from collections.abc import Callable
from types import SimpleNamespace
from typing import Any

import comm
import ipywidgets
from comm.base_comm import BaseComm
from traitlets import Unicode

from hanbun.site.browser import areas
from hanbun.site.browser.outputs import encoded


class Line:
    """To the page."""

    post: Callable[[str], object] = len
    # The page's message that is being answered.
    request = ""

    def tell(self, kind: str, **facts: object) -> None:
        self.post(encoded({"kind": kind, "request": self.request, **facts}))

    def receive(self, name: str, message: dict[str, Any]) -> None:
        self.request = message["request"]
        buffers = [memoryview(base64.b64decode(buffer)) for buffer in message["buffers"]]
        if target := comm.get_comm_manager().comms.get(name):
            target.handle_msg({"content": {"data": message["data"]}, "buffers": buffers})
        areas.flush()
        self.tell("idle")


line = Line()


class _Comm(BaseComm):
    def publish_msg(self, msg_type: str, *arguments: Any, **parts: Any) -> None:
        parts = {name: parts.get(name) for name in ("data", "metadata", "buffers")}
        line.tell(msg_type, id=self.comm_id, **parts)


class AnyWidget(ipywidgets.DOMWidget):  # type: ignore[misc]
    """In place of that library, since the page has our panels' script and can load no other."""

    _model_module = Unicode("hanbun").tag(sync=True)
    _view_module = Unicode("hanbun").tag(sync=True)
    _model_name = Unicode("PanelModel").tag(sync=True)
    _view_name = Unicode("PanelView").tag(sync=True)

    def __new__(cls, *arguments: object, **options: object) -> Any:
        if not cls.__module__.startswith("hanbun."):
            raise ImportError(f"the site has no script for the widget {cls.__name__}")
        return super().__new__(cls)

    def _repr_mimebundle_(self, **options: object) -> tuple[object, object]:
        return super()._repr_mimebundle_(**options), {}


def _constructed(widget: object) -> None:
    if isinstance(widget, ipywidgets.Output):
        areas.attach(widget)


def install() -> None:
    comm.create_comm = _Comm
    sys.modules["anywidget"] = SimpleNamespace(AnyWidget=AnyWidget)  # type: ignore[assignment]
    ipywidgets.Widget.on_widget_constructed(_constructed)
