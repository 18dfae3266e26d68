"""Our switches: the buttons that set them, and an example played under each setting."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any

from hanbun.core.counting import replaced
from hanbun.core.spec import Course
from hanbun.errors import HanbunError
from hanbun.teaching.lessons import lessons
from hanbun.widgets.game_ui import Kit
from hanbun.widgets.parts.controls import choice, live, seated, story
from hanbun.widgets.runtime.html import Child, Html, join, tag
from hanbun.widgets.runtime.panel import Panel
from hanbun.widgets.runtime.site_settings import house
from hanbun.wording import Words

# For each of a game's switches, the index of its setting.
Settings = tuple[int, ...]


def defaults(course: Course) -> Settings:
    chosen = house().switches
    return tuple(
        options.index(chosen.get(name, options[0]))
        for name, (_, options) in course.switches.items()
    )


def rules_of(course: Course, settings: Settings) -> dict[str, object]:
    switches = zip(course.switches.items(), settings, strict=True)
    return {name: options[index] for (name, (_, options)), index in switches}


def settings_of(course: Course, rules: object) -> Settings:
    """A setting that pages don't offer counts as the default."""
    chosen = ((getattr(rules, name), options) for name, (_, options) in course.switches.items())
    return tuple(options.index(value) if value in options else 0 for value, options in chosen)


def setting_text(words: Words, game: str, name: str, setting: object) -> str:
    if type(setting) is int:
        return str(setting)
    return words(f"{game}.switch.{name}.{str(setting).lower()}")


def switch_rows(
    course: Course, words: Words, settings: Settings, change: Callable[[Settings], Any]
) -> Iterator[Html]:
    def set_one(number: int, index: int) -> Any:
        return change(replaced(settings, number, index))

    for number, (name, (rule, options)) in enumerate(course.switches.items()):
        key = f"{course.name}.switch.{name}"
        texts = dict(enumerate(setting_text(words, course.name, name, o) for o in options))
        label = f"{rule} {words(f'{key}.label')}"
        yield choice(name, label, texts, settings[number], partial(set_one, number))


@dataclass(frozen=True)
class Switched:
    settings: Settings = ()


class SwitchPanel(Panel[Switched]):
    def __init__(self, kit: Kit, name: str, language: str) -> None:
        super().__init__(f"{kit.course.name}-switch-{name}", language)
        self.kit, self.name = kit, name
        self.lesson = next(x for x in lessons(kit.course).values() if x.shows_switch == name)

    def start(self) -> Switched:
        return Switched(defaults(self.kit.course))

    def draw(self, state: Switched) -> Html:
        course = self.kit.course
        lesson = self.lesson.switched(rules_of(course, state.settings)[self.name])
        words = seated(self.words, lesson.start)
        told: Child
        try:
            view, told = lesson.solved.view, story(words, lesson.solved.story)
        except HanbunError as refusal:  # the example's own move is switched off
            view, told = lesson.start, story(words, [refusal.phrase])
        rows = list(switch_rows(course, words, state.settings, Switched))
        return join(
            rows[list(course.switches).index(self.name)],
            tag(
                "div.stage",
                tag("div", self.kit.felt(view, words, None)),
                tag("div", live(told)),
                data_key="stage",
            ),
            self.kit.notice(view, words),
        )
