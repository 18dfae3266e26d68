"""Runs a panel: takes the browser's messages, none of them trusted, and returns what to paint."""

from collections.abc import Mapping
from typing import Any, Generic

from hanbun.errors import HanbunError
from hanbun.text import MAX_BYTES
from hanbun.widgets import saved
from hanbun.widgets.html import tag
from hanbun.widgets.panel import Panel, S

Frame = dict[str, Any]

# Room for a file just past the limit in base64, so that its reader can name the limit.
MAX_TEXT = 2 * MAX_BYTES


def _text(value: object) -> str:
    if not isinstance(value, str):
        return ""
    # A lone surrogate could not be sent back.
    return value[:MAX_TEXT].encode(errors="replace").decode()


class Host(Generic[S]):
    def __init__(self, panel: Panel[S]) -> None:
        self.panel = panel
        self.state = panel.start()
        self.drawing = panel.draw(self.state)

    def page(self) -> str:
        """The panel as it stands, readable without JavaScript."""
        panel = self.panel
        return tag(
            "div.panel",
            self.drawing,
            id=panel.key,
            lang=panel.words.language,
            data_watches=" ".join(panel.watches),
        ).text

    def receive(self, message: object) -> Frame | None:
        if not isinstance(message, dict):
            return None
        frame: Frame = {"ack": _text(message.get("id"))[:64]}
        match message.get("kind"):
            case "ping":
                return frame
            case "open":
                self._read_storage(message.get("stored"))
                self._restore(_text(message.get("state")))
            case "stored":
                self._read_storage(message.get("stored"))
                self.drawing = self.panel.draw(self.state)
            case "tap":
                frame |= self._tap(_text(message.get("name")), _text(message.get("value")))
            case _:
                return None
        return frame | {"html": self.drawing.text, "state": saved.encode(self.state)}

    def _read_storage(self, stored: object) -> None:
        items = stored.items() if isinstance(stored, Mapping) else ()
        texts = ((_text(key), _text(value)) for key, value in items)
        self.panel.stored = {key: text for key, text in texts if key.startswith(self.panel.watches)}

    def _restore(self, text: str) -> None:
        try:
            state = saved.decode(text, type(self.state))
            self.drawing, self.state = self.panel.draw(state), state
        # Values of the right type can still be a position that no taps lead to.
        except (ValueError, LookupError, TypeError):
            self.drawing = self.panel.draw(self.state)

    def _tap(self, name: str, value: str) -> Frame:
        panel, stored = self.panel, self.panel.stored
        if not (action := self.drawing.taps.get(name)):
            return {}
        try:
            state = action(value)
            saves = dict(panel.saves(state))
            panel.stored = {k: v for k, v in {**stored, **saves}.items() if v is not None}
            self.drawing, self.state = panel.draw(state), state
        except HanbunError as error:
            panel.stored = stored
            words = panel.words_for(self.state)
            text = words.say(error.phrase)
            return {
                "refusal": words("ui.by-rule", text=text, rule=error.rule) if error.rule else text
            }
        return {"saves": saves}
