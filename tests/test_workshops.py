"""The workshops' controls, whose errors a kernel never raises, and what their prose claims."""

import inspect
from functools import cache

import ipywidgets
import nbformat
import pytest
from plotly.graph_objects import Figure

from hanbun.site import notebooks
from hanbun.widgets import Book

WORKSHOPS = sorted(page.stem for page in (notebooks.shipped() / "en").glob("*-workshop-*"))
pytestmark = pytest.mark.slow


def code_of(workshop):
    cells = nbformat.read(notebooks.shipped() / "en" / f"{workshop}.ipynb", 4).cells
    return [cell.source for cell in cells if cell.cell_type == "code"]


@cache
def run(workshop):
    """A workshop's names, with each function under `interact` keeping its controls."""

    def interact(**controls):
        def keep(function):
            function.controls = controls
            return function

        return keep

    names = {}
    for source in code_of(workshop):
        exec(source, names)
        names["interact"] = interact
    return names


def ends(control):
    if isinstance(control, ipywidgets.IntSlider):
        return control.min, control.max
    options = control.options
    first, *_, last = options.values() if isinstance(options, dict) else options
    return first, last


def heights(figure, trace=0):
    return dict(zip(figure.data[trace].x, figure.data[trace].y, strict=True))


@pytest.mark.parametrize("workshop", WORKSHOPS)
def test_every_control_draws_at_both_of_its_ends(workshop):
    functions = filter(inspect.isfunction, run(workshop).values())
    live = [function for function in functions if hasattr(function, "controls")]
    assert live
    for function in live:
        for values in zip(*map(ends, function.controls.values()), strict=True):
            assert isinstance(function(**dict(zip(function.controls, values, strict=True))), Figure)


@pytest.mark.parametrize(
    ("workshop", "wrong", "right"),
    [
        ("hanbunko-workshop-offers", "known=[5]", "known=[5], one_more=True"),
        ("hanbunko-workshop-bot", "> 99", "> sum(turn.offer)"),
        ("kemono-workshop-bids", "minimum=3", "minimum=3, ties='nobody'"),
    ],
)
def test_an_exercises_check_tells_its_start_from_a_solution(workshop, wrong, right, capsys):
    names, attempt = dict(run(workshop)), code_of(workshop)[-1]
    for source, said in ((attempt, "Not yet."), (attempt.replace(wrong, right), "Right.")):
        capsys.readouterr()
        exec(source, names)
        assert capsys.readouterr().out.startswith(said)


def test_an_honest_elder_hides_no_high_card_and_small_offers_are_suspect():
    names = run("hanbunko-workshop-offers")
    assert max(heights(names["hidden_share"](0))) <= 3 + 4
    guilt = names["every_offer"](5, 50).data[0].z
    assert guilt[1][1] > guilt[4][4] > guilt[8][8]
    assert names["every_offer"](5, 0).data[0].z[0][0] is None


def test_the_offer_workshop_gives_the_doubt_tools_advice():
    names = run("hanbunko-workshop-offers")
    *_, last, _check, _attempt = code_of("hanbunko-workshop-offers")
    tool = Book("hanbunko").odds("doubt", names["view"])
    assert str(eval(last, names)).startswith(str(tool.value))


def test_doubt_pays_only_against_those_who_cheat():
    def share(limit, rival):
        return run("hanbunko-workshop-bot")["contest"](limit, rival).data[0].y[0]

    assert share(12, "greedy") > share(0, "greedy")
    assert share(12, "honest") < share(0, "honest")


def test_a_five_overtakes_a_six_only_in_a_crowd_and_a_plus_gains_with_it():
    names = run("kemono-workshop-bids")
    settings = (names["sixes"].value, names["rivals"].value), (70, 2), (70, 1)
    best = [max(h := heights(names["crowded"](*at)), key=h.get) for at in settings]
    assert best == ["6", "5", "6"]
    few, many = (heights(names["worth"](rivals)) for rivals in (1, 3))
    for card in ("3", "4", "5", "6"):
        assert many[f"{card}+"] / many[card] > few[f"{card}+"] / few[card]
