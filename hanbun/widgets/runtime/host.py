"""Runs a panel: takes the browser's messages, none of them trusted, and returns what to paint."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Generic, cast

from hanbun.core.text import MAX_BYTES
from hanbun.errors import HanbunError
from hanbun.widgets.runtime import state_json
from hanbun.widgets.runtime.html import Action, tag
from hanbun.widgets.runtime.panel import AnyPanel, Dialog, Panel, S, Saving, Visit

Frame = dict[str, object]

# Room for a file just past the limit in base64, so that its reader can name the limit.
MAX_TEXT = 2 * MAX_BYTES
# Values of the right type can still be a position that no taps lead to.
_UNUSABLE = (ValueError, LookupError, TypeError, ArithmeticError)


def _text(value: object) -> str:
    if not isinstance(value, str):
        return ""
    # A lone surrogate could not be sent back.
    return value[:MAX_TEXT].encode(errors="replace").decode()


def _acknowledging(message: object) -> Frame:
    return {"ack": _text(message.get("id") if isinstance(message, dict) else "")[:64]}


def apology(panel: AnyPanel, message: object) -> Frame:
    """The answer when a message meets a bug. Left unanswered, it would be sent again for ever."""
    return _acknowledging(message) | {"refusal": panel.words("ui.fault")}


class Host(Generic[S]):
    def __init__(self, panel: Panel[S]) -> None:
        self.panel = panel
        self._dialog_taps: Mapping[str, Action] = {}
        self._show(self._first())

    def _first(self) -> S:
        return self.panel.preset or self.panel.start()

    @property
    def value(self) -> object:
        return self.panel.value(self.state)

    def _show(self, state: S) -> None:
        self.drawing, self._later = self.panel.draw(state), self.panel.pending(state)
        self.state = state

    def page(self) -> str:
        """The panel as it stands, readable without JavaScript."""
        panel = self.panel
        return tag(
            "div.panel",
            self.drawing,
            id=panel.key,
            lang=panel.words.language,
            data_watches=" ".join(panel.watches),
            data_linked=panel.linked,
            data_follows=panel.follows_players,
            data_from_storage=panel.opens_from_storage,
            data_loading=panel.words("ui.loading"),
            data_due=self._later is not None,
        ).text

    def receive(self, message: object) -> Frame | None:
        if not isinstance(message, dict):
            return None
        frame = _acknowledging(message)
        match message.get("kind"):
            case "ping":
                return frame
            case "open":
                self._read_storage(message.get("stored"))
                self.panel.address = _text(message.get("address"))[:2000]
                frame |= self._restore(_text(message.get("state")))
                if link := _text(message.get("link")):
                    frame |= self._attempt(lambda: self.panel.from_link(self.state, link))
            case "stored":
                self._read_storage(message.get("stored"))
                frame |= self._catch_up()
            case "dropped":
                frame["refusal"] = self.panel.words("ui.dropped")
            case "tap":
                taps = self._dialog_taps if message.get("dialog") else self.drawing.taps
                if action := taps.get(_text(message.get("name"))):
                    frame |= self._attempt(lambda: action(_text(message.get("value"))))
            case "later":
                if self._later is not None:
                    self._later = None  # and so it stays, if the step is refused
                    frame |= self._attempt(lambda: self.panel.advance(self.state))
            case _:
                return None
        return frame | {
            "html": self.drawing.text,
            "state": state_json.encode(self.state),
            "later": self._later,
        }

    def _read_storage(self, stored: object) -> None:
        items = stored.items() if isinstance(stored, Mapping) else ()
        texts = ((_text(key), _text(value)) for key, value in items)
        self.panel.stored = {key: text for key, text in texts if key.startswith(self.panel.watches)}
        self.panel.storage_read()

    def _restore(self, text: str) -> Frame:
        with suppress(*_UNUSABLE):
            self._settle(state_json.decode(text, type(self.state)))
        news = self._catch_up() if text else {}
        self._settle(self.panel.resumed(self.state))
        return news

    def _catch_up(self) -> Frame:
        """The browser drops any taps that were made on a position that another tab has left."""
        newer = self.panel.overtaken(self.state)
        self._settle(newer or self.state)
        return {"overtaken": True} if newer else {}

    def _settle(self, state: S) -> None:
        """Take up a state that came from outside, or whose card set may have changed under it."""
        try:
            self._show(state)
        except _UNUSABLE:
            self._show(self._first())

    def _attempt(self, action: Callable[[], object]) -> Frame:
        """Move to the action's state, or change nothing and say why."""
        panel, stored = self.panel, self.panel.stored
        try:
            # A control doesn't know its panel's type.
            result = cast("S | Saving[S] | Dialog | Visit", action())
            if isinstance(result, Dialog):
                self._dialog_taps = result.content.taps
                return {"dialog": result.content.text}
            if isinstance(result, Visit):
                return {"visit": result.address}
            done = result if isinstance(result, Saving) else Saving(result, {})
            saves = {**panel.saves(done.state), **done.saves}
            panel.stored = {k: v for k, v in {**stored, **saves}.items() if v is not None}
            self._show(done.state)
        except HanbunError as error:
            panel.stored = stored
            return {"refusal": panel.refusal(self.state, error)}
        refused = {"refusal": done.refusal} if done.refusal else {}
        return {"saves": {} if panel.preset else saves, **refused}
