"""Refusals. Each carries its cause as data, so that a page can word it in any language."""

from hanbun.wording import Phrase, Words


class HanbunError(ValueError):
    """Input was refused and nothing changed. `rule` names the rule it broke, if any."""

    def __init__(self, cause: str, rule: str | None = None, /, **facts: object) -> None:
        super().__init__(cause)
        self.rule = rule
        self.phrase = Phrase(f"error.{cause}", rule, **facts)

    def __str__(self) -> str:
        text = Words().say(self.phrase)
        return f"{text} (rule {self.rule})" if self.rule else text

    def __repr__(self) -> str:
        return f"{type(self).__name__}({str(self)!r})"


class SetupError(HanbunError):
    """A player count, switch, pile or other argument that no game allows."""


class UnsolvedError(HanbunError):
    """Advice, or a bot that goes by it, for rules that have not been solved."""


class UnreadableMoveError(HanbunError):
    """Text that is no move of this game."""


class IllegalMoveError(HanbunError):
    """A move or event that the rules don't allow in this position."""


class ImpossibleCardsError(HanbunError):
    """Cards that the box doesn't hold, or that no hand could produce."""


class RecordError(HanbunError):
    """A record or link that can't be read, or that holds an illegal line."""


class CardFileError(HanbunError):
    """A card file that is wrong or ambiguous."""
