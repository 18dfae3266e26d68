"""What stands in for IPython under Pyodide."""

import pytest

from hanbun.site.publish import ipython


def outputs_of(source):
    names = {"display": ipython.display, "clear_output": ipython.clear_output}
    ipython.run(source, names, area := ipython.Area())
    return [output.get("text") or output["data"]["text/plain"] for output in area.outputs]


@pytest.mark.parametrize(
    ("source", "outputs"),
    [
        ("print(1); display(2); print(3); print(4)\n5", ["1\n", "2", "3\n4\n", "5"]),
        ("'題';  # hidden", []),
        ("1  # shown;", ["1"]),
        ("print(1); clear_output(); print(2)", ["2\n"]),
        ("print(1); clear_output(wait=True); print(2)", ["2\n"]),
        ("print(1); clear_output(wait=True)", ["1\n"]),
    ],
)
def test_a_cell_shows_what_it_would_in_jupyter(source, outputs):
    assert outputs_of(source) == outputs
