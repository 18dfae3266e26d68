"""Each public function's docstring gives its arguments, its result and what it raises."""

import ast
import builtins
import inspect
import re
import textwrap
from enum import Enum

import pytest

import hanbun
from hanbun import hanbunko, kemono
from hanbun.core.advice import Advice
from hanbun.core.chances import Distribution
from hanbun.hanbunko.odds import DoubtOdds
from hanbun.simulation.comparison import Comparison
from hanbun.simulation.results import Report
from hanbun.widgets import Book

EXPORTED = [getattr(module, n) for module in (hanbun, hanbunko, kemono) for n in module.__all__]
CLASSES = [it for it in EXPORTED if inspect.isclass(it) and not issubclass(it, Exception | Enum)]
# A program gets these from a function or a method, and doesn't make them itself.
GIVEN = [hanbunko.Game, hanbunko.View, kemono.Game, kemono.View, kemono.CardSet]
RESULTS = [Advice, Comparison, Distribution, DoubtOdds, Report]
# What the package's modules call on each other, and the manual doesn't offer.
INTERNAL = {
    *("after", "after_all", "at_start", "begun_from", "public", "View.new", "seen"),
    *("hand_on", "kept_on", "known_cards", "known_score", "seen_score", "shown_score"),
    *("check_hands", "coins_besides", "pile", "chance_to_keep"),
    *("is_guilty", "judge", "safe_share"),
    *("against_balanced", "counts", "drawn", "Distribution.of"),
}


def methods(kind):
    for name, method in inspect.getmembers(kind, inspect.isroutine):
        ours = (getattr(method, "__module__", None) or "").startswith("hanbun")
        if ours and name[0] != "_" and INTERNAL.isdisjoint([name, f"{kind.__name__}.{name}"]):
            yield method


PUBLIC = dict.fromkeys(
    [
        *filter(inspect.isfunction, EXPORTED),
        *(kind for kind in CLASSES if kind not in GIVEN),
        Book.__init__,
        *(method for kind in (*CLASSES, *RESULTS, Book) for method in methods(kind)),
    ]
)


def sections(function):
    """By heading, the names that open its entries."""
    parts = re.split(r"(?m)^(Args|Returns|Raises):\n", inspect.getdoc(function) or "")
    entries = (re.findall(r"(?m)^    \**(\w+): \S", text) for text in parts[2::2])
    return parts[0].strip(), dict(zip(parts[1::2], entries, strict=True))


def refuses(function):
    """Whether its own code raises an error or checks an argument."""
    nodes = list(ast.walk(ast.parse(textwrap.dedent(inspect.getsource(function)))))
    return any(isinstance(n, ast.Raise) or getattr(n, "id", "") == "checks" for n in nodes)


@pytest.mark.parametrize("function", PUBLIC, ids=lambda it: f"{it.__module__}.{it.__qualname__}")
def test_a_docstring_gives_the_arguments_the_result_and_the_refusals(function):
    summary, found = sections(function)
    signature = inspect.signature(function)
    assert summary.endswith(".")
    assert found.get("Args", []) == [name for name in signature.parameters if name != "self"]
    gives = not inspect.isclass(function) and signature.return_annotation not in (None, "None")
    assert ("Returns" in found) == gives
    assert found.get("Raises") or not refuses(function)
    for name in found.get("Raises", ()):
        assert issubclass(getattr(hanbun, name, None) or getattr(builtins, name), Exception)
