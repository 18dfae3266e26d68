"""An odds tool: the answer in a sentence, its chart, and the inputs that it follows."""

from abc import abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import partial
from inspect import signature
from typing import ClassVar, Generic, Self, TypeVar, cast

from hanbun import records
from hanbun.core import checks
from hanbun.core.position import ViewT, view_of
from hanbun.errors import HanbunError, RecordError
from hanbun.widgets.panels.take_away import Embed, embed_only
from hanbun.widgets.parts import tool_links
from hanbun.widgets.parts.advice import why_opener
from hanbun.widgets.parts.controls import fold_out, live
from hanbun.widgets.runtime import state_json
from hanbun.widgets.runtime.html import Child, Html, join, tag
from hanbun.widgets.runtime.panel import Panel


@dataclass(frozen=True)
class Entered:
    """What every tool's state has: the tray whose keypad is open, and whether "Why?" is."""

    FORMER_NAMES: ClassVar = {"guess": None, "revealed": None}

    tray: str = ""
    why: bool = False

    def closed(self) -> Self:
        """The inputs alone, which are all that the answer depends on."""
        return replace(self, tray="", why=False)


@dataclass(frozen=True)
class Reading:
    """A tool's answer. It has only a sentence while the inputs are incomplete."""

    sentence: str
    # The engine's own result.
    value: object = None
    chart: Child = None
    # What stands behind a verdict. It costs more than the verdict, so it waits to be asked for.
    reasons: Callable[[], Child] | None = None


E = TypeVar("E", bound=Entered)


class Tool(Panel[E], Generic[E, ViewT]):
    game: str
    name: str
    follows_players = opens_from_storage = True
    # Checks a caller's inputs, which are its parameters, and makes a state of them.
    entered: Callable[..., E]

    def __init__(self, language: str, watches: tuple[str, ...] = ()) -> None:
        super().__init__(f"{self.game}-odds-{self.name}", language, watches)
        self._view: ViewT | None = None
        self._last: tuple[E, Reading] | None = None

    def say(self, key: str, **facts: object) -> str:
        return self.words(f"{self.game}.odds.{self.name}.{key}", **facts)

    @abstractmethod
    def read(self, state: E) -> Reading: ...

    @abstractmethod
    def inputs(self, state: E) -> Child: ...

    @abstractmethod
    def seen_in(self, view: ViewT) -> Mapping[str, object]:
        """The arguments of `entered` that describe a view."""

    def notice(self) -> Child:
        return None

    def opened_on(self, position: object, **inputs: object) -> Self:
        """Named inputs take the place of a view's."""
        for name in inputs:
            checks.one_of(name, signature(self.entered).parameters, "input")
        view = None if position is None else cast(ViewT, view_of(position, self.game))
        seen = self.seen_in(view) if view else {}
        self._view = None if inputs else view
        every = {**seen, **inputs}
        record = records.dumps(view) if view else ""
        return self.preset_to(self.entered(**every), f"{record}{every.get('cards')!r}")

    def given_view(self, state: E) -> ViewT | None:
        """The view that the tool opened on, history and all, until an input is changed."""
        return self._view if state.closed() == self.preset else None

    def card_file(self) -> str:
        """The cards that the inputs refer to, unless they are the game's usual ones."""
        return ""

    def use_card_file(self, text: str) -> None:
        """Keep to a link's cards, whatever the reader's own are."""

    def link_to(self, state: E) -> str:
        inputs = state_json.encode(state.closed())
        return tool_links.ToolLink(f"{self.game} {self.name}", inputs, self.card_file()).packed()

    def from_link(self, state: E, fragment: str) -> E:
        link, before = tool_links.unpacked(fragment), self.card_file()
        if link.tool != f"{self.game} {self.name}":
            raise RecordError("broken-link")
        self._last = None
        try:
            self.use_card_file(link.cards)
            linked = state_json.decode(link.inputs, type(state)).closed()
            self.draw(linked)  # values of the right type can still be no position
        except (HanbunError, ValueError, LookupError, TypeError, ArithmeticError) as error:
            self.use_card_file(before)
            self._last = None
            raise RecordError("broken-link") from error
        return linked

    def storage_read(self) -> None:
        self._last = None  # the reader's cards may have changed

    def _reading(self, state: E) -> Reading:
        inputs = state.closed()
        if not self._last or self._last[0] != inputs:
            self._last = inputs, self.read(inputs)
        return self._last[1]

    def value(self, state: E) -> object:
        return self._reading(state).value

    def _why(self, state: E, reasons: Callable[[], Child]) -> Html:
        toggle = partial(replace, state, why=not state.why)
        return why_opener(self.words, toggle, reasons() if state.why else None)

    def draw(self, state: E) -> Html:
        words, reading = self.words, self._reading(state)
        why = self._why(state, reading.reasons) if reading.reasons else None
        title = f"{words(f'{self.game}.title')}: {words('site.page.odds')}"
        return join(
            live(tag("p.answer", reading.sentence)),
            tag(
                "div.tool",
                tag("div.inputs", self.inputs(state)),
                tag("div.output", why, reading.chart),
                data_key="tool",
            ),
            fold_out("assumes", words("tool.assumes"), tag("p.small", self.say("assumes"))),
            embed_only(words, Embed(title, partial(self.link_to, state))),
            self.notice(),
        )
