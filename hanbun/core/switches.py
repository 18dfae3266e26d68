"""The choices that a game's rules leave open, and how they are typed."""

from collections.abc import Iterable
from dataclasses import dataclass

from hanbun.core import checks
from hanbun.core.text import fold

_SETTING_WORDS: dict[object, str] = {True: "yes", False: "no", None: "all"}


@dataclass(frozen=True)
class Switch:
    """A field of a game's `Rules`."""

    name: str
    rule: str
    # Those that pages offer, the default first.
    settings: tuple[object, ...]
    # Whether a record may also give any other count.
    takes_any_number: bool = False


def setting_word(setting: object) -> str:
    return str(setting) if type(setting) is int else _SETTING_WORDS.get(setting, str(setting))


def read_switches(given: Iterable[str], switches: Iterable[Switch]) -> dict[str, object]:
    """Settings typed as `ties=nobody`."""
    offered = {
        f"{switch.name}={setting_word(setting)}": (switch.name, setting)
        for switch in switches
        for setting in switch.settings
    }
    texts = (fold(text).replace(" ", "").replace("-", "_") for text in given)
    texts = (text.replace("=true", "=yes").replace("=false", "=no") for text in texts)
    return dict(offered[checks.one_of(text, offered, "--switch")] for text in texts)
