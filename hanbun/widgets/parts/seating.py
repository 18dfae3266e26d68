"""The fields with which any panel sets up a game: the players, their bots and the switches."""

from collections.abc import Callable, Iterable

from hanbun.core.spec import AnySpec
from hanbun.widgets.parts.controls import choice, fold_out, numbers
from hanbun.widgets.parts.switches import Settings, switch_rows
from hanbun.widgets.runtime.html import Child, Html, tag
from hanbun.wording import Words


def players_choice(
    spec: AnySpec, words: Words, players: int, change: Callable[[int], object]
) -> Html:
    return choice("players", words("ui.players"), numbers(spec.players), players, change)


def switches_fold(
    spec: AnySpec, words: Words, settings: Settings, change: Callable[[Settings], object]
) -> Html:
    return fold_out("switches", words("ui.switches"), switch_rows(spec, words, settings, change))


def styles_like(spec: AnySpec, wanted: Iterable[str]) -> tuple[str, ...]:
    """These styles, with the game's first in place of any that it lacks."""
    return tuple(style if style in spec.styles else next(iter(spec.styles)) for style in wanted)


def able(spec: AnySpec, players: int, rules: object, style: str) -> str:
    """The style; or if it needs a solution that these rules lack, the best level that doesn't."""
    styles = spec.styles_for(players, rules)
    if style in styles or style not in spec.styles:
        return style
    return [level for level in spec.levels.values() if level in styles][-1]


def unsolved_bots(spec: AnySpec, words: Words, players: int, rules: object) -> Child:
    return None if spec.is_solved(players, rules) else tag("p.small", words("play.unsolved"))


def style_names(spec: AnySpec, words: Words) -> dict[str, str]:
    return {style: words(f"style.{style}") for style in spec.styles}


def level_names(spec: AnySpec, words: Words) -> dict[str, str]:
    """By style. A game that has no levels offers its styles themselves."""
    levels = {style: words(f"level.{level}") for level, style in spec.levels.items()}
    return levels or style_names(spec, words)


def bot_names(spec: AnySpec, words: Words) -> dict[str, str]:
    """What a player calls each style: its level, if it stands for one."""
    return style_names(spec, words) | level_names(spec, words)


def styles_described(spec: AnySpec, words: Words) -> Html:
    lines = (
        tag("li", tag("b", name), " ", words(f"{spec.name}.style.{style}"))
        for style, name in style_names(spec, words).items()
    )
    return tag("ul.story", lines)


def styles_explained(spec: AnySpec, words: Words) -> Child:
    return fold_out("styles", words("play.styles"), styles_described(spec, words))
