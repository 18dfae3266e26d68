"""Each game's course, with the pictures that go with it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from hanbun.course import Course
from hanbun.hanbunko.lessons import COURSE as HANBUNKO
from hanbun.kemono.lessons import COURSE as KEMONO
from hanbun.widgets.hanbunko import felt as hanbunko
from hanbun.widgets.html import Child, Html
from hanbun.widgets.kemono import felt as kemono
from hanbun.widgets.parts import Play
from hanbun.wording import Words


@dataclass(frozen=True)
class Kit:
    course: Course
    felt: Callable[[Any, Words, Play | None], Html]
    components: Callable[[Words], Html]
    # What must be said wherever a view's cards are shown.
    notice: Callable[[Any, Words], Child]


KITS = {
    "hanbunko": Kit(HANBUNKO, hanbunko.felt, hanbunko.components, lambda view, words: None),
    "kemono": Kit(
        KEMONO,
        kemono.felt,
        kemono.components,
        lambda view, words: kemono.stand_in_notice(words, view.cards),
    ),
}
