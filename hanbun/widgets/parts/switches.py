"""A game's switches, as the buttons that set them."""

from collections.abc import Callable, Iterator
from functools import partial

from hanbun.core.counting import replaced
from hanbun.core.spec import AnySpec
from hanbun.widgets.parts.controls import choice
from hanbun.widgets.runtime.html import Html
from hanbun.widgets.runtime.site_settings import site_settings
from hanbun.wording import Words

# For each of a game's switches, the index of its setting.
Settings = tuple[int, ...]


def defaults(spec: AnySpec) -> Settings:
    chosen = site_settings().switches
    return tuple(s.settings.index(chosen.get(s.name, s.settings[0])) for s in spec.switches)


def rules_of(spec: AnySpec, settings: Settings) -> object:
    switches = zip(spec.switches, settings, strict=True)
    return spec.rules(**{switch.name: switch.settings[index] for switch, index in switches})


def settings_of(spec: AnySpec, rules: object) -> Settings:
    """A setting that pages don't offer counts as the default."""
    chosen = ((getattr(rules, switch.name), switch.settings) for switch in spec.switches)
    return tuple(options.index(value) if value in options else 0 for value, options in chosen)


def setting_text(words: Words, game: str, name: str, setting: object) -> str:
    if type(setting) is int:
        return str(setting)
    return words(f"{game}.switch.{name}.{str(setting).lower()}")


def switch_rows(
    spec: AnySpec, words: Words, settings: Settings, change: Callable[[Settings], object]
) -> Iterator[Html]:
    def set_one(number: int, index: int) -> object:
        return change(replaced(settings, number, index))

    for number, switch in enumerate(spec.switches):
        texts = (setting_text(words, spec.name, switch.name, option) for option in switch.settings)
        label = words(f"{spec.name}.switch.{switch.name}.label")
        options = dict(enumerate(texts))
        yield choice(switch.name, label, options, settings[number], partial(set_one, number))
