"""A game's switches, as the buttons that set them."""

import json
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from functools import lru_cache

from hanbun.core.counting import replaced
from hanbun.core.spec import AnySpec
from hanbun.core.switches import Switch, changed, setting_word
from hanbun.widgets.parts.controls import choice
from hanbun.widgets.runtime.html import Child, Html, tag
from hanbun.widgets.runtime.site_settings import site_settings
from hanbun.wording import Phrase, Words

# For each of a game's switches, its setting as a record writes it. A tab that was stored earlier
# has the setting's index instead, and lacks the switches that came later.
Settings = tuple[str | int, ...]


def defaults(spec: AnySpec) -> Settings:
    """The site's settings."""
    chosen = site_settings().switches
    return tuple(setting_word(chosen.get(switch.name, switch.usual)) for switch in spec.switches)


@lru_cache(maxsize=16)
def rules_of(spec: AnySpec, settings: Settings) -> object:
    chosen = {
        switch.name: switch.read(given) if isinstance(given, str) else switch.settings[given]
        for switch, given in zip(spec.switches, settings, strict=False)
    }
    return spec.rules(**chosen)


def site_rules(spec: AnySpec) -> object:
    return rules_of(spec, defaults(spec))


def settings_of(spec: AnySpec, rules: object) -> Settings:
    return tuple(setting_word(getattr(rules, switch.name)) for switch in spec.switches)


def setting_text(words: Words, game: str, name: str, setting: object) -> str:
    if type(setting) is int:
        return str(setting)
    if isinstance(setting, Mapping):  # a deck
        return " ".join(f"{card}×{copies}" for card, copies in setting.items())
    return words(f"{game}.switch.{name}.{str(setting).lower()}")


def named(spec: AnySpec, words: Words, settings: Mapping[str, object]) -> tuple[Phrase, ...]:
    """Each of these settings with its switch's label, for a sentence to list."""
    return tuple(
        Phrase(
            "study.in-force.setting",
            label=words(f"{spec.name}.switch.{name}.label"),
            setting=setting_text(words, spec.name, name, setting),
        )
        for name, setting in settings.items()
    )


def house_notes(spec: AnySpec, words: Words, settings: Mapping[str, object]) -> dict[str, str]:
    """By its code, a note to show with each rule that these settings change."""
    notes: defaultdict[str, list[str]] = defaultdict(list)
    for switch in spec.switches:
        if (setting := settings.get(switch.name, switch.usual)) != switch.usual:
            label = words(f"{spec.name}.switch.{switch.name}.label")
            text = setting_text(words, spec.name, switch.name, setting)
            notes[switch.rule].append(words("rules.house", label=label, setting=text))
    return {rule: " ".join(texts) for rule, texts in notes.items()}


def own_house_notes(spec: AnySpec, words: Words, rules: object) -> str | None:
    """As `data-house-notes`, they replace the site's in a rule that is opened from the panel."""
    if rules == site_rules(spec):
        return None
    return json.dumps(house_notes(spec, words, changed(rules, spec.switches)), ensure_ascii=False)


def own_rules_note(spec: AnySpec, words: Words, rules: object) -> Child:
    """For a panel that goes by other rules than the site's, and has no buttons to show them."""
    if not (notes := own_house_notes(spec, words, rules)):
        return None
    settings = named(spec, words, changed(rules, spec.switches))
    text = words(f"ui.{'own' if settings else 'usual'}-rules", settings=settings)
    return tag("p.small", text, data_house_notes=notes)


def switch_row(
    spec: AnySpec,
    words: Words,
    switch: Switch,
    settings: Settings,
    change: Callable[[Settings], object],
) -> Html | None:
    """It offers the site's setting and the present one too. One option alone makes no row."""
    rules, number = rules_of(spec, settings), spec.switches.index(switch)
    chosen, sites = getattr(rules, switch.name), getattr(site_rules(spec), switch.name)
    options = list(dict.fromkeys([*switch.settings, sites, chosen]))
    if len(options) < 2:
        return None

    def text(option: object) -> str:
        if isinstance(option, Mapping) and option == switch.usual:
            return words("ui.usual-deck")
        return setting_text(words, spec.name, switch.name, option)

    def choose(index: int) -> object:
        return change(replaced(settings_of(spec, rules), number, setting_word(options[index])))

    texts = {index: text(option) for index, option in enumerate(options)}
    if type(switch.usual) is int:
        texts = dict(sorted(texts.items(), key=lambda item: int(item[1])))
    label = words(f"{spec.name}.switch.{switch.name}.label")
    return choice(switch.name, label, texts, options.index(chosen), choose)


def switch_rows(
    spec: AnySpec, words: Words, settings: Settings, change: Callable[[Settings], object]
) -> Iterator[Child]:
    return (switch_row(spec, words, switch, settings, change) for switch in spec.switches)
