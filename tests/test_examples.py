"""The worked notebook, with few games and no limit that has to be solved first."""

import re
from pathlib import Path

import nbformat
import pytest

NOTEBOOK = Path(__file__).parents[1] / "examples" / "one-more.ipynb"


@pytest.mark.slow
def test_the_notebook_runs_and_agrees_with_its_saved_results(capsys):
    cells = {cell.id: cell for cell in nbformat.read(NOTEBOOK, 4).cells if cell.cell_type == "code"}
    saved = {name: "".join(output.text for output in cell.outputs) for name, cell in cells.items()}
    cells["settings"].source = "GAMES, LIMITS = 8, [9]"
    names, printed = {}, {}
    for name, cell in cells.items():
        exec(cell.source, names)
        printed[name] = capsys.readouterr().out
    assert printed["seven"].startswith("157654/256595")
    for exact in ("seven", "counted", "solve"):
        assert saved[exact].startswith(printed[exact])
    for verdicts in (printed, saved):
        assert re.match(r"limit 9: .*: too strong\n", verdicts["verdict"])
