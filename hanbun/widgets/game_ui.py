"""Each game's course, with the pictures that go with it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from hanbun.core.spec import Course
from hanbun.hanbunko.teaching.facts import COURSE as HANBUNKO
from hanbun.hanbunko.ui import felt as hanbunko
from hanbun.kemono.teaching.facts import COURSE as KEMONO
from hanbun.kemono.ui import felt as kemono
from hanbun.widgets.parts.controls import Play
from hanbun.widgets.runtime.html import Child, Html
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
