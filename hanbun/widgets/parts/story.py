"""What happened, in sentences that link to their rules."""

from collections.abc import Iterable
from itertools import groupby

from hanbun.widgets.parts.rules import rule_link
from hanbun.widgets.runtime.html import Html, tag
from hanbun.wording import Phrase, Words


def story(game: str, words: Words, phrases: Iterable[Phrase]) -> Html:
    """One line for each run of sentences under the same rule."""
    lines = (
        tag(
            "li",
            words("sentence-gap").join(map(words.say, run)),
            " ",
            rule_link(game, rule, words("ui.rule"), ".rule") if rule else None,
        )
        for rule, run in groupby(phrases, key=lambda phrase: phrase.rule)
    )
    return tag("ul.story", lines)
