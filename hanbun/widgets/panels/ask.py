"""Ask: one question at a real table, on one screen, with no set-up and no history."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import TypeVar

from hanbun.core.spec import AnySpec
from hanbun.widgets.parts.advice import spoken, why_opener
from hanbun.widgets.runtime.assets import page_link
from hanbun.widgets.runtime.html import Child, Html, button, tag
from hanbun.widgets.runtime.panel import Panel


@dataclass(frozen=True)
class Question:
    """What each game's question has."""

    # Which of the game's questions it is.
    topic: str
    players: int = 3
    # The tray that the reader has opened. Without one, cards go where they are next needed.
    tray: str = ""
    why: bool = False


Q = TypeVar("Q", bound=Question)


class AskPanel(Panel[Q]):
    def __init__(self, spec: AnySpec, language: str, watches: tuple[str, ...] = ()) -> None:
        super().__init__(f"{spec.name}-ask", language, watches)
        self.spec = spec

    def say(self, key: str, **facts: object) -> str:
        return self.words(f"{self.spec.name}.ask.{key}", **facts)

    def screen(
        self,
        top: Child,
        trays: Child,
        answer: Child,
        cue: Child,
        keys: Child,
        buttons: Child,
        long: bool = False,
    ) -> Html:
        """Only the answer may scroll, so the keys never move. A `long` one takes their room."""
        entering = tag("p.cue", cue, data_key="cue"), keys
        return tag(
            "div.companion.ask",
            tag("div.toolbar", top, data_key="toolbar"),
            tag("div.trays", trays, data_key="trays"),
            tag("div.advice.output", answer, aria_live="polite", tabindex=0, data_key="advice"),
            tag("div.keys", None if long else entering, tag("div.row", buttons), data_key="keys"),
            data_key="ask",
        )

    def topics(self, state: Q, labels: Mapping[str, str]) -> Child:
        """The game's questions, and a key that steps through the numbers of players."""
        sizes = self.spec.players
        more = replace(state, players=sizes[(sizes.index(state.players) + 1) % len(sizes)])
        options = (
            button(
                f"topic:{topic}",
                partial(replace, state, topic=topic, tray="", why=False),
                label,
                style="option",
                aria_pressed=topic == state.topic,
            )
            for topic, label in labels.items()
        )
        players = self.words("ask.players", players=state.players)
        return options, button("players", lambda: more, players, style="key.steps")

    def verdict(self, state: Q, sentences: str, reasons: Callable[[], Child]) -> Html:
        toggle = partial(replace, state, why=not state.why)
        why = why_opener(self.words, toggle, reasons() if state.why else None)
        return tag("div.counsel", spoken(sentences), why, data_key="counsel")

    def clear(self, state: Q) -> Html:
        empty = replace(self.start(), topic=state.topic, players=state.players)
        return button("clear", None if state == empty else lambda: empty, self.words("ask.clear"))

    def introduction(self, text: str) -> Child:
        """For an empty screen: how to ask, and the way to the companion."""
        address = page_link(f"{self.spec.name}-table")
        link = tag("p", tag("a", self.words("ask.follow"), href=address)) if address else None
        return tag("p", text), link
