"""Panels with no state of their own: the list of lessons, and the cards in the box."""

from dataclasses import dataclass

from hanbun.teaching.lessons import lessons
from hanbun.widgets.game_ui import AnyUI
from hanbun.widgets.panels.lesson import lesson_key
from hanbun.widgets.parts.controls import fold_out, progress
from hanbun.widgets.runtime.assets import page_link
from hanbun.widgets.runtime.html import Html, join, tag
from hanbun.widgets.runtime.panel import Panel, done_key


@dataclass(frozen=True)
class Still:
    pass


class ContentsPanel(Panel[Still]):
    def __init__(self, ui: AnyUI, language: str) -> None:
        game = ui.spec.name
        super().__init__(f"{game}-contents", language, watches=(done_key(game),))
        self.spec = ui.spec

    def start(self) -> Still:
        return Still()

    def draw(self, state: Still) -> Html:
        words, game = self.words, self.spec.name
        # Each entry's panel, page, rule and title.
        entries = [
            (lesson_key(game, name), game, lesson.rules[0], words(f"{game}.lesson.{name}.title"))
            for name, lesson in lessons(self.spec).items()
        ]
        entries += [
            (f"{game}-{name}", f"{game}-game", "★", words(f"contents.{name}"))
            for name in ("first-game", "quiz")
        ]
        left = [entry for entry in entries if done_key(entry[0]) not in self.stored]
        tick = tag("span.done", words("lesson.done"))
        items = (
            tag(
                "li",
                tag(
                    "a",
                    tag("span.rule", rule),
                    title,
                    tick if done_key(key) in self.stored else None,
                    href=page_link(page, key),
                ),
            )
            for key, page, rule, title in entries
        )
        done, total = len(entries) - len(left), len(entries)
        onward = None
        if done and left:
            key, page, _, title = left[0]
            onward = tag(
                "a.button", words("contents.onward", title=title), href=page_link(page, key)
            )
        return join(
            progress(words("contents.progress", done=done, total=total), done, total),
            fold_out("list", words("contents.list"), tag("ol.contents", items)),
            onward,
        )


class ComponentsPanel(Panel[Still]):
    def __init__(self, ui: AnyUI, language: str) -> None:
        super().__init__(f"{ui.spec.name}-components", language)
        self.ui = ui

    def start(self) -> Still:
        return Still()

    def draw(self, state: Still) -> Html:
        return self.ui.components(self.words)
