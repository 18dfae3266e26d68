"""What the page asks. It is a stored format, since a link holds it: see `docs/formats.md`."""

from dataclasses import dataclass

from hanbun.core.spec import AnySpec
from hanbun.core.switches import changed, read_switches
from hanbun.errors import RecordError
from hanbun.simulation import Match
from hanbun.widgets.parts import own_cards, tool_links
from hanbun.widgets.runtime import state_json

SEED = 0


@dataclass(frozen=True)
class Variant:
    # The settings that aren't the usual ones, as `NAME=VALUE`.
    switches: tuple[str, ...] = ()
    # A card file, or nothing for the game's usual cards.
    cards: str = ""

    def rules(self, spec: AnySpec) -> object:
        return spec.rules(**read_switches(self.switches, spec.switches))

    def card_set(self, spec: AnySpec) -> object:
        return own_cards.parsed(spec, self.cards) or (spec.cards and spec.cards.stand_in())

    def read(self, spec: AnySpec) -> tuple[object, object]:
        return self.rules(spec), self.card_set(spec)


@dataclass(frozen=True)
class Question:
    players: int
    bot: str
    usual: Variant
    variant: Variant

    def match(self, spec: AnySpec, variant: Variant) -> Match:
        """Refuses a variant that can't be played."""
        bots = [self.bot] * self.players
        return Match(spec.name, bots, SEED, *variant.read(spec))


def _tool(spec: AnySpec) -> str:
    return f"{spec.name} what-if"


def packed(spec: AnySpec, question: Question) -> str:
    return tool_links.ToolLink(_tool(spec), state_json.encode(question), "").packed()


def unpacked(spec: AnySpec, fragment: str) -> Question:
    link = tool_links.unpacked(fragment)
    if link.tool != _tool(spec):
        raise RecordError("broken-link")
    try:
        return state_json.decode(link.inputs, Question)
    except ValueError as error:
        raise RecordError("broken-link") from error


def as_python(spec: AnySpec, question: Question, deals: int) -> str:
    """A program that prints the page's simulation. It reads any card sets from the page's files."""

    def source(name: str, variant: Variant) -> str:
        settings = changed(variant.rules(spec), spec.switches).items()
        rules = f"{spec.name}.Rules({', '.join(f'{k}={value!r}' for k, value in settings)})"
        return f'({rules}, {spec.name}.CardSet.read("{name}.csv"))' if variant.cards else rules

    lines = (
        "import hanbun",
        f"from hanbun import {spec.name}",
        "",
        f"usual = {source('usual', question.usual)}",
        f"variant = {source('variant', question.variant)}",
        'both = {"usual": usual, "variant": variant}',
        f'bots = ["{question.bot}"] * {question.players}',
        f'print(hanbun.compare("{spec.name}", bots, both, {deals}))',
    )
    return "\n".join(lines)
