"""No chart's labels overprint or are cut off on a phone. Python needn't start for these."""

from fractions import Fraction

import pytest

from hanbun import records, simulate
from hanbun.kemono.cards import NUMBERS, Value
from hanbun.widgets.parts import charts
from hanbun.widgets.parts.seating import style_names
from hanbun.widgets.runtime import assets
from hanbun.widgets.runtime.html import tag
from hanbun.wording import LANGUAGES, Words
from tests.browser.still import load_script, show
from tests.widgets.panels import STRATEGY, TOOLS, UIS
from tests.widgets.reader import Reader

DRAW = """async () => {
    window.hanbunPlotly = Promise.resolve(window.Plotly);
    await drawCharts(document.body);
}"""
CLASHES = """[...document.querySelectorAll(".hb-chart")].flatMap((chart) => {
    const frame = chart.getBoundingClientRect();
    const labels = [...chart.querySelectorAll("text")].filter((text) => text.textContent)
        .map((text) => ({ said: text.textContent, box: text.getBoundingClientRect() }));
    const meet = (a, b) => a.left < b.right + 1 && b.left < a.right + 1 &&
        a.top < b.bottom - 2 && b.top < a.bottom - 2;
    const inside = ({ left, right, top, bottom }) => left >= frame.left - 1 &&
        right <= frame.right + 1 && top >= frame.top - 1 && bottom <= frame.bottom + 1;
    return labels.length < 3 ? ["a chart wasn't drawn"] : labels.flatMap((a, index) => [
        ...(inside(a.box) ? [] : [`${a.said} is cut off`]),
        ...labels.slice(0, index).filter((b) => meet(a.box, b.box))
            .map((b) => `${a.said} overprints ${b.said}`),
    ]);
})"""


def shipped(language):
    for panels in (*TOOLS.values(), *STRATEGY.values()):
        for panel in panels.values():
            reader = Reader(panel(language))
            if "reveal" in reader.taps:
                reader.tap("reveal")
            if reader.host.drawing.figures:
                yield reader.host.page()


def widest(language):
    """The most and longest of whatever a reader can name or an owner's cards can hold."""
    words, most = Words(language), NUMBERS[-1]
    styles = {name for ui in UIS.values() for name in style_names(ui.spec, words).values()}
    longest = max(sorted(styles), key=len)
    tallies = simulate("hanbunko", ["greedy"] * 5, games=5, seed=1).bots
    yield charts.shares(words, "Bots", {f"{n} {longest}": t for n, t in enumerate(tallies, 1)})
    for letter in ("W", "兄", "i"):
        names = [f"{n}{letter * (records.MAX_NAME - 1)}" for n in range(5)]
        curve = {turn: turn * 9 * most for turn in range(14)}
        yield charts.lines(words, "Turn", [(name, curve) for name in names])
    spans = (range(14), range(9 * most - 13, 9 * most + 1), range(0, 9 * most, 97), range(1))
    bids = ([Value(most - n, plus=True) for n in range(count)] for count in (6, 12, 40))
    for keys in (*spans, *bids):
        for chance in (Fraction(1), Fraction(1, 30_000)):
            series = charts.Series("Chance", dict.fromkeys(keys, chance))
            yield charts.bars(words, "Points", [series])


@pytest.mark.parametrize("language", LANGUAGES)
def test_labels_stand_clear_of_each_other(visit, language):
    page = visit("about:").page
    made_up = (tag("div.panel", chart, lang=language).text for chart in widest(language))
    show(page, "".join([*shipped(language), *made_up]))
    page.add_script_tag(path=assets.plotly_path())
    load_script(page, "charts.js")
    page.evaluate(DRAW)
    assert page.evaluate(CLASHES) == []
