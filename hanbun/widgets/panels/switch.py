"""An example, played under each setting of a switch."""

from dataclasses import dataclass

from hanbun.errors import HanbunError
from hanbun.teaching.lessons import lessons
from hanbun.widgets.game_ui import AnyUI
from hanbun.widgets.parts import own_cards
from hanbun.widgets.parts.controls import live
from hanbun.widgets.parts.names import by_animal
from hanbun.widgets.parts.story import story
from hanbun.widgets.parts.switches import Settings, defaults, rules_of, switch_row
from hanbun.widgets.runtime.html import Child, Html, join, tag
from hanbun.widgets.runtime.panel import Panel


@dataclass(frozen=True)
class Switched:
    settings: Settings = ()


class SwitchPanel(Panel[Switched]):
    def __init__(self, ui: AnyUI, name: str, language: str) -> None:
        super().__init__(f"{ui.spec.name}-switch-{name}", language, own_cards.watched(ui.spec))
        self.ui, self.name = ui, name
        self.lesson = next(x for x in lessons(ui.spec).values() if x.shows_switch == name)

    def start(self) -> Switched:
        return Switched(defaults(self.ui.spec))

    def draw(self, state: Switched) -> Html:
        spec = self.ui.spec
        lesson = self.lesson.switched(getattr(rules_of(spec, state.settings), self.name))
        words = by_animal(self.words, lesson.start)
        told: Child
        try:
            view, told = lesson.solved.view, story(spec.name, words, lesson.solved.story)
        except HanbunError as refusal:  # the example's own move is switched off
            view, told = lesson.start, story(spec.name, words, [refusal.phrase])
        return join(
            switch_row(spec, words, spec.switch(self.name), state.settings, Switched),
            tag(
                "div.stage",
                tag("div", self.ui.felt(view, words, None)),
                tag("div", live(told)),
                data_key="stage",
            ),
            own_cards.example_notice(spec, words, self.stored),
        )
