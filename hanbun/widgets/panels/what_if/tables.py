"""The page's two tables: a figure in the usual game, in the variant, and the change."""

from collections.abc import Mapping
from fractions import Fraction

from hanbun.simulation.comparison import NO_FIGURE, Comparison, figure_text, margin_text
from hanbun.simulation.estimates import Estimate
from hanbun.simulation.measures import label
from hanbun.widgets.parts.controls import data_table
from hanbun.widgets.runtime.html import Child, Html, tag
from hanbun.wording import Phrase, Words, decimal, percent

NAMES = USUAL, VARIANT = "usual", "variant"
CHANGES_NAMED = 3
# An exact figure whose name ends so is a chance.
CHANCE = "-chance"


def _head(words: Words, first: str, both: bool) -> list[Child]:
    return [words(f"what-if.{key}") for key in (first, USUAL, *(VARIANT, "change") * both)]


def exact_table(
    words: Words, game: str, usual: Mapping[str, Fraction], variant: Mapping[str, Fraction] | None
) -> Html:
    def text(name: str, figure: Fraction | None) -> str:
        if figure is None:
            return NO_FIGURE
        return percent(figure) if name.endswith(CHANCE) else decimal(figure)

    def change(name: str, before: Fraction | None, after: Fraction | None) -> Child:
        if before is None or after is None or before == after:
            return NO_FIGURE
        return tag(
            "b", "+" if after > before else "\N{MINUS SIGN}", text(name, abs(after - before))
        )

    def line(name: str) -> list[Child]:
        cells: list[Child] = [words(f"{game}.what-if.{name}"), text(name, usual.get(name))]
        if variant is not None:
            after = variant.get(name)
            cells += [text(name, after), change(name, usual.get(name), after)]
        return cells

    rows = map(line, {**usual, **(variant or {})})
    return data_table(_head(words, "exact", variant is not None), rows, "beside")


def _label(game: str, measure: str) -> Phrase:
    """Pages count the seats from "first"."""
    kind, _, seat = measure.partition(" ")
    if kind == "seat":
        return Phrase("what-if.seat", seat=Phrase(f"companion.ordinal.{seat}"))
    return label(game, measure)


def _simulated_table(words: Words, game: str, found: Comparison) -> Html:
    def value(name: str, measure: str) -> str:
        estimate = found.value(name, measure)
        return figure_text(measure, estimate.value) if estimate else NO_FIGURE

    def change(measure: str) -> Child:
        if not (estimate := found.difference(VARIANT, measure)):
            return NO_FIGURE
        text = figure_text(measure, estimate.value, signed=True)
        margin = tag("small", margin_text(measure, estimate))
        return tag("b", text, "*") if estimate.is_clear else text, " ", margin

    rows = (
        [words.say(_label(game, measure)), *(value(n, measure) for n in NAMES), change(measure)]
        for measure in found.measures
    )
    return data_table(_head(words, "simulated", True), rows, "beside")


def _clearest_changes(game: str, found: Comparison) -> Phrase:
    clear: dict[str, Estimate] = {
        measure: change
        for measure in found.measures
        if (change := found.difference(VARIANT, measure)) and change.is_clear
    }
    ranked = sorted(clear, key=lambda measure: -abs(clear[measure].value) / clear[measure].margin)
    changes = tuple(
        Phrase(
            "what-if.one-change",
            measure=_label(game, measure),
            by=figure_text(measure, clear[measure].value, signed=True),
        )
        for measure in ranked[:CHANGES_NAMED]
    )
    return Phrase(f"what-if.{'clearest' if clear else 'unclear'}", changes=changes)


def simulated(words: Words, game: str, found: Comparison) -> Child:
    return (
        tag("p.answer", words.say(_clearest_changes(game, found))),
        _simulated_table(words, game, found),
        tag("p.small", words("what-if.method")),
    )
