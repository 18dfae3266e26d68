"""The names that people give themselves: the field, and what makes one usable at a table."""

from collections.abc import Sequence

from hanbun import records
from hanbun.core.text import fold
from hanbun.errors import SetupError
from hanbun.widgets.parts import files
from hanbun.widgets.runtime.html import Action, Html
from hanbun.wording import LANGUAGES, Phrase, Words


def name_input(name: str, value: str, change: Action, **attributes: object) -> Html:
    return files.text_input(name, value, change, limit=records.MAX_NAME, **attributes)


def _spellings(called: str | Phrase) -> set[str]:
    """In every language, since the reader may switch."""
    return {fold(Words(language).say(called)) for language in LANGUAGES}


def check_names(
    typed: Sequence[str], fields: Sequence[Phrase], called: Sequence[str | Phrase]
) -> None:
    """For each seat: what was typed, its field's label, and what the page would call it."""
    for seat, (text, whose) in enumerate(zip(typed, fields, strict=True)):
        try:
            name = records.player_name(text)
        except SetupError as error:
            raise SetupError("whose-name", whose=whose, cause=error.phrase) from error
        others = (other for number, other in enumerate(called) if number != seat)
        if name and any(fold(name) in _spellings(other) for other in others):
            raise SetupError("name-taken", whose=whose, name=name)
