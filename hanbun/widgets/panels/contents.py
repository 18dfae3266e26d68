"""Panels with no state of their own: the list of lessons, and the cards in the box."""

from collections.abc import Iterator
from dataclasses import dataclass

from hanbun.teaching.lessons import lessons
from hanbun.widgets.game_ui import AnyUI
from hanbun.widgets.panels.lesson import is_done, lesson_key
from hanbun.widgets.parts import own_cards
from hanbun.widgets.parts.controls import fold_out, progress
from hanbun.widgets.runtime.assets import page_link
from hanbun.widgets.runtime.html import Html, join, tag
from hanbun.widgets.runtime.panel import Panel, Still, done_key


@dataclass(frozen=True)
class Entry:
    title: str
    link: str | None
    done: bool


class ContentsPanel(Panel[Still]):
    def __init__(self, ui: AnyUI, language: str) -> None:
        game = ui.spec.name
        super().__init__(f"{game}-contents", language, watches=(done_key(game),))
        self.spec = ui.spec

    def start(self) -> Still:
        return Still()

    def _entries(self) -> Iterator[Entry]:
        words, game = self.words, self.spec.name
        for name, lesson in lessons(self.spec).items():
            if not lesson.part_of:
                title, link = (
                    words(f"{game}.lesson.{name}.title"),
                    page_link(game, lesson_key(lesson)),
                )
                yield Entry(title, link, is_done(lesson, self.stored))
        for name in ("first-game", "quiz"):
            key = f"{game}-{name}"
            link = page_link(f"{game}-game", key)
            yield Entry(words(f"contents.{name}"), link, done_key(key) in self.stored)

    def draw(self, state: Still) -> Html:
        words, entries = self.words, list(self._entries())
        left = [entry for entry in entries if not entry.done]
        tick = tag("span.done", words("lesson.done"))
        items = (
            tag("li", tag("a", entry.title, tick if entry.done else None, href=entry.link))
            for entry in entries
        )
        done, total = len(entries) - len(left), len(entries)
        onward = None
        if done and left:
            label = words("contents.onward", title=left[0].title)
            onward = tag("a.button", label, href=left[0].link)
        return join(
            progress(words("contents.progress", done=done, total=total), done, total),
            fold_out("list", words("contents.list"), tag("ol.contents", items)),
            onward,
        )


class ComponentsPanel(Panel[Still]):
    def __init__(self, ui: AnyUI, language: str) -> None:
        super().__init__(f"{ui.spec.name}-components", language, own_cards.watched(ui.spec))
        self.ui = ui

    def start(self) -> Still:
        return Still()

    def draw(self, state: Still) -> Html:
        cards = own_cards.text(self.ui.spec, self.stored)
        if cards and self.ui.own_components:
            return self.ui.own_components(self.words, cards)
        return self.ui.components(self.words)
