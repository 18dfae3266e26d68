"""The choices that a game's rules leave open, and how they are typed."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from hanbun.core import checks
from hanbun.core.text import fold

_SETTING_WORDS: dict[object, str] = {True: "yes", False: "no", None: "all"}
_OTHER_SPELLINGS = {"true": "yes", "false": "no"}


@dataclass(frozen=True)
class Switch:
    """A field of a game's `Rules`."""

    name: str
    rule: str
    # Those that pages offer, the default first.
    settings: tuple[object, ...]
    # For a switch that takes other settings too: reads one from its text.
    read_other: Callable[[str], object] | None = None
    # Whether a record has its line even when the setting is the default.
    always_recorded: bool = True

    @property
    def usual(self) -> object:
        return self.settings[0]

    def read(self, text: str) -> object:
        """The setting that `setting_word` writes so."""
        by_word, word = {setting_word(setting): setting for setting in self.settings}, fold(text)
        word = _OTHER_SPELLINGS.get(word, word)
        if self.read_other and word not in by_word:
            return self.read_other(text)
        return by_word[checks.one_of(word, by_word, self.name, self.rule)]


def setting_word(setting: object) -> str:
    return _SETTING_WORDS[setting] if isinstance(setting, bool | None) else str(setting)


def read_switches(given: Iterable[str], switches: Iterable[Switch]) -> dict[str, object]:
    """Settings typed as `ties=nobody`."""
    by_name, settings = {switch.name: switch for switch in switches}, {}
    for text in given:
        typed, _, setting = fold(text).partition("=")
        name = checks.one_of(typed.strip().replace("-", "_"), by_name, "--switch")
        settings[name] = by_name[name].read(setting)
    return settings


def changed(rules: object, switches: Iterable[Switch]) -> dict[str, object]:
    """The settings of these rules that aren't the usual ones."""
    return {s.name: getattr(rules, s.name) for s in switches if getattr(rules, s.name) != s.usual}


def write_switches(rules: object, switches: Iterable[Switch]) -> list[str]:
    """What `read_switches` reads as the `changed` settings."""
    return [f"{name}={setting_word(setting)}" for name, setting in changed(rules, switches).items()]
