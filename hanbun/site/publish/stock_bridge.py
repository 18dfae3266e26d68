"""Stands in for Jupyter, as `bridge` does, for a page with stock widgets or plotly's figures.

The real ipywidgets runs, and its messages go to Jupyter's own widget manager in `stock.js`.
"""

import binascii
import json
import os
import shutil
import sys
import traceback
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from pathlib import Path
from types import SimpleNamespace, TracebackType

import comm
from comm.base_comm import BaseComm

from hanbun.site.publish import bridge, ipython

_RENDERER = "plotly_mimetype"


class _Page:
    """The page that is running."""

    def __init__(self, post: Callable[[str], object] = len) -> None:
        self.post = post
        self.comms = 0
        # The browser's message that is being answered.
        self.request = ""
        # What was raised in a callback, which ipywidgets carries on from.
        self.errors: list[str] = []

    def tell(self, kind: str, **facts: object) -> None:
        self.post(json.dumps({"kind": kind, "request": self.request, **facts}, default=_plain))


_page = _Page()


def _plain(value: object) -> object:
    if isinstance(value, bytes | bytearray | memoryview):
        return ipython.in_base64(bytes(value))
    raise TypeError(f"a widget can't hold a {type(value).__name__}")


class _Comm(BaseComm):
    def publish_msg(
        self,
        msg_type: str,
        data: object = None,
        metadata: object = None,
        buffers: Sequence[bytes] | None = None,
        **keys: object,
    ) -> None:
        _page.tell(msg_type, id=self.comm_id, data=data, metadata=metadata, buffers=buffers or [])


def _create_comm(**options: object) -> BaseComm:
    """Numbered, so that a reader's widgets have the ids that the build wrote in the page."""
    _page.comms += 1
    return _Comm(**options | {"comm_id": f"widget-{_page.comms}"})  # type: ignore[arg-type]


def _show_error(error: BaseException | None = None) -> None:
    error = error or sys.exception()
    assert error
    name, lines = type(error).__name__, traceback.format_exception_only(error)
    _page.errors.append(f"{name}: {error}")
    ipython.report(
        {"output_type": "error", "ename": name, "evalue": str(error), "traceback": lines}
    )


def _capture_in_outputs() -> None:
    """An `Output` is filled by Jupyter's front end, from messages that no kernel here sends."""
    from ipywidgets import Output

    class Inside(ipython.Area):
        def __init__(self, widget: Output) -> None:
            self._widget, self._outdated, self.entered = widget, False, list[ExitStack]()

        @property
        def outputs(self) -> tuple[ipython.Output, ...]:
            return tuple(self._widget.outputs)

        @outputs.setter
        def outputs(self, outputs: tuple[ipython.Output, ...]) -> None:
            self._widget.outputs = outputs

    def enter(widget: Output) -> None:
        area = vars(widget).setdefault("_area", Inside(widget))
        area.entered.append(stack := ExitStack())
        stack.enter_context(widget.hold_sync())
        stack.enter_context(ipython.into(area))

    def leave(widget: Output, _: object, error: BaseException | None, trace: TracebackType) -> bool:
        with widget._area.entered.pop():
            if error:
                _show_error(error)
        return True

    Output.__enter__, Output.__exit__ = enter, leave


def _stand_in_for_anywidget() -> None:
    from ipywidgets import DOMWidget
    from traitlets import Unicode

    class AnyWidget(DOMWidget):  # type: ignore[misc]
        _model_module = Unicode("hanbun").tag(sync=True)
        _view_module = Unicode("hanbun").tag(sync=True)
        _model_name = Unicode("PanelModel").tag(sync=True)
        _view_name = Unicode("PanelView").tag(sync=True)

        def __init_subclass__(cls) -> None:
            if not cls.__module__.startswith("hanbun."):
                raise ImportError(f"the site has no script for the widget {cls.__name__}")

        def _repr_mimebundle_(self, **options: object) -> tuple[object, object]:
            return super()._repr_mimebundle_(**options), {}

    ipython.stand_in("anywidget", AnyWidget=AnyWidget)

    def refuse(*arguments: object, **options: object) -> None:
        raise ImportError("the site has no script for FigureWidget. A Figure would stay live.")

    # plotly falls back on this, whose own advice is to install anywidget.
    ipython.stand_in("plotly.missing_anywidget", FigureWidget=refuse)


def install(settings: str) -> None:
    if Path("plotly.zip").exists():
        shutil.unpack_archive("plotly.zip")
        Path("plotly.zip").unlink()
    events = SimpleNamespace(trigger=lambda event: None)
    ipython.install(SimpleNamespace(events=events, showtraceback=_show_error))
    formatter = SimpleNamespace(format=lambda thing: (ipython.forms_of(thing), {}))
    shell = SimpleNamespace(instance=lambda: SimpleNamespace(display_formatter=formatter))
    ipython.stand_in("IPython.core.interactiveshell", InteractiveShell=shell)
    # plotly shows a figure only once it has seen which version of this there is.
    ipython.stand_in("nbformat", __version__="5")
    os.environ["PLOTLY_RENDERER"] = _RENDERER
    comm.create_comm = _create_comm
    _capture_in_outputs()
    _stand_in_for_anywidget()
    bridge.choose(settings)


def new_page() -> dict[str, object]:
    from ipywidgets import Widget

    global _page
    Widget.close_all()
    _page = _Page()
    if plotting := sys.modules.get("plotly.io"):  # the build's last page may have changed these
        plotting.templates.default, plotting.renderers.default = "plotly", _RENDERER
    return bridge.new_page()


def render_cell(source: str, names: dict[str, object]) -> str:
    result = bridge.render_cell(source, names)
    return json.dumps({"error": _page.errors[0]}) if _page.errors else result


def models() -> str:
    from ipywidgets.widgets.widget import _instances

    states = {name: widget.get_state() for name, widget in _instances.items()}
    return json.dumps(states, default=_plain)


def open_page(sources: str, post: Callable[[str], object]) -> None:
    names = new_page()
    _page.post = post
    for source in json.loads(sources):
        ipython.run(source, names, ipython.Unseen())


def receive(key: str, text: str) -> str:
    message = json.loads(text)
    _page.request = message["request"]
    buffers = [memoryview(binascii.a2b_base64(buffer)) for buffer in message["buffers"]]
    content = {"comm_id": key, "data": message["data"]}
    with ipython.into(outside := ipython.Area()):
        if target := comm.get_comm_manager().comms.get(key):
            target.handle_msg({"content": content, "buffers": buffers})
    # As in Jupyter, an error with no `Output` to show it is only logged.
    for output in outside.outputs:
        if output["output_type"] == "error":
            _page.tell("fault", data=f"{output['ename']}: {output['evalue']}")
    _page.tell("idle")
    return "null"
