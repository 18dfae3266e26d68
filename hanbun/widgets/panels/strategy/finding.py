"""A computed answer for a chosen number of players."""

from abc import abstractmethod
from collections.abc import Mapping

from hanbun.core import checks
from hanbun.core.spec import AnySpec
from hanbun.core.switches import changed
from hanbun.widgets.panels.players import Size
from hanbun.widgets.parts import own_cards
from hanbun.widgets.parts.controls import live
from hanbun.widgets.parts.seating import players_choice
from hanbun.widgets.parts.switches import named, site_rules
from hanbun.widgets.runtime.html import Child, Html, join, tag
from hanbun.widgets.runtime.panel import Panel
from hanbun.wording import Words


def changed_switches(spec: AnySpec) -> dict[str, object]:
    """The settings in force that aren't the usual ones."""
    return changed(site_rules(spec), spec.switches)


def switches_note(spec: AnySpec, words: Words, key: str, settings: Mapping[str, object]) -> str:
    """A sentence to add to a method, which names these settings, if there are any."""
    note = words(f"study.in-force.{key}", settings=named(spec, words, settings))
    return words("sentence-gap") + note if settings else ""


class Finding(Panel[Size]):
    name: str
    follows_players = True

    def __init__(self, spec: AnySpec, language: str) -> None:
        super().__init__(f"{spec.name}-strategy-{self.name}", language, own_cards.watched(spec))
        self.spec = spec

    def start(self) -> Size:
        return Size()

    def say(self, key: str, **facts: object) -> str:
        return self.words(f"study.{self.name}.{key}", **facts)

    @abstractmethod
    def found(self, players: int) -> tuple[str, Child, str]:
        """The sentence, the chart, and how they were worked out."""

    def draw(self, state: Size) -> Html:
        sentence, chart, method = self.found(
            checks.number_in(state.players, self.spec.players, "players")
        )
        return join(
            live(tag("p.answer", sentence)),
            chart,
            players_choice(self.spec, self.words, state.players, Size),
            tag("p.small", method),
            own_cards.example_notice(self.spec, self.words, self.stored),
        )
