"""A question's buttons and its verdict, for lessons, the teach and an author's puzzles."""

from collections.abc import Callable, Sequence
from functools import partial

from hanbun.teaching.lessons import Option
from hanbun.widgets.runtime.html import Child, Html, button, tag
from hanbun.wording import Words


def verdict(right: bool, *children: Child) -> Html:
    return tag("p.verdict." + ("right" if right else "wrong"), *children)


def judged(words: Words, option: Option) -> Html:
    return verdict(
        not option.miss, words.say(option.miss) if option.miss else words("lesson.right")
    )


def choices(
    words: Words,
    options: Sequence[Option],
    choose: Callable[[int], object],
    chosen: int | None = None,
    style: str = "button",
    **attributes: object,
) -> list[Html]:
    return [
        button(
            f"choice:{index}",
            None if index == chosen else partial(choose, index),
            words.say(option.label),
            style=style,
            **attributes,
        )
        for index, option in enumerate(options)
    ]
